import { isFatal, messageOf } from '../base/errors.ts';
import { sameJson, toJson } from '../base/json.ts';
import type { EntryBody, ModelName, StepPart } from '../contracts/entry.ts';
import type { Blobs } from '../contracts/plugin.ts';
import { storePart } from '../log/content.ts';
import { textOf } from '../log/state.ts';
import { toUsage } from '../log/usage.ts';
import { readArguments } from './arguments.ts';
import { endingOf, refusal } from './ending.ts';
import { BrokenStream } from './failure.ts';
import { type Expectation, flawIn, REPEATED } from './flaws.ts';
import type { ResponseBuilder } from './response.ts';

const CUT_OFF = 'This call was cut off by the output limit and did not run. Send it again in smaller pieces.';
const BESIDE_CUT =
  'This call did not run, because the output limit cut off the reply that held it. Send it again, with fewer or smaller calls.';
const STOPPED =
  'Your reply was stopped at this point. Unless the user asks for something else, continue from exactly where it stopped.';
/** Members of a finish's metadata that only repeat its usage. */
const USAGE_METADATA = /^(usage|usageMetadata|iterations|cacheCreationInputTokens)$/;

type StepEntry = Extract<EntryBody, { type: 'step' }>;

/** A model's whole response. */
export interface ModelResponse
  extends Pick<StepEntry, 'content' | 'finishReason' | 'usage' | 'sources' | 'providerMetadata'> {
  /** Calls that cannot run, by id, with what the model is told. */
  damaged: Map<string, string>;
  /** It was cut, because it repeated itself. */
  repeating?: boolean;
}

/** What a stream amounts to. Throws if that is no response. */
export async function finishResponse(builder: ResponseBuilder, blobs: Blobs): Promise<ModelResponse> {
  const { finish, sink, calls, sources } = builder;
  const damaged = new Map<string, string>();
  if (builder.repeating)
    return { content: shownSoFar(builder), finishReason: 'length', usage: toUsage(), damaged, repeating: true };
  // Provider packages end a stream that was cut with a finish of their own, and calls that came before it may be half a step.
  const ending = finish && endingOf(finish, builder.chunksWithUsage);
  if (!finish || ending === 'missing' || (builder.unfinished && ending !== 'normal'))
    throw new BrokenStream('the stream ended before the response did');
  const word = finish.finishReason.raw ?? finish.finishReason.unified;
  if (ending === 'refused') throw refusal(finish, textOf(builder.content));
  if (ending === 'overflow')
    throw new BrokenStream(`the context window exceeded its limit during the response (${word})`);

  let runnable = 0;
  for (const { call, text, complete } of calls) {
    const reading = readArguments(
      complete ? text : '',
      call.type === 'call' ? sink.tools?.tools.get(call.toolName) : undefined,
    );
    const { input, flaw } = reading instanceof Promise ? await reading : reading;
    call.input = input;
    if (call.type !== 'call') continue;
    // Providers spell a call that was cut off before its first argument as one that has none.
    if (ending === 'cut-off') damaged.set(call.id, flaw || sameJson(input, {}) ? CUT_OFF : BESIDE_CUT);
    else if (flaw || !complete)
      damaged.set(
        call.id,
        `This call did not run: ${flaw ?? 'its arguments never arrived in full. Send it again with valid JSON'}.`,
      );
    else runnable++;
  }
  if (runnable === 0 && ending === 'failed') throw new BrokenStream(`the response ended early (${word})`);
  if (runnable === 0 && ending === 'unknown')
    sink.warn(`The finish reason "${word}" is not known, and is taken for a normal stop.`);
  for (const [stored, { mediaType, data }] of builder.files) {
    try {
      Object.assign(stored, await storePart({ type: 'file', mediaType, data }, blobs, false), { type: stored.type });
    } catch (error) {
      if (isFatal(error)) throw error;
      sink.warn(`A file from the model was not kept: ${messageOf(error)}.`);
    }
  }

  builder.splitUnopenedThinking();
  const content = builder.content.filter((part) => !('text' in part) || part.text || part.providerOptions);
  const { unified, raw } = finish.finishReason;
  const finishReason =
    ending === 'paused'
      ? 'pause_turn'
      : ending === 'cut-off'
        ? 'length'
        : ending === 'normal' && !raw && unified !== 'tool-calls'
          ? 'stop'
          : unified;
  const response: ModelResponse = { content, finishReason, usage: toUsage(finish.usage), damaged };
  if (sources.length > 0) response.sources = sources;
  for (const provider in finish.providerMetadata) {
    const kept = Object.entries(finish.providerMetadata[provider] ?? {}).filter(
      ([key, value]) => value != null && !USAGE_METADATA.test(key),
    );
    if (kept.length > 0)
      response.providerMetadata = { ...response.providerMetadata, [provider]: toJson(Object.fromEntries(kept)) };
  }
  return response;
}

/** A response as the log holds it: the step, a result for each call that cannot run, and a note if it is no answer. */
export function stepEntries(
  { damaged, repeating, ...response }: ModelResponse,
  model: ModelName,
  expected: () => Expectation,
): EntryBody[] {
  const { content, finishReason } = response;
  const step: StepEntry = { type: 'step', model, ...response };
  const entries: EntryBody[] = [step];
  if (finishReason === 'length') step.cutOff = true;
  for (const [callId, value] of damaged) {
    const unreadable = content.some(
      (part) => part.type === 'call' && part.id === callId && sameJson(part.input, {}),
    ) && { unreadable: true as const };
    entries.push({ type: 'call-result', callId, status: 'error', output: { type: 'text', value }, ...unreadable });
  }
  const claimsEnd = !step.cutOff && finishReason !== 'pause_turn' && !content.some((part) => part.type === 'call');
  const flaw = repeating ? REPEATED : claimsEnd && flawIn(content, finishReason, expected());
  if (!flaw) return entries;
  return [
    { ...step, cutOff: true, flawed: true },
    { type: 'note', text: flaw, cause: 'continue' },
  ];
}

/** What to keep of a response that was stopped: nothing, or the text that was shown. */
export function stoppedEntries(builder: ResponseBuilder, model: ModelName): EntryBody[] {
  const content = shownSoFar(builder);
  if (!textOf(content).trim()) return [];
  const step: StepEntry = { type: 'step', model, content, finishReason: 'aborted', usage: toUsage() };
  if (builder.sources.length > 0) step.sources = builder.sources;
  return [step, { type: 'step-end' }, { type: 'note', text: STOPPED, cause: 'continue' }];
}

/** The text alone. Calls are unfinished, and a provider's ids and signatures are for a response that it never completed. */
function shownSoFar({ content }: ResponseBuilder): StepPart[] {
  return content.flatMap((part) => (part.type === 'text' && part.text ? { type: 'text', text: part.text } : []));
}

import type { ModelMessage, ToolResultPart } from '@ai-sdk/provider-utils';
import { BridleError } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import { isRecord, stringify, toJson } from '../base/json.ts';
import { bounded, cutShort, type ResultEntry } from '../calls/results.ts';
import type { ContentPart, EntryBody, ModelName, StepPart } from '../contracts/entry.ts';
import type { Blobs } from '../contracts/plugin.ts';
import { blobsOf } from '../log/blobs.ts';
import type { LogCache } from '../log/cache.ts';
import { plainOutput, storeOutput } from '../log/content.ts';
import { NO_USAGE } from '../log/usage.ts';
import { readArguments } from '../model/arguments.ts';
import { withJournal } from './root.ts';

/** No model has this name, so the reasoning and provider metadata in the messages go back to none. */
const IMPORTED: ModelName = { provider: 'import', modelId: 'import' };
const ROLES: unknown[] = ['system', 'user', 'assistant', 'tool'];
const OPENING = 'This conversation began with your message.';

type Part = Exclude<ModelMessage['content'], string>[number];

export function checkMessages(messages: readonly ModelMessage[]): void {
  if (!Array.isArray(messages)) throw new BridleError('invalid-input', 'import takes an array of messages.');
  const index = messages.findIndex((message) => !ROLES.includes(message?.role) || 'parts' in message);
  if (index < 0) return;
  const message = `Message ${index + 1} is not an AI SDK ModelMessage. Pass the messages of useChat through convertToModelMessages first.`;
  throw new BridleError('invalid-input', message);
}

/** Stores a history as ordinary entries, in one batch: a task for each message of the user's. */
export function importMessages(
  cache: LogCache,
  threadId: string,
  messages: readonly ModelMessage[],
  maxBytes: number,
): Promise<void> {
  return withJournal(cache, threadId, async (journal) => {
    const { state } = journal;
    const checkEmpty = (): void => {
      if (state.task || state.queue.length > 0)
        throw new BridleError('invalid-input', `Thread ${threadId} is not empty, so nothing can be imported into it.`, {
          threadId,
        });
    };
    checkEmpty();
    const turns = await turnsOf(messages, blobsOf(cache.store, threadId), maxBytes);
    await journal.commit(() => {
      checkEmpty();
      const entries: EntryBody[] = [];
      for (const { content, steps, answered } of turns) {
        entries.push({ type: 'run-start' });
        const inputs = content ? [state.position + entries.push({ type: 'input', when: 'now', content })] : [];
        entries.push({ type: 'task', id: mintId('task'), inputs });
        if (!content) entries.push({ type: 'note', text: OPENING });
        for (const entry of steps) entries.push(entry);
        entries.push({ type: 'run-end', status: answered ? 'completed' : 'aborted' });
      }
      return entries;
    });
  });
}

interface Turn {
  content?: ContentPart[];
  steps: EntryBody[];
  answered: boolean;
}

async function turnsOf(messages: readonly ModelMessage[], blobs: Blobs, maxBytes: number): Promise<Turn[]> {
  const turns: Turn[] = [];
  /** The results that are still missing, by the id that the model gave each call. They may come late, or never. */
  const awaited = new Map<string, ResultEntry[]>();
  for (const { role, content: given } of messages) {
    if (role === 'system') continue;
    const parts = (Array.isArray(given) ? given : [{ type: 'text', text: given ?? '' }]).filter(isRecord).map(upgraded);
    const content: StepPart[] = [];
    const results: ResultEntry[] = [];
    for (const part of parts) {
      const missing = part.type === 'tool-result' ? awaited.get(part.toolCallId)?.shift() : undefined;
      if (missing)
        await bounded(Object.assign(missing, await outcomeOf(part as ToolResultPart, blobs)), maxBytes, blobs);
      const stored = missing ? undefined : await toPart(part, blobs);
      if (!stored || (role === 'user' && stored.type !== 'text' && stored.type !== 'file')) continue;
      content.push(stored);
      if (stored.type !== 'call') continue;
      const result = cutShort({ id: stored.id, phase: 'started' }, 'its result was not saved');
      const sameStep = awaited.get(stored.providerId)?.filter((each) => results.includes(each)) ?? [];
      awaited.set(stored.providerId, [...sameStep, result]);
      results.push(result);
    }
    if (content.length === 0) continue;
    if (role === 'user' || turns.length === 0) turns.push({ steps: [], answered: false });
    const turn = turns.at(-1) as Turn;
    turn.answered = role === 'assistant' && results.length === 0;
    if (role === 'user') turn.content = content as ContentPart[];
    else {
      const finishReason = results.length > 0 ? 'tool-calls' : 'stop';
      turn.steps.push({ type: 'step', model: IMPORTED, content, finishReason, usage: NO_USAGE }, ...results, {
        type: 'step-end',
      });
    }
  }
  return turns;
}

/** AI SDK 4 saved a call's `args`, and a `result` with `isError`. */
function upgraded(saved: object): Part {
  const part = saved as Record<string, unknown>;
  if (!('result' in part) || 'output' in part) return { input: part.args, ...part } as Part;
  return { ...part, output: { type: part.isError ? 'error-json' : 'json', value: part.result } } as Part;
}

/** A result whose call is missing is kept as a provider's, which every model is shown as text. */
async function toPart(part: Part, blobs: Blobs): Promise<StepPart | undefined> {
  if (part.type === 'text' || part.type === 'reasoning')
    return typeof part.text === 'string' && part.text.trim() ? { type: part.type, text: part.text } : undefined;
  if (part.type === 'image' || part.type === 'file')
    return ((await storeOutput({ type: 'content', value: [part as never] }, blobs)).value as ContentPart[])[0];
  if (part.type !== 'tool-call' && part.type !== 'tool-result') return undefined;
  const named = { providerId: String(part.toolCallId ?? ''), toolName: String(part.toolName || 'unknown') };
  if (part.type === 'tool-result')
    return { type: 'provider-result', ...named, result: toJson((await outcomeOf(part, blobs)).output.value) };
  const { input } = await readArguments(typeof part.input === 'string' ? part.input : stringify(part.input));
  return part.providerExecuted
    ? { type: 'provider-call', ...named, input }
    : { type: 'call', id: mintId('call'), ...named, input };
}

async function outcomeOf({ output }: ToolResultPart, blobs: Blobs): Promise<Pick<ResultEntry, 'status' | 'output'>> {
  const { type, value } = Object(output);
  if (type === 'execution-denied') return { status: 'denied', output: await storeOutput(output, blobs) };
  const known = /^(error-)?(text|json)$/.test(type) || (type === 'content' && Array.isArray(value));
  return {
    status: known && type.startsWith('error') ? 'error' : 'ok',
    output: known ? await storeOutput(output, blobs) : plainOutput(output),
  };
}

import type { LanguageModelV4StreamPart, SharedV4ProviderMetadata } from '@ai-sdk/provider';
import { BridleError, isFatal, messageOf } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import { isRecord, MAX_DEPTH, toJson, tooDeep } from '../base/json.ts';
import type { EntryBody, ModelName, StepPart, Usage } from '../contracts/entry.ts';
import type { EventBody } from '../contracts/events.ts';
import type { Blobs } from '../contracts/plugin.ts';
import { storePart } from '../log/content.ts';
import { toUsage } from '../log/usage.ts';
import { merge } from '../prompt/request.ts';
import { BrokenStream } from './failure.ts';

type PartOf<Type> = Extract<LanguageModelV4StreamPart, { type: Type }>;
type Prose = Extract<StepPart, { type: 'text' | 'reasoning' }>;
type CallPart = Extract<StepPart, { type: 'call' }>;

const CUT_OFF = 'This call was cut off by the output limit and did not run. Send it again in smaller pieces.';
const UNFINISHED = 'its arguments never arrived in full';

/** A model's whole response. */
export interface ModelResponse {
  content: StepPart[];
  finishReason: string;
  usage: Usage;
  /** Calls that cannot run, by id, with what the model is told. */
  damaged: Map<string, string>;
}

/** Where the parts of a response go as they arrive. */
export interface Sink {
  blobs: Blobs;
  warn(message: string): void;
  /** Left out for a call outside a step, whose deltas nobody is shown. */
  emit?(event: EventBody): void;
  /** The real name for each tool's name as it is sent. */
  names?: ReadonlyMap<string, string>;
}

/** Collects the parts of one stream. */
export class ResponseBuilder {
  readonly #sink: Sink;
  readonly #content: StepPart[] = [];
  readonly #prose: Record<Prose['type'], Map<string, Prose>> = { text: new Map(), reasoning: new Map() };
  /** Calls whose arguments are streaming. Ids can repeat. */
  readonly #streaming: CallPart[] = [];
  readonly #flaws: Map<CallPart, string> = new Map();
  readonly #files: [StepPart, PartOf<'file' | 'reasoning-file'>][] = [];
  #finish?: PartOf<'finish'>;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  add(part: LanguageModelV4StreamPart): void {
    switch (part.type) {
      case 'text-delta':
      case 'reasoning-delta':
        this.#proseFor(part.type === 'text-delta' ? 'text' : 'reasoning', part).text += part.delta;
        if (part.delta) this.#sink.emit?.({ type: part.type, text: part.delta });
        break;
      case 'text-start':
      case 'reasoning-start':
      case 'text-end':
      case 'reasoning-end': {
        const kind = part.type.startsWith('text') ? 'text' : 'reasoning';
        this.#proseFor(kind, part);
        if (part.type.endsWith('end')) this.#prose[kind].delete(part.id);
        break;
      }
      case 'tool-input-start':
        if (!part.providerExecuted) this.#streaming.push(this.#newCall(part.id, part.toolName));
        break;
      case 'tool-input-delta': {
        const call = this.#streaming.findLast(({ providerId }) => providerId === part.id);
        if (call)
          this.#sink.emit?.({ type: 'tool-input-delta', callId: call.id, toolName: call.toolName, text: part.delta });
        break;
      }
      case 'tool-call':
        this.#addCall(part);
        break;
      case 'tool-result': {
        if (part.preliminary) break;
        const { toolCallId: providerId, toolName, result, isError } = part;
        this.#push(
          { type: 'provider-result', providerId, toolName, result: toJson(result), ...(isError && { isError }) },
          part,
        );
        break;
      }
      case 'custom':
        this.#push({ type: 'custom', kind: part.kind }, part);
        break;
      case 'file':
      case 'reasoning-file':
        this.#files.push([this.#push({ type: part.type, mediaType: part.mediaType } as StepPart, part), part]);
        break;
      case 'stream-start':
        for (const warning of part.warnings ?? [])
          this.#sink.warn(`The provider warns: ${Object.values(warning).join(': ')}`);
        break;
      case 'finish':
        this.#finish = part;
        break;
      case 'tool-approval-request':
        throw new BridleError(
          'invalid-option',
          "A provider's own tool asked for approval, which cannot pass the gate. Turn its approvals off, or connect it with @bridle/mcp.",
        );
      case 'error':
        throw new BrokenStream(messageOf(part.error), { cause: part.error });
    }
  }

  /** Throws if what came is not a response. */
  async build(): Promise<ModelResponse> {
    // Provider packages end a stream that was cut with a finish of their own, and calls that came before it may be half a step.
    if (!this.#finish || this.#finish.finishReason.unified === 'interrupted')
      throw new BrokenStream('the stream ended before the response did');
    const { unified, raw } = this.#finish.finishReason;
    for (const call of this.#streaming) this.#flaws.set(call, UNFINISHED);
    const last = this.#content.at(-1);
    // Providers spell a call that was cut off before its first argument as one that has none.
    if (unified === 'length' && last?.type === 'call' && JSON.stringify(last.input) === '{}')
      this.#flaws.set(last, UNFINISHED);

    if (!this.#content.some((part) => part.type === 'call' && !this.#flaws.has(part))) {
      if (unified === 'content-filter')
        throw new BridleError(
          'model-refused',
          `The provider's content filter stopped the response (${raw ?? unified}).`,
        );
      const broke = unified === 'error' || (unified === 'other' && !raw);
      if (broke) throw new BrokenStream(`the response ended early (${raw ?? unified})`);
    }
    for (const [stored, part] of this.#files) await this.#storeFile(stored, part);

    const damaged = new Map<string, string>();
    for (const [{ id }, flaw] of this.#flaws)
      damaged.set(
        id,
        unified === 'length' ? CUT_OFF : `This call did not run: ${flaw}. Send it again with valid JSON.`,
      );
    const content = this.#content.filter((part) => !('text' in part) || part.text || part.providerOptions);
    return { content, finishReason: raw === 'pause_turn' ? raw : unified, usage: toUsage(this.#finish.usage), damaged };
  }

  #push<Part extends StepPart>(part: Part, source: { providerMetadata?: SharedV4ProviderMetadata } = {}): Part {
    this.#content.push(part);
    return annotate(part, source);
  }

  #proseFor(type: Prose['type'], source: { id: string; providerMetadata?: SharedV4ProviderMetadata }): Prose {
    const open = this.#prose[type].get(source.id);
    if (open) return annotate(open, source);
    const part = this.#push<Prose>({ type, text: '' }, source);
    this.#prose[type].set(source.id, part);
    return part;
  }

  #newCall(providerId: string, wireName: string): CallPart {
    const toolName = this.#sink.names?.get(wireName) ?? String(wireName);
    return this.#push({ type: 'call', id: mintId('call'), providerId: String(providerId ?? ''), toolName, input: {} });
  }

  #addCall(part: PartOf<'tool-call'>): void {
    const { toolCallId: providerId, toolName } = part;
    const { input, flaw } = parseArguments(part.input);
    const index = this.#streaming.findIndex((call) => call.providerId === providerId);
    const [begun] = index < 0 ? [] : this.#streaming.splice(index, 1);
    if (part.providerExecuted) {
      if (begun) this.#content.splice(this.#content.indexOf(begun), 1);
      this.#push({ type: 'provider-call', providerId, toolName, input }, part);
      return;
    }
    const call = annotate(begun ?? this.#newCall(providerId, toolName), part);
    call.input = input;
    if (flaw) this.#flaws.set(call, flaw);
  }

  async #storeFile(stored: StepPart, { mediaType, data }: PartOf<'file' | 'reasoning-file'>): Promise<void> {
    try {
      Object.assign(stored, await storePart({ type: 'file', mediaType, data }, this.#sink.blobs, false), {
        type: stored.type,
      });
    } catch (error) {
      if (isFatal(error)) throw error;
      this.#sink.warn(`A file from the model was not kept: ${messageOf(error)}.`);
    }
  }
}

/** A response as the log holds it: the step, and a result for each call that cannot run. */
export function stepEntries({ content, finishReason, usage, damaged }: ModelResponse, model: ModelName): EntryBody[] {
  const step: EntryBody = { type: 'step', model, content, finishReason, usage };
  if (finishReason === 'length' && !content.some((part) => part.type === 'call' && !damaged.has(part.id)))
    step.cutOff = true;
  const entries: EntryBody[] = [step];
  for (const [callId, value] of damaged)
    entries.push({ type: 'call-result', callId, status: 'error', output: { type: 'text', value }, unreadable: true });
  return entries;
}

function annotate<Part extends StepPart>(
  part: Part,
  { providerMetadata }: { providerMetadata?: SharedV4ProviderMetadata },
): Part {
  if (providerMetadata) part.providerOptions = merge(part.providerOptions ?? {}, toJson(providerMetadata));
  return part;
}

/** Bad arguments are stored as `{}`, the one value that every API takes back. */
export function parseArguments(text: string): { input: CallPart['input']; flaw?: string } {
  try {
    const input = text.trim() ? (JSON.parse(text) ?? {}) : {};
    if (!isRecord(input)) return { input: {}, flaw: 'its arguments are not a JSON object' };
    if (tooDeep(input)) return { input: {}, flaw: `its arguments nest more than ${MAX_DEPTH} deep` };
    // Parsing alone leaves values such as 1e999 and -0, which would read back differently.
    return { input: toJson(input) };
  } catch (error) {
    return { input: {}, flaw: `its arguments are not JSON (${messageOf(error)})` };
  }
}

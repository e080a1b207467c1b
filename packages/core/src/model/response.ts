import type { LanguageModelV4StreamPart, SharedV4ProviderMetadata } from '@ai-sdk/provider';
import { messageOf } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import { toJson } from '../base/json.ts';
import type { Source, StepPart } from '../contracts/entry.ts';
import type { EventBody } from '../contracts/events.ts';
import type { SpanEnd } from '../contracts/span.ts';
import { isCommentary } from '../log/state.ts';
import { merge } from '../prompt/request.ts';
import { type CallableTools, realName } from './arguments.ts';
import { BrokenStream } from './failure.ts';
import { lengthWithoutRepeats } from './flaws.ts';
import { ThinkingSplitter } from './thinking.ts';

type PartOf<Type> = Extract<LanguageModelV4StreamPart, { type: Type }>;
type Prose = Extract<StepPart, { type: 'text' | 'reasoning' }>;
type CallPart = Extract<StepPart, { type: 'call' | 'provider-call' }>;
type Annotated = { providerMetadata?: SharedV4ProviderMetadata };

/** A stream is checked for repeats each time that it has grown by this many characters. One that comes in a single piece is not. */
const CHECK_EVERY = 2000;
/** A check copies the text, so a long one must also have grown by this share, or the work would grow with its square. */
const CHECK_SHARE = 0.1;

/** Where the parts of a response go as they arrive. */
export interface Sink {
  warn(message: string): void;
  /** The rest are left out for a call outside a step, whose deltas nobody is shown. */
  emit?(event: EventBody): void;
  callStarted?(callId: string, toolName: string): void;
  tools?: CallableTools;
  /** The system prompt and the task's input. */
  asked?: (string | undefined)[];
}

/** Collects the parts of one stream. `finishResponse` decides what they amount to. */
export class ResponseBuilder {
  readonly content: StepPart[] = [];
  readonly sources: Source[] = [];
  /** Each call's arguments as text, and whether they are complete. */
  readonly calls: { call: CallPart; text: string; complete: boolean }[] = [];
  readonly files: [StepPart, PartOf<'file' | 'reasoning-file'>][] = [];
  readonly sink: Sink;
  response?: SpanEnd['response'];
  finish?: PartOf<'finish'>;
  /** The provider's package says that the stream had no finish reason. */
  unfinished = false;
  chunksWithUsage = 0;
  /** The model is repeating itself, so the rest of the stream is not wanted. */
  repeating = false;
  readonly #open: Map<string, Prose> = new Map();
  #splitter?: ThinkingSplitter;
  #thought?: Prose;
  #unchecked = 0;

  constructor(sink: Sink) {
    this.sink = sink;
  }

  /** A block of reasoning has begun and not ended. */
  get isThinking(): boolean {
    return [...this.#open.values()].some((part) => part.type === 'reasoning');
  }

  add(part: LanguageModelV4StreamPart): void {
    switch (part.type) {
      case 'text-start':
      case 'reasoning-start':
        this.#prose(part);
        break;
      case 'text-delta':
        this.#addText(this.#prose(part), part.delta, false);
        break;
      case 'reasoning-delta':
        this.#grow(this.#prose(part), part.delta);
        break;
      case 'text-end':
      case 'reasoning-end': {
        const prose = this.#prose(part);
        if (prose.type === 'text') this.#addText(prose, '', true);
        if (prose.type === 'text' && 'citations' in part && part.citations?.length)
          prose.citations = toJson(part.citations);
        this.#open.delete(keyOf(part));
        break;
      }
      case 'tool-input-start':
        if (!part.providerExecuted)
          this.calls.push({ call: this.#newCall(part.id, part.toolName), text: '', complete: false });
        break;
      case 'tool-input-delta':
        this.#addArguments(part);
        break;
      case 'tool-call':
        this.#addCall(part);
        break;
      case 'tool-approval-request':
        this.#addApproval(part);
        break;
      case 'tool-result': {
        const { toolCallId: providerId, toolName, result, isError, preliminary } = part;
        if (!preliminary)
          this.#push(
            { type: 'provider-result', providerId, toolName, result: toJson(result), ...(isError && { isError }) },
            part,
          );
        break;
      }
      case 'raw':
        if (Object(part.rawValue).usage) this.chunksWithUsage++;
        break;
      case 'source':
        this.sources.push(toJson(part));
        break;
      case 'custom':
        this.#push({ type: 'custom', kind: part.kind }, part);
        break;
      case 'file':
      case 'reasoning-file':
        this.files.push([this.#push({ type: part.type, mediaType: part.mediaType } as StepPart, part), part]);
        break;
      case 'stream-start':
        for (const warning of part.warnings ?? [])
          this.sink.warn(`The provider warns: ${Object.values(warning).join(': ')}`);
        break;
      case 'response-metadata':
        this.response = { id: part.id ?? this.response?.id, modelId: part.modelId ?? this.response?.modelId };
        break;
      case 'finish':
        for (const prose of this.#open.values()) if (prose.type === 'text') this.#addText(prose, '', true);
        this.finish = part;
        break;
      case 'error':
        // The finish that follows shows whether the response is whole all the same.
        if (!/ended without a finish reason/.test(messageOf(part.error)))
          throw new BrokenStream(messageOf(part.error), { cause: part.error });
        this.unfinished = true;
    }
  }

  /** Some chat templates open the block themselves, so only its end shows that what came before was reasoning. */
  splitUnopenedThinking(): void {
    const index = this.content.findIndex((part) => part.type === 'text');
    const prose = this.content[index];
    const parts = prose?.type === 'text' && this.#splitter?.splitUnopened(prose.text);
    if (!parts) return;
    this.content.splice(
      index,
      1,
      { type: 'reasoning', text: parts.reasoning, tags: parts.tags },
      { ...prose, text: parts.text },
    );
  }

  #push<Part extends StepPart>(part: Part, source: Annotated = {}): Part {
    this.content.push(part);
    return annotate(part, source);
  }

  #prose(source: { type: string; id: string } & Annotated): Prose {
    const open = this.#open.get(keyOf(source));
    if (open) return annotate(open, source);
    const part = this.#push<Prose>({ type: source.type.startsWith('text') ? 'text' : 'reasoning', text: '' }, source);
    this.#open.set(keyOf(source), part);
    return part;
  }

  #addText(prose: Prose, delta: string, last: boolean): void {
    this.#splitter ??= new ThinkingSplitter(this.sink.asked ?? []);
    const { reasoning, text } = this.#splitter.done
      ? { reasoning: '', text: delta }
      : this.#splitter.split(delta, last);
    if (reasoning && !this.#thought) {
      this.#thought = { type: 'reasoning', text: '', tags: this.#splitter.tags };
      this.content.splice(this.content.indexOf(prose), 0, this.#thought);
    }
    if (reasoning) this.#grow(this.#thought as Prose, reasoning);
    this.#grow(prose, text);
  }

  #grow(prose: Prose, text: string): void {
    if (!text) return;
    prose.text += text;
    const { type, providerOptions: providerMetadata } = prose;
    if (type === 'reasoning') this.sink.emit?.({ type: 'reasoning-delta', text });
    else if (!providerMetadata) this.sink.emit?.({ type: 'text-delta', text });
    else
      this.sink.emit?.({
        type: 'text-delta',
        text,
        providerMetadata,
        ...(isCommentary(prose) && { commentary: true }),
      });
    this.#dropRepeats(prose, text, false);
  }

  #dropRepeats(growing: { text: string }, piece: string, isData: boolean): void {
    this.#unchecked += piece.length;
    const size = growing.text.length;
    if (this.#unchecked < Math.max(CHECK_EVERY, size * CHECK_SHARE) || size === piece.length) return;
    this.#unchecked = 0;
    const length = lengthWithoutRepeats(growing.text, isData);
    if (length === undefined) return;
    growing.text = growing.text.slice(0, length);
    this.repeating = true;
  }

  #newCall(providerId: string, sent: string): CallPart {
    const toolName = this.sink.tools ? realName(String(sent), this.sink.tools) : String(sent);
    const call = this.#push({
      type: 'call',
      id: mintId('call'),
      providerId: String(providerId ?? ''),
      toolName,
      input: {},
    });
    this.sink.callStarted?.(call.id, toolName);
    return call;
  }

  #addArguments({ id, delta: text }: PartOf<'tool-input-delta'>): void {
    // Ids can repeat.
    const streaming = this.calls.findLast(({ call, complete }) => !complete && call.providerId === id);
    if (streaming?.call.type !== 'call') return;
    streaming.text += text;
    this.sink.emit?.({ type: 'tool-input-delta', callId: streaming.call.id, toolName: streaming.call.toolName, text });
    this.#dropRepeats(streaming, text, true);
  }

  #addCall(part: PartOf<'tool-call'>): void {
    const { toolCallId: providerId, toolName } = part;
    const index = this.calls.findIndex(({ call, complete }) => !complete && call.providerId === providerId);
    let call = index < 0 ? undefined : this.calls.splice(index, 1)[0]?.call;
    if (part.providerExecuted) {
      if (call) this.content.splice(this.content.indexOf(call), 1);
      call = this.#push({ type: 'provider-call', providerId, toolName, input: {} });
    }
    this.calls.push({
      call: annotate(call ?? this.#newCall(providerId, toolName), part),
      text: part.input,
      complete: true,
    });
  }

  /** A call that the provider wants approved becomes one of ours, so that it passes the gate. */
  #addApproval({ toolCallId, approvalId }: PartOf<'tool-approval-request'>): void {
    const call = this.content.find((part) => part.type === 'provider-call' && part.providerId === toolCallId);
    if (!call) throw new BrokenStream('the provider asked to have a call approved that it had not sent');
    Object.assign(call, { type: 'call', id: mintId('call'), approvalId });
  }
}

function keyOf({ type, id }: { type: string; id: string }): string {
  return type.startsWith('text') ? id : `reasoning ${id}`;
}

function annotate<Part extends StepPart>(part: Part, { providerMetadata }: Annotated): Part {
  if (providerMetadata) part.providerOptions = merge(part.providerOptions ?? {}, toJson(providerMetadata));
  return part;
}

import type { Entry, StepPart } from '@bridle/core';
import type { Draft, EntryOf, Task } from 'bridle-internal';
import { CallParts } from './call-parts.ts';
import { type ChatLog, isForClient, messageIdOf, replyIdOf } from './chat-log.ts';
import { toUiParts } from './content.ts';
import { DraftView, textEnd } from './draft.ts';
import type { Describe } from './failure.ts';
import type { ChatMessage, Chunk } from './message.ts';

/** Renders one task as the chunks of one assistant message. Streams and the messages route both go through it. */
export class Reply {
  readonly task: Task;
  readonly #log: ChatLog;
  readonly #describe: Describe;
  readonly #calls: CallParts;
  /** The client already has the message up to this position. */
  readonly #after: number;
  readonly #providerCalls = new Set<string>();
  #next = 0;
  #view: DraftView | undefined;
  #step: 'none' | 'empty' | 'text' | 'calls' = 'none';

  constructor(log: ChatLog, task: Task, describe: Describe, after = 0) {
    this.#log = log;
    this.task = task;
    this.#describe = describe;
    this.#after = after;
    this.#calls = new CallParts(log, describe);
  }

  start(): Chunk {
    const messageMetadata = { status: 'running', verified: false, limit: null } as const;
    return { type: 'start', messageId: replyIdOf(this.task), messageMetadata };
  }

  /** The task's entries that have not been rendered yet. */
  async *advance(): AsyncGenerator<Chunk> {
    for (let entry = this.task.entries[this.#next]; entry; entry = this.task.entries[this.#next]) {
      this.#next += 1;
      for await (const chunk of this.#render(entry)) if (entry.seq > this.#after) yield chunk;
    }
  }

  /** The step that the model is writing now, if any. A draft that was given up is taken back. */
  *show(draft: Draft | undefined): Generator<Chunk> {
    if (this.#view && this.#view.draft !== draft) {
      this.#view = undefined;
      yield { type: 'reset-step' };
    }
    if (!draft?.deltas.length) return;
    if (!this.#view) yield* this.#startStep();
    this.#view ??= new DraftView(draft);
    yield* this.#view.advance();
  }

  async *finish(): AsyncGenerator<Chunk> {
    while (this.#next < this.task.entries.length) yield* this.advance();
    const messageMetadata = this.#metadata();
    const { status } = messageMetadata;
    const asking = status === 'waiting' && this.#log.openQuestions.some(isForClient);
    yield* this.show(undefined);
    if (asking) yield* this.#calls.markHeld();
    // `useChat` takes a message that ends in settled calls as its cue to ask for more. An empty step says otherwise.
    else if (status !== 'running' && this.#step === 'calls') yield* this.#startStep();
    if (this.#step !== 'none') yield { type: 'finish-step' };
    yield { type: 'finish', messageMetadata };
  }

  #metadata(): NonNullable<ChatMessage['metadata']> {
    const { end, messages } = this.task;
    const replaced = this.task !== this.#log.tasks.at(-1) && (!end || end.status === 'waiting');
    const status = replaced ? 'aborted' : (end?.status ?? 'running');
    // A message that was stopped before the hooks saw it is also kept from the model, but nobody refused it.
    const reason = status === 'aborted' ? messages.find(({ refused }) => refused === end?.reason)?.refused : undefined;
    const waits = status === 'waiting' ? this.#log.openQuestions : [];
    // A client keeps what it was told while it answers, so a time is given only when it has nothing to answer.
    const until = waits.some(isForClient) ? Infinity : Math.min(...waits.flatMap(({ pending }) => pending.until ?? []));
    return {
      status,
      verified: status === 'completed' && end?.verified === true,
      limit: status === 'limit' ? (end?.reason ?? null) : null,
      ...(reason !== undefined && { refused: this.#describe({ code: 'input-refused', message: reason }) }),
      ...(until < Infinity && { until }),
    };
  }

  async *#render(entry: Entry): AsyncGenerator<Chunk> {
    switch (entry.type) {
      case 'step':
        return yield* this.#renderStep(entry);
      case 'pending':
        return yield* this.#calls.ask(entry.pending);
      case 'call-wait':
      case 'call-park':
        for (const pending of entry.pending) yield* this.#calls.ask(pending, entry.callId);
        return;
      case 'answer':
        return yield* this.#calls.answer(entry);
      case 'call-result':
        return yield* this.#calls.settle(entry);
      case 'verdict':
        yield* this.show(undefined);
        yield { type: 'data-verdict', id: 'verdict', data: entry.verdict };
        return;
      case 'deliver':
        yield* this.show(undefined);
        for (const message of entry.inputs.flatMap((seq) => this.#log.messages.get(seq) ?? [])) {
          if (message.refused !== undefined) continue;
          const parts = await toUiParts(message.content, this.#log);
          yield { type: 'steering-message', id: messageIdOf(message), parts };
        }
        // Taking a draft back clears its whole step, so the next draft needs a step of its own.
        if (this.#step === 'empty') this.#step = 'text';
    }
  }

  async *#renderStep({ content, sources = [] }: EntryOf<'step'>): AsyncGenerator<Chunk> {
    const parts = content.filter((part) => !('text' in part) || part.text !== '');
    let shown = 0;
    if (this.#view) shown = yield* this.#view.settle(parts);
    else yield* this.#startStep();
    this.#view = undefined;
    this.#step = parts.some((part) => part.type === 'call') ? 'calls' : 'text';
    for (const [index, part] of parts.entries()) {
      if (index >= shown || part.type === 'call') yield* this.#renderPart(part, String(index));
    }
    for (const { type: _, id: sourceId, sourceType, ...source } of sources) {
      yield { ...source, type: `source-${sourceType}`, sourceId } as Chunk;
    }
  }

  async *#renderPart(part: StepPart, id: string): AsyncGenerator<Chunk> {
    switch (part.type) {
      case 'text':
      case 'reasoning':
        yield { type: `${part.type}-start`, id };
        yield { type: `${part.type}-delta`, id, delta: part.text };
        yield textEnd(part, id);
        return;
      case 'file':
        for (const file of await toUiParts([part], this.#log)) {
          if (file.type === 'file') yield { type: 'file', url: file.url, mediaType: file.mediaType };
        }
        return;
      case 'call':
        return yield* this.#calls.add(part.id, part.toolName, part.input);
      case 'provider-call': {
        const { providerId: toolCallId, toolName, input } = part;
        this.#providerCalls.add(toolCallId);
        yield { type: 'tool-input-available', toolCallId, toolName, input, providerExecuted: true };
        return;
      }
      case 'provider-result': {
        const { providerId: toolCallId, result, isError } = part;
        // The client fails on a result whose call is not in the same message.
        if (!this.#providerCalls.has(toolCallId)) return;
        if (!isError) yield { type: 'tool-output-available', toolCallId, output: result };
        else {
          const errorText = this.#describe({ code: 'call-error', message: JSON.stringify(result) });
          yield { type: 'tool-output-error', toolCallId, errorText };
        }
      }
    }
  }

  *#startStep(): Generator<Chunk> {
    if (this.#step === 'empty') return;
    if (this.#step !== 'none') yield { type: 'finish-step' };
    yield { type: 'start-step' };
    this.#step = 'empty';
  }
}

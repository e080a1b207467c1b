import type { Answer, ChildReport, Json, Pending } from '@bridle/core';
import { type EntryOf, Transcript } from 'bridle-internal';
import { type ChatLog, isForClient } from './chat-log.ts';
import { type Source, toUiOutput } from './content.ts';
import type { Describe } from './failure.ts';
import type { Chunk } from './message.ts';

interface OpenCall {
  toolName: string;
  pending?: Pending;
  answer?: Answer;
  /** For a descendant's call, the call of this thread that leads to it. */
  parent?: string;
}

/** Moves the tool parts of one reply through the states that `useChat` knows. */
export class CallParts {
  readonly #log: ChatLog;
  readonly #describe: Describe;
  readonly #open = new Map<string, OpenCall>();

  constructor(log: ChatLog, describe: Describe) {
    this.#log = log;
    this.#describe = describe;
  }

  *add(toolCallId: string, toolName: string, input: Json, parent?: string): Generator<Chunk> {
    this.#open.set(toolCallId, { toolName, parent });
    const question = this.#log.outputQuestions.get(toolCallId);
    if (question?.answer && isForClient(question)) {
      // `tool-input-available` would make a reloaded page run its own tool a second time.
      yield { type: 'tool-input-start', toolCallId, toolName };
      yield { type: 'tool-input-delta', toolCallId, inputTextDelta: JSON.stringify(input) };
    } else {
      yield { type: 'tool-input-available', toolCallId, toolName, input };
    }
  }

  /** A descendant's pending gets a tool part of its own, so that the user sees the call that they approve. */
  *ask(pending: Pending, parent?: string): Generator<Chunk> {
    const { id, callId, toolName, input, effects, path, preview, reason } = pending;
    if (!isForClient({ pending })) return;
    if (!this.#open.has(callId)) yield* this.add(callId, toolName, input, parent);
    const call = this.#open.get(callId);
    if (!call || call.pending?.id === id) return;
    Object.assign(call, { pending, answer: undefined });
    if (pending.kind === 'input') return;
    const approvalDescriptor = { effects, path, preview };
    yield { type: 'tool-approval-request', approvalId: id, toolCallId: callId, approvalDescriptor, reason };
  }

  *answer({ pendingId, answer }: EntryOf<'answer'>): Generator<Chunk> {
    for (const [toolCallId, call] of this.#open) {
      if (call.pending?.id !== pendingId) continue;
      call.answer = answer;
      if ('output' in answer) yield { type: 'tool-output-available', toolCallId, output: answer.output ?? null };
      else if (call.pending.kind === 'approval') {
        // The part shows the arguments that the tool gets.
        const { input } = answer;
        if (input !== undefined) yield { type: 'tool-input-available', toolCallId, toolName: call.toolName, input };
        yield {
          type: 'tool-approval-response',
          approvalId: pendingId,
          approved: answer.approved,
          reason: answer.reason,
        };
      }
    }
  }

  async *settle(result: EntryOf<'call-result'>): AsyncGenerator<Chunk> {
    const descendants = (): string[] =>
      [...this.#open].flatMap(([id, { parent }]) => (parent === result.callId ? id : []));
    if (descendants().length > 0) yield* this.#settleFrom(result.children ?? [], result.callId);
    for (const callId of descendants()) {
      const output = { type: 'text', value: 'Its parent call ended first.' } as const;
      yield* this.#finish({ ...result, callId, status: 'skipped', output }, this.#log);
    }
    yield* this.#finish(result, this.#log);
  }

  /**
   * `useChat` sends answers by itself only once no call of the step is left open. So while a run waits, a call that
   * is merely held up behind a pending is shown as approved automatically.
   */
  *markHeld(): Generator<Chunk> {
    for (const [toolCallId, { pending }] of this.#open) {
      if (pending) continue;
      const approvalId = `held-${toolCallId}`;
      yield { type: 'tool-approval-request', approvalId, toolCallId, isAutomatic: true };
      yield { type: 'tool-approval-response', approvalId, approved: true };
    }
  }

  /** The results of descendants' calls are in their own logs. */
  async *#settleFrom(children: ChildReport[], parent: string): AsyncGenerator<Chunk> {
    const { agent } = this.#log;
    for (const { threadId } of children) {
      for (const { id, result } of (await Transcript.read(agent.thread(threadId))).calls.values()) {
        if (!result) continue;
        if (this.#open.get(id)?.parent === parent) yield* this.#finish(result, { agent, threadId });
        yield* this.#settleFrom(result.children ?? [], parent);
      }
    }
  }

  async *#finish(
    { callId: toolCallId, status, output }: EntryOf<'call-result'>,
    source: Source,
  ): AsyncGenerator<Chunk> {
    const call = this.#open.get(toolCallId);
    if (!call) return;
    this.#open.delete(toolCallId);
    const approved = call.answer && 'approved' in call.answer && call.answer.approved;
    if (status === 'ok') {
      yield { type: 'tool-output-available', toolCallId, output: await toUiOutput(output, source) };
    } else if (call.pending?.kind === 'approval' && !approved) {
      if (!call.answer) yield { type: 'tool-approval-response', approvalId: call.pending.id, approved: false };
      yield { type: 'tool-output-denied', toolCallId };
    } else {
      const message = output.type === 'text' ? output.value : JSON.stringify(output.value);
      const errorText = this.#describe({ code: `call-${status}`, message });
      yield { type: 'tool-output-error', toolCallId, errorText };
    }
  }
}

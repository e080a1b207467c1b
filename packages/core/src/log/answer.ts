import { BridleError, notFound } from '../base/errors.ts';
import { isRecord, sameJson } from '../base/json.ts';
import type { Answer, InboxBody, Pending } from '../contracts/entry.ts';
import type { LogCache } from './cache.ts';
import { encode } from './codec.ts';
import { storable } from './input.ts';
import type { State } from './state.ts';

/** Checks an answer against what was asked, and gives the entry that records it. */
export function answerEntry(pending: Pending, given: Answer): Extract<InboxBody, { type: 'answer' }> {
  const { id: pendingId, kind, toolName, input, effects, path } = pending;
  const { approved, reason, remember, output } = (isRecord(given) ? given : {}) as Record<string, unknown>;
  if (approved === false || (approved === true && kind === 'approval')) {
    const answer: Answer = { approved, ...(reason ? { reason: String(reason) } : {}) };
    if (!approved || remember !== true) return { type: 'answer', pendingId, answer };
    return { type: 'answer', pendingId, answer: { ...answer, remember }, grant: { toolName, input, effects, path } };
  }
  if (kind === 'input' && output !== undefined)
    return { type: 'answer', pendingId, answer: { output: storable(output, 'output') } };
  const shape = kind === 'approval' ? '{ approved: true or false }' : '{ output }, or { approved: false } to decline';
  throw new BridleError('invalid-input', `Pending ${pendingId} waits for ${kind}. Answer it with ${shape}.`);
}

export function isAnswerable(state: State, pendingId: string): boolean {
  const wait = state.waits.get(pendingId);
  const call = wait && state.calls.get(wait.callId);
  if (!call || call.result || wait.answer || state.cancelledAt) return false;
  // A parked call that has just started again shows nothing until its children have caught up.
  return call.waits.includes(wait) || (call.phase === 'started' && wait.pending.callId !== call.id);
}

/** Answers from outside a run. The store's key makes sure that of two answers to one pending, only one is taken. */
export async function postAnswer(cache: LogCache, threadId: string, pendingId: string, answer: Answer): Promise<void> {
  const { store } = cache;
  if (!(await store.get(threadId))) throw notFound(threadId);
  const state = await cache.state(threadId);
  const wait = state.waits.get(pendingId);
  if (!wait || !(wait.answer || isAnswerable(state, pendingId))) {
    const message = `Thread ${threadId} is not waiting for "${pendingId}". inspect() lists what it waits for.`;
    throw new BridleError('unknown-pending', message, { threadId });
  }
  const entry = answerEntry(wait.pending, answer);
  if (!wait.answer) await store.post(threadId, encode(entry, Date.now()), `answer:${pendingId}`);
  if (!sameJson((await cache.state(threadId)).waits.get(pendingId)?.answer, entry.answer)) {
    throw new BridleError('already-answered', `Pending ${pendingId} has another answer already.`, { threadId });
  }
}

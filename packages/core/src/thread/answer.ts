import { BridleError } from '../errors.ts';
import { isRecord } from '../json.ts';
import type { Answer, InboxBody, Pending } from './entry.ts';
import { storable } from './input.ts';
import { encode, loadState, notFound } from './log.ts';
import { unanswered } from './state.ts';
import type { Store } from './store.ts';

/** Checks an answer against what was asked, and gives the entry that records it. */
export function answerEntry(pending: Pending, given: Answer): Extract<InboxBody, { type: 'answer' }> {
  const { id: pendingId, kind, toolName, input, effects } = pending;
  const { approved, reason, remember, output } = (isRecord(given) ? given : {}) as Record<string, unknown>;
  if (approved === false || (approved === true && kind === 'approval')) {
    const answer: Answer = { approved, ...(reason ? { reason: String(reason) } : {}) };
    if (!approved || remember !== true) return { type: 'answer', pendingId, answer };
    return { type: 'answer', pendingId, answer: { ...answer, remember }, grant: { toolName, input, effects } };
  }
  if (kind === 'input' && output !== undefined)
    return { type: 'answer', pendingId, answer: { output: storable(output, 'output') } };
  const shape = kind === 'approval' ? '{ approved: true or false }' : '{ output }, or { approved: false } to decline';
  throw new BridleError('invalid-input', `Pending ${pendingId} waits for ${kind}. Answer it with ${shape}.`);
}

/** Answers from outside a run. The store's key makes sure that of two answers to one pending, only one is taken. */
export async function postAnswer(store: Store, threadId: string, pendingId: string, answer: Answer): Promise<void> {
  if (!(await store.get(threadId))) throw notFound(threadId);
  const state = await loadState(store, threadId);
  const wait = state.waits.get(pendingId);
  // A parked call that is running again still needs the answers that its children wait for.
  const inChild = wait && wait.pending.callId !== wait.callId && state.calls.get(wait.callId)?.phase === 'started';
  const open = wait && !state.calls.get(wait.callId)?.result && (inChild || unanswered(state).includes(wait.pending));
  if (!wait?.answer && (!open || state.cancelledAt)) {
    throw new BridleError(
      'unknown-pending',
      `Thread ${threadId} is not waiting for "${pendingId}". inspect() lists what it waits for.`,
      { threadId },
    );
  }
  if (
    !wait ||
    wait.answer ||
    !(await store.post(threadId, encode(answerEntry(wait.pending, answer), Date.now()), `answer:${pendingId}`))
  ) {
    throw new BridleError('already-answered', `Pending ${pendingId} has an answer already.`, { threadId });
  }
}

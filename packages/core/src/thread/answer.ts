import { BridleError } from '../errors.ts';
import { isRecord, toJson } from '../json.ts';
import type { Answer, InboxBody, Pending } from './entry.ts';

/** Checks an answer against what was asked, and gives the entry that records it. */
export function answerEntry(pending: Pending, given: Answer): Extract<InboxBody, { type: 'answer' }> {
  const { id: pendingId, kind, toolName, input, effects } = pending;
  const { approved, reason, remember, output } = (isRecord(given) ? given : {}) as Record<string, unknown>;
  if (approved === false || (approved === true && kind === 'approval')) {
    const answer: Answer = { approved, ...(reason ? { reason: String(reason) } : {}) };
    if (!approved || remember !== true) return { type: 'answer', pendingId, answer };
    return { type: 'answer', pendingId, answer: { ...answer, remember }, grant: { toolName, input, effects } };
  }
  if (kind === 'input' && output !== undefined) return { type: 'answer', pendingId, answer: { output: toJson(output) } };
  const shape = kind === 'approval' ? '{ approved: true or false }' : '{ output }, or { approved: false } to decline';
  throw new BridleError('invalid-input', `Pending ${pendingId} waits for ${kind}. Answer it with ${shape}.`);
}

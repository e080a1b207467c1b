import { BridleError, notFound } from '../base/errors.ts';
import { sameJson } from '../base/json.ts';
import { answerEntry, isAnswerable, misfit } from '../calls/answer.ts';
import type { Answer } from '../contracts/entry.ts';
import type { Config } from '../contracts/options.ts';
import type { LogCache } from '../log/cache.ts';
import { encode } from '../log/codec.ts';

/** Answers from outside a run. The store's key makes sure that of two answers to one pending, only one is taken. */
export async function postAnswer(
  cache: LogCache,
  config: Config,
  threadId: string,
  pendingId: string,
  answer: Answer,
): Promise<void> {
  const { store } = cache;
  if (!(await store.get(threadId))) throw notFound(threadId);
  const state = await cache.state(threadId);
  const wait = state.waits.get(pendingId);
  const notWaiting = (): BridleError => {
    const message = `Thread ${threadId} is not waiting for "${pendingId}". inspect() lists what it waits for.`;
    return new BridleError('unknown-pending', message, { threadId });
  };
  if (!wait || !(wait.answer || isAnswerable(state, pendingId))) throw notWaiting();
  const entry = answerEntry(wait.pending, answer);
  if (!wait.answer) {
    const problem = await misfit(wait.pending, entry.answer, config);
    if (problem) throw new BridleError('invalid-input', problem, { threadId });
    await store.post(threadId, encode(entry, Date.now()), `answer:${pendingId}`);
  }
  const taken = (await cache.state(threadId)).waits.get(pendingId)?.answer;
  if (!taken) throw notWaiting();
  if (!sameJson(taken, entry.answer)) {
    throw new BridleError('already-answered', `Pending ${pendingId} has another answer already.`, { threadId });
  }
}

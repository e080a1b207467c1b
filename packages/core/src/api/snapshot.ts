import { notFound } from '../base/errors.ts';
import type { Autonomy } from '../contracts/entry.ts';
import type { ThreadSnapshot } from '../contracts/thread.ts';
import { blobsOf } from '../log/blobs.ts';
import type { LogCache } from '../log/cache.ts';
import { isFinished, ownAutonomy, type State, shownPending, unanswered } from '../log/state.ts';
import { type Files, filesIn, loadFiles } from '../prompt/files.ts';
import { toMessages } from '../prompt/messages.ts';

export async function inspect(
  cache: LogCache,
  threadId: string,
  autonomy: Autonomy | undefined,
  withMessages: boolean,
): Promise<Partial<ThreadSnapshot>> {
  const { store } = cache;
  const info = await store.get(threadId);
  if (!info) throw notFound(threadId);
  const state = await cache.state(threadId);
  const files: Files = new Map();
  if (withMessages) await loadFiles(filesIn(state.items), blobsOf(store, threadId), files);
  const { task, end, status, cancelledAt } = state;
  const cancelled = cancelledAt && !info.claimed;
  const tasks = state.tasks.map((each) => ({
    id: each.id,
    input: each.input,
    status: cancelled && each === task && !isFinished(task) ? 'aborted' : each.status,
  }));
  // The state is shared, so the host gets copies.
  const snapshot = structuredClone({
    status: cancelled ? 'aborted' : status,
    claimed: info.claimed,
    autonomy: ownAutonomy(state) ?? autonomy ?? 'ask',
    pending: cancelledAt ? [] : unanswered(state).map(shownPending),
    runnable: isRunnable(state),
    usage: state.usage,
    metadata: info.metadata,
    ...(task?.verdict && { verdict: task.verdict }),
    ...(status === 'failed' && { error: end?.error }),
  });
  return withMessages ? { ...snapshot, tasks, messages: toMessages(state.items, files) } : { ...snapshot, tasks };
}

function isRunnable(state: State): boolean {
  const { status, queue, end } = state;
  const since = end?.seq ?? 0;
  // Trying a failed thread again takes a person's decision, which is anything that they send afterwards.
  if (status === 'failed') return Math.max(state.cancelledAt, state.promptedAt, queue.at(-1)?.seq ?? 0) > since;
  if (status === 'running' || state.cancelledAt) return true;
  if (status !== 'waiting') return queue.length > 0;
  if (unanswered(state).some(({ until = Infinity }) => until <= Date.now())) return true;
  return end?.reason === 'paused' || state.replacing || state.promptedAt > since || unanswered(state).length === 0;
}

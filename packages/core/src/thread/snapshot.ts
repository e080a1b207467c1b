import type { ModelMessage } from '@ai-sdk/provider-utils';
import type { Config } from '../config.ts';
import { blobsIn, type Files, loadFiles } from '../context/files.ts';
import { toMessages } from '../context/messages.ts';
import type { ErrorCode } from '../errors.ts';
import { blobsOf } from './blobs.ts';
import type { Autonomy, Pending, Usage, Verdict } from './entry.ts';
import { loadState, notFound } from './log.ts';
import { ownAutonomy, type State, unanswered } from './state.ts';
import type { Metadata, ThreadStatus } from './store.ts';

/** A thread as it stands. */
export interface ThreadSnapshot {
  status: ThreadStatus;
  /** Whether a run holds it. `running` with no claim means that its process died. */
  claimed: boolean;
  autonomy: Autonomy;
  /** The whole conversation under Bridle's call ids. A note is a user message with `providerOptions.bridle.note`. */
  messages: ModelMessage[];
  /** Those with no answer yet. */
  pending: Pending[];
  /** Whether work waits for a `resume()`: a run that died or paused, an answer, a cancel, queued input. */
  runnable: boolean;
  /** The latest task's. */
  verdict?: Verdict;
  /** The whole thread's. */
  usage: Usage;
  metadata: Metadata;
  /** Why the last run failed. */
  error?: { code: ErrorCode; message: string };
}

export async function inspect({ store, autonomy }: Config, threadId: string): Promise<ThreadSnapshot> {
  const info = await store.get(threadId);
  if (!info) throw notFound(threadId);
  const state = await loadState(store, threadId);
  const files: Files = new Map();
  await loadFiles(blobsIn(state.items), blobsOf(store, threadId), files);
  const { task, end, status, cancelledAt } = state;
  return {
    status: cancelledAt && !info.claimed ? 'aborted' : status,
    claimed: info.claimed,
    autonomy: ownAutonomy(state) ?? autonomy ?? 'ask',
    messages: toMessages(state.items, files),
    pending: cancelledAt ? [] : unanswered(state),
    runnable: isRunnable(state),
    usage: state.usage,
    metadata: info.metadata,
    ...(task?.verdict && { verdict: task.verdict }),
    ...(status === 'failed' && { error: end?.error }),
  };
}

function isRunnable(state: State): boolean {
  const { status, queue, end } = state;
  const since = end?.seq ?? 0;
  // Trying a failed thread again takes a person's decision, which is anything that they send afterwards.
  if (status === 'failed') return Math.max(state.cancelledAt, state.promptedAt, queue.at(-1)?.seq ?? 0) > since;
  if (status === 'running' || state.cancelledAt) return true;
  if (status !== 'waiting') return queue.length > 0;
  return end?.reason === 'paused' || state.replacing || state.promptedAt > since || unanswered(state).length === 0;
}

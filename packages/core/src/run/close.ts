import { asBridleError, isFatal } from '../base/errors.ts';
import type { HaltCause } from '../base/halt.ts';
import { mintId } from '../base/ids.ts';
import { timer } from '../base/time.ts';
import { cutShort } from '../calls/results.ts';
import { reportsOf, usageEntries } from '../children/reports.ts';
import type { EntryBody, RunStatus } from '../contracts/entry.ts';
import { isFinished, openCalls } from '../log/state.ts';
import { closedCalls } from './left-children.ts';
import type { ThreadRun } from './thread-run.ts';

const CANCELLED = 'The user cancelled the above before you began. Do not act on it unless they ask again.';
const AFTER_RUN_MS = 5000;

/** Records the end of a halted run in one batch. Throws if it failed. */
export async function closeRun(run: ThreadRun, halt: HaltCause): Promise<void> {
  const { state, journal, children } = run;
  await Promise.all(children.values());
  const end = async (status: RunStatus | 'failed', entries: () => EntryBody[]): Promise<unknown> => {
    const added = await afterHalt(run, status);
    return journal.commit(() =>
      state.status === 'running' ? [...[...children.keys()].flatMap(usageEntries), ...added, ...entries()] : [],
    );
  };

  if (halt.status === 'failed') {
    const error = asBridleError(halt.error, 'internal', 'Bridle failed', run.threadId);
    const { code, message } = error;
    // A failure of the store or of a parent leaves the log as a crash would, to be taken up again. Calls stay open either way.
    if (isFatal(error) || run.parent?.run.halt.cause === halt) throw error;
    await end('failed', () => [{ type: 'run-end', status: 'failed', error: { code, message } }]).catch((unstored) => {
      // A parent decides by its child's log whether to wait or go on, so it must not act on a failure that may not be there.
      if (run.parent) throw unstored;
    });
    throw error;
  }
  const why = halt.status === 'limit' ? 'the run reached its time limit' : 'the run was aborted';
  const abandoned = halt.status === 'waiting' ? () => [] : await abandon(run, why);
  await end(halt.status, () => [...(run.unfinishedStep?.() ?? []), ...abandoned(), { type: 'run-end', ...halt }]);
}

async function afterHalt({ hooks, state }: ThreadRun, status: RunStatus | 'failed'): Promise<EntryBody[]> {
  if (state.status !== 'running' || !state.task || hooks.having('afterRun').length === 0) return [];
  const controller = new AbortController();
  const late = Promise.withResolvers<EntryBody[]>();
  const cancel = timer(AFTER_RUN_MS, () => {
    controller.abort();
    late.resolve([]);
  });
  return Promise.race([hooks.afterRun(status, controller.signal), late.promise]).finally(cancel);
}

/**
 * Ends the children of the open calls, and returns the batch that closes those calls. Input that the stop applies to goes
 * into the history, so that it is neither lost nor run later, unless a `beforeInput` hook has yet to see it.
 */
export async function abandon(run: ThreadRun, why: string): Promise<() => EntryBody[]> {
  const { state } = run;
  const left = await closedCalls(run.tree.setup.cache, run.journal, why);
  return () => {
    const { queue, cancelledAt, task, step } = state;
    const entries: EntryBody[] = openCalls(state).map((call) => ({
      ...left.find(({ callId }) => callId === call.id),
      ...cutShort(call, why),
      ...reportsOf(run, call.id),
    }));
    const stopped = queue.filter((input) => input.when === 'now' || input.seq < cancelledAt);
    if (stopped.length === 0) return entries;
    if (step && !step.ended) entries.push({ type: 'step-end' });
    const inputs = stopped.map((input) => input.seq);
    const joins = task && !isFinished(task) && stopped.every((input) => input.when === 'steer');
    const unchecked = run.hooks.having('beforeInput').length > 0;
    if (unchecked)
      for (const input of inputs) entries.push({ type: 'screen', input, refused: `${why} before it was checked` });
    entries.push(joins ? { type: 'deliver', inputs } : { type: 'task', id: mintId('task'), inputs });
    return cancelledAt && !unchecked ? [...entries, { type: 'note', text: CANCELLED }] : entries;
  };
}

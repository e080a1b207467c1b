import { asBridleError, isFatal } from '../base/errors.ts';
import type { HaltCause } from '../base/halt.ts';
import { mintId } from '../base/ids.ts';
import { cutShort } from '../calls/results.ts';
import { reportsOf, usageEntries } from '../children/reports.ts';
import type { EntryBody } from '../contracts/entry.ts';
import { isFinished, openCalls } from '../log/state.ts';
import type { ThreadRun } from './thread-run.ts';

const CANCELLED = 'The user cancelled the above before you began. Do not act on it unless they ask again.';

/** Records the end of a halted run in one batch. Throws if it failed. */
export async function closeRun(run: ThreadRun, halt: HaltCause): Promise<void> {
  const { state, journal, children } = run;
  await Promise.all(children.values());
  const spent = (): EntryBody[] => [...children.keys()].flatMap(usageEntries);

  if (halt.status === 'failed') {
    const error = asBridleError(halt.error, 'internal', 'Bridle failed', run.threadId);
    const end: EntryBody = { type: 'run-end', status: 'failed', error: { code: error.code, message: error.message } };
    // A failure of the store or of a parent leaves the log as a crash would, to be taken up again. Calls stay open either way.
    if (!isFatal(error) && run.parent?.run.halt.cause !== halt)
      await journal.commit(() => (state.status === 'running' ? [...spent(), end] : [])).catch(() => {});
    throw error;
  }
  const why = halt.status === 'limit' ? 'the run reached its time limit' : 'the run was aborted';
  await journal.commit(() =>
    state.status === 'running' ? [...spent(), ...abandon(run, why), { type: 'run-end', ...halt }] : [],
  );
}

/** Closes the open calls. Input that the stop applies to goes into the history, so that it is neither lost nor run later. */
export function abandon(run: ThreadRun, why: string): EntryBody[] {
  const { state } = run;
  const { queue, cancelledAt, task, step } = state;
  const entries: EntryBody[] = openCalls(state).map((call) => ({
    ...cutShort(call, why),
    ...reportsOf(run, call.id),
  }));
  const stopped = queue.filter((input) => input.when === 'now' || input.seq < cancelledAt);
  if (stopped.length === 0) return entries;
  if (step && !step.ended) entries.push({ type: 'step-end' });
  const inputs = stopped.map((input) => input.seq);
  const joins = task && !isFinished(task) && stopped.every((input) => input.when === 'steer');
  entries.push(joins ? { type: 'deliver', inputs } : { type: 'task', id: mintId('task'), inputs });
  return cancelledAt ? [...entries, { type: 'note', text: CANCELLED }] : entries;
}

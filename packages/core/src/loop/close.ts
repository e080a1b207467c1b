import { asBridleError, isFatal } from '../errors.ts';
import { mintId } from '../ids.ts';
import type { EntryBody } from '../thread/entry.ts';
import { isFinished, openCalls } from '../thread/state.ts';
import { cutShort } from '../tools/outcome.ts';
import { reportsOf } from '../tools/spawn.ts';
import type { Halt, Session } from './session.ts';
import { usageEntries } from './usage-report.ts';

const CANCELLED = 'The user cancelled the above before you began. Do not act on it unless they ask again.';

/** Records the end of a halted run in one batch. Throws if it failed. */
export async function closeRun(session: Session, halt: Halt): Promise<void> {
  const { state, journal, children } = session;
  await Promise.all(children.values());
  const spent = (): EntryBody[] => [...children.keys()].flatMap(usageEntries);

  if (halt.status === 'failed') {
    const error = asBridleError(halt.error, 'internal', 'Bridle failed', session.threadId);
    const end: EntryBody = { type: 'run-end', status: 'failed', error: { code: error.code, message: error.message } };
    // A failure of the store or of a parent leaves the log as a crash would, to be taken up again. Calls stay open either way.
    if (!isFatal(error) && session.parent?.session.halted !== halt)
      await journal.commit(() => (state.status === 'running' ? [...spent(), end] : [])).catch(() => {});
    throw error;
  }
  const why = halt.status === 'limit' ? 'the run reached its time limit' : 'the run was aborted';
  await journal.commit(() =>
    state.status === 'running' ? [...spent(), ...abandon(session, why), { type: 'run-end', ...halt }] : [],
  );
}

/** Closes the open calls. Input that the stop applies to goes into the history, so that it is neither lost nor run later. */
export function abandon(session: Session, why: string): EntryBody[] {
  const { state } = session;
  const { queue, cancelledAt, task, step } = state;
  const entries: EntryBody[] = openCalls(state).map((call) => ({
    ...cutShort(call, why),
    ...reportsOf(session, call.id),
  }));
  const stopped = queue.filter((input) => input.when === 'now' || input.seq < cancelledAt);
  if (stopped.length === 0) return entries;
  if (step && !step.ended) entries.push({ type: 'step-end' });
  const inputs = stopped.map((input) => input.seq);
  const joins = task && !isFinished(task) && stopped.every((input) => input.when === 'steer');
  entries.push(joins ? { type: 'deliver', inputs } : { type: 'task', id: mintId('task'), inputs });
  return cancelledAt ? [...entries, { type: 'note', text: CANCELLED }] : entries;
}

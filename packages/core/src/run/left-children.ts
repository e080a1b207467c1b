import { cutShort, type ResultEntry } from '../calls/results.ts';
import { childId } from '../children/family.ts';
import { reportOf } from '../children/reports.ts';
import type { ChildReport } from '../contracts/entry.ts';
import type { LogCache } from '../log/cache.ts';
import { Journal } from '../log/journal.ts';
import { type CallState, openCalls } from '../log/state.ts';

// Children that an earlier run left in the store, and that this run will not go on with.

/** Runs `work` on each stored child of a call, under a claim that is taken from whoever had it. */
async function eachChild<T>(
  cache: LogCache,
  parent: Journal,
  call: CallState,
  work: (child: Journal) => Promise<T>,
): Promise<T[]> {
  const results: T[] = [];
  while (call.phase !== 'new' && (await cache.store.get(childId(call.id, results.length + 1)))) {
    const child = new Journal(cache, childId(call.id, results.length + 1), [], {}, parent.lease);
    try {
      await child.open();
      results.push(await work(child));
    } finally {
      await child.close();
    }
  }
  return results;
}

/** Takes the descendants from a run that was taken over, so that they can store nothing more either. */
export async function fenceChildren(cache: LogCache, journal: Journal): Promise<void> {
  for (const call of openCalls(journal.state))
    await eachChild(cache, journal, call, (child) => fenceChildren(cache, child));
}

/** Aborts those of a call's children that have not ended, and says how each stands. */
export async function endChildren(
  cache: LogCache,
  parent: Journal,
  call: CallState,
): Promise<{ children?: ChildReport[] }> {
  const children = await eachChild(cache, parent, call, async (child) => {
    const { state } = child;
    if (state.status === 'running' || state.status === 'waiting') {
      const results = await closedCalls(cache, child, 'the call that spawned this agent was closed');
      await child.commit([{ type: 'run-start' }, ...results, { type: 'run-end', status: 'aborted' }]);
    }
    return reportOf(child.threadId, call.waits[0]?.pending.path[0] ?? call.toolName, state);
  });
  return children.length > 0 ? { children } : {};
}

/** Ends the children of every open call, and returns a result for each of those calls. */
export async function closedCalls(cache: LogCache, journal: Journal, why: string): Promise<ResultEntry[]> {
  const results: ResultEntry[] = [];
  for (const call of openCalls(journal.state))
    results.push({ ...cutShort(call, why), ...(await endChildren(cache, journal, call)) });
  return results;
}

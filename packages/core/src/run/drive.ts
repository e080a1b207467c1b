import { asBridleError, BridleError } from '../base/errors.ts';
import { childProgress } from '../children/family.ts';
import { answersFromRoot } from '../children/pendings.ts';
import type { InboxBody } from '../contracts/entry.ts';
import type { RunResult } from '../contracts/result.ts';
import { nameOf } from '../model/resolve.ts';
import { abandon, closeRun } from './close.ts';
import { loop } from './loop.ts';
import { next } from './next.ts';
import { resultOf } from './result.ts';
import type { ThreadRun } from './thread-run.ts';

/** Runs in a row that may die without getting anything done. */
const MAX_CRASHES = 5;

export interface Start {
  /** Begins a task. A child is given it only once, however often its call starts again. */
  input?: Extract<InboxBody, { type: 'input' }>;
  /** Called once the run is in the log. */
  started?(): void;
}

export type Drive = (run: ThreadRun, start: Start) => Promise<RunResult>;

/** Claims a thread, runs the loop until it stops, and lets the thread go. */
export function drive(run: ThreadRun, start: Start): Promise<RunResult> {
  const span = { kind: 'run', model: nameOf(run.models.list[0]) } as const;
  return run.reporter.trace(
    span,
    () => claimed(run, start),
    ({ status, usage }) => ({ status, usage }),
  );
}

async function claimed(run: ThreadRun, start: Start): Promise<RunResult> {
  let result: RunResult;
  try {
    // A child is only ever run by whoever holds its parent.
    await run.journal.open(run.parent ? true : run.tree.setup.options.takeover);
    if (await begin(run, start)) await runToEnd(run);
    result = await resultOf(run.state, run.threadId, run.config.output);
  } catch (error) {
    throw asBridleError(error, 'internal', 'Bridle failed', run.threadId);
  } finally {
    await run.close();
  }
  run.reporter.emit({ type: 'run-end', result });
  return result;
}

/** False if there is nothing to do, so that the last result stands. */
async function begin(run: ThreadRun, start: Start): Promise<boolean> {
  const { state, parent, threadId, halt } = run;
  const progress = parent ? childProgress(state, start.input?.content) : 'new';
  const input = progress === 'new' ? start.input : undefined;
  if (progress === 'ended' || (!input && next(state, {}).type === 'rest')) {
    if (state.task) return false;
    throw new BridleError('invalid-input', `Thread ${threadId} has nothing to resume. Call run() with an input.`);
  }
  const autonomy = parent ? undefined : run.tree.setup.options.autonomy;
  const chosen = autonomy && { autonomy };
  await run.journal.commit(() => {
    if (!input) return [{ type: 'run-start', ...chosen }, ...(parent ? answersFromRoot(run) : [])];
    const cancelled = state.cancelledAt ? abandon(run, 'the user cancelled it') : [];
    return [{ type: 'run-start' }, ...cancelled, { ...input, ...chosen }];
  });
  start.started?.();
  if (state.cancelledAt) halt.trigger({ status: 'aborted' });
  if (state.crashes >= MAX_CRASHES && !input) {
    const message = `The last ${state.crashes} runs of this thread died before they got anything done. Find the cause, then resume it.`;
    halt.trigger({ status: 'failed', error: new BridleError('crash-loop', message) });
  }
  return true;
}

/** A halt ends the run at once, without waiting for a model, a tool or a hook that ignores its signal. */
async function runToEnd(run: ThreadRun): Promise<void> {
  const { halt } = run;
  if (!halt.cause) {
    await new Promise((resolve) => {
      halt.listeners.add(resolve);
      loop(run, drive).then(resolve, (error) => halt.trigger({ status: 'failed', error }));
    });
  }
  if (halt.cause) await closeRun(run, halt.cause);
}

import { asBridleError, BridleError } from '../base/errors.ts';
import { timer } from '../base/time.ts';
import { type Caller, childProgress } from '../children/family.ts';
import { answersFromRoot } from '../children/pendings.ts';
import type { InboxBody } from '../contracts/entry.ts';
import type { RunResult } from '../contracts/result.ts';
import { nameOf } from '../model/resolve.ts';
import { abandon, closeRun } from './close.ts';
import { fenceChildren } from './left-children.ts';
import { loop } from './loop.ts';
import { next } from './next.ts';
import { resultOf } from './result.ts';
import type { ThreadRun } from './thread-run.ts';

/** Runs in a row that may die without getting anything done. */
const MAX_CRASHES = 5;
/** How long a halted run waits for the store to take its last entries. */
const CLOSE_MS = 15_000;

export interface Start {
  /** Begins a task. A child is given it only once, however often its call starts again. */
  input?: Extract<InboxBody, { type: 'input' }>;
  /** For a child. */
  caller?: Caller;
  /** Called once the run is in the log. */
  started?(): void;
}

export type Drive = (run: ThreadRun, start: Start) => Promise<RunResult>;

/** Claims a thread, runs the loop until it stops, and lets the thread go. */
export function drive(run: ThreadRun, start: Start): Promise<RunResult> {
  const span = { kind: 'run', model: nameOf(run.models.list[0]) } as const;
  return run.reporter.trace(
    span,
    () => unlessStoreHangs(run, () => claimed(run, start)),
    ({ status, usage }) => ({ status, usage }),
  );
}

/** Rejects when the lease is lost, or soon after a halt, even if the store never answers. */
export function unlessStoreHangs<T>(run: ThreadRun, work: () => Promise<T>): Promise<T> {
  const { halt, journal, threadId } = run;
  let cancel: (() => void) | undefined;
  return new Promise<T>((resolve, reject) => {
    const startTimer = (): void => {
      const message = `The store did not answer within ${CLOSE_MS / 1000} s of the run's stop. Resume the thread when it is back.`;
      cancel = timer(CLOSE_MS, () => reject(journal.abandon(new BridleError('store-failed', message, { threadId }))));
    };
    run.giveUp = reject;
    if (halt.cause) startTimer();
    else halt.listeners.add(startTimer);
    work()
      .finally(() => {
        halt.listeners.delete(startTimer);
        cancel?.();
      })
      .then(resolve, reject);
  });
}

async function claimed(run: ThreadRun, start: Start): Promise<RunResult> {
  let result: RunResult;
  try {
    await run.journal.open(run.tree.setup.options.takeover);
    if (run.state.status === 'running') await fenceChildren(run.tree.setup.cache, run.journal);
    // A reducer that throws on the stored log has failed the run before it began.
    if (run.halt.cause?.status === 'failed' || (await begin(run, start))) await runToEnd(run);
    result = await resultOf(run.state, run.threadId, run.output);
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
  const progress = start.caller ? childProgress(state, start.input?.content, start.caller) : 'new';
  const input = progress === 'new' ? start.input : undefined;
  if (progress === 'ended' || (!input && next(state, {}).type === 'rest')) {
    if (state.task) return false;
    throw new BridleError('invalid-input', `Thread ${threadId} has nothing to resume. Call run() with an input.`);
  }
  const autonomy = parent ? undefined : run.tree.setup.options.autonomy;
  const chosen = autonomy && { autonomy };
  const cancelled =
    input && (state.cancelledAt || !state.step?.open) ? await abandon(run, 'the user cancelled it') : undefined;
  await run.journal.commit(() => {
    if (!input) return [{ type: 'run-start', ...chosen }, ...(parent ? answersFromRoot(run) : [])];
    return [{ type: 'run-start' }, ...((state.cancelledAt && cancelled?.()) || []), { ...input, ...chosen }];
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

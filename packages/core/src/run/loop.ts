import { BridleError } from '../base/errors.ts';
import type { Halt } from '../base/halt.ts';
import { timer, yieldToEventLoop } from '../base/time.ts';
import type { EntryBody } from '../contracts/entry.ts';
import { isFinished, openCalls, type TaskState, unanswered } from '../log/state.ts';
import { Calls } from './calls.ts';
import { reportUsage } from './child.ts';
import type { Drive } from './drive.ts';
import { judgeAnswer } from './finish.ts';
import { admit } from './inputs.ts';
import { exhausted, next } from './next.ts';
import { Steps } from './step.ts';
import type { ThreadRun } from './thread-run.ts';

/**
 * The loop: ask `next` what happens now, do it, and store the outcome, until an entry ends the run.
 * `drive` runs a child.
 */
export async function loop(run: ThreadRun, drive: Drive): Promise<void> {
  const { state, config, tree, halt, hooks } = run;
  const steps = new Steps(run);
  const calls = new Calls(run, steps, drive);
  const deadline = new TaskDeadline(halt, config.limits.durationMs);

  while (state.status === 'running') {
    // Calls that may run side by side are started in one go.
    const yielding = state.step?.open ? undefined : yieldToEventLoop();
    if (yielding) await yielding;
    halt.throwIfHalted();
    const action = next(state, config.limits);
    if (action.type !== 'begin-task' && !state.replacing) deadline.watch(state.task);

    switch (action.type) {
      case 'begin-task':
      case 'deliver':
        await run.commit(await admit(action, state, hooks, run.reporter.warn));
        break;
      case 'note':
        await run.commit([action]);
        break;
      case 'model':
        if (tree.paused) await endRun(run, [{ type: 'run-end', status: 'waiting', reason: 'paused' }]);
        else if ((!run.parent && hooks.having('beforeStep').length === 0) || (await mayStep(run)))
          await run.commit(await steps.take());
        break;
      case 'calls': {
        const stuck = await calls.advance(action.step);
        if (!stuck) break;
        const outage = openCalls(state)
          .map((call) => run.outages.get(call))
          .find(Boolean);
        if (outage) throw new BridleError(outage.code, outage.message, { cause: outage });
        const paused = (tree.paused || unanswered(state).length === 0) && { reason: 'paused' };
        // An answer that arrives at this very moment is taken up instead.
        await endRun(
          run,
          [{ type: 'run-end', status: 'waiting', ...paused }],
          () => tree.inboxVersion === stuck.stuckAt,
        );
        break;
      }
      case 'end-step':
        await run.commit([...(await hooks.afterStep(action.step, () => state.replacing)), { type: 'step-end' }]);
        break;
      case 'finish': {
        const entries = await judgeAnswer(run.task, run.output, hooks);
        if (entries.at(-1)?.type === 'note') await run.commit(entries);
        // Steering or a cancel that came while the checks ran overrules them.
        else await endRun(run, entries, () => !halt.cause && next(state, config.limits).type === 'finish');
        break;
      }
      case 'limit':
        await endRun(run, [{ type: 'run-end', status: 'limit', reason: action.reason }]);
        break;
      case 'rest':
        throw new Error('a run has no task');
    }
  }
  deadline.stop();
}

/** Stores a batch whose last entry ends the run, with what the `afterRun` hooks add, if it still `stands` by then. */
async function endRun(run: ThreadRun, entries: EntryBody[], stands = (): boolean => true): Promise<boolean> {
  const end = entries.at(-1) as Extract<EntryBody, { type: 'run-end' }>;
  const added = run.hooks.having('afterRun').length > 0 ? await run.hooks.afterRun(end.status) : [];
  return run.commit(() => (stands() ? [...entries.slice(0, -1), ...added, end] : added));
}

/** False if an ancestor's budget or a plugin has ended the run. */
async function mayStep(run: ThreadRun): Promise<boolean> {
  if (run.parent) {
    await reportUsage(run);
    const reason = run.lineage.map(({ task, config }) => exhausted(task, config.limits)).find(Boolean);
    if (reason) return !(await endRun(run, [{ type: 'run-end', status: 'limit', reason }]));
  }
  const { entries, stop } = await run.hooks.beforeStep();
  if (stop !== undefined)
    return !(await endRun(run, [...entries, { type: 'run-end', status: 'aborted', reason: stop }]));
  if (entries.length > 0) await run.commit(entries);
  return true;
}

/** Halts the run when its task has used up `durationMs`. */
class TaskDeadline {
  readonly #halt: Halt;
  readonly #ms: number;
  #task?: TaskState;
  #cancel?: () => void;

  constructor(halt: Halt, ms: number) {
    this.#halt = halt;
    this.#ms = ms;
    halt.listeners.add(() => this.stop());
  }

  watch(task: TaskState | undefined): void {
    if (!task || task === this.#task || isFinished(task)) return;
    this.stop();
    this.#task = task;
    this.#cancel = timer(this.#ms - task.spent.ms, () => this.#halt.trigger({ status: 'limit', reason: 'duration' }));
  }

  stop(): void {
    this.#cancel?.();
  }
}

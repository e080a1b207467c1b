import { asBridleError, BridleError } from '../errors.ts';
import { mintId } from '../ids.ts';
import { sameJson } from '../json.ts';
import { nameOf } from '../model/resolve.ts';
import { modelStep } from '../model/step.ts';
import { afterStep, beforeStep } from '../plugins/hooks.ts';
import { traced } from '../plugins/trace.ts';
import type { InboxBody } from '../thread/entry.ts';
import { isFinished } from '../thread/state.ts';
import { answersFromRoot } from '../tools/ask.ts';
import { runCalls } from '../tools/dispatch.ts';
import { abandon, closeRun } from './close.ts';
import { finish } from './finish.ts';
import { resultOf } from './make-result.ts';
import { type Action, exhausted, next } from './next.ts';
import type { RunResult } from './result.ts';
import type { Session } from './session.ts';
import { breathe, timer } from './time.ts';
import { reportUsage } from './usage-report.ts';

/** Runs in a row that may die without getting anything done. */
const MAX_CRASHES = 5;

export interface Start {
  /** Begins a task. A child is given it only once, however often its call starts again. */
  input?: Extract<InboxBody, { type: 'input' }>;
  /** Called once the run is in the log. */
  started?(): void;
}

/** Claims a thread, drives it until it stops, and lets it go. */
export function drive(session: Session, start: Start): Promise<RunResult> {
  const { threadId, path, models } = session;
  const span = { kind: 'run', threadId, path, model: nameOf(models.list[0]) } as const;
  return traced(
    session,
    span,
    () => claimed(session, start),
    ({ status, usage }) => ({ status, usage }),
  );
}

async function claimed(session: Session, start: Start): Promise<RunResult> {
  try {
    try {
      // A child is only ever run by whoever holds its parent.
      await session.journal.open(session.parent ? true : session.tree.options.takeover);
      if (await begin(session, start)) await runToEnd(session);
    } finally {
      await session.close();
    }
    const result = await resultOf(session);
    session.emit({ type: 'run-end', result });
    return result;
  } catch (error) {
    throw asBridleError(error, 'internal', 'Bridle failed', session.threadId);
  }
}

/** False if there is nothing to do, so that the last result stands. */
async function begin(session: Session, start: Start): Promise<boolean> {
  const { state, parent, threadId } = session;
  const earlier = parent && (state.items[0] ?? state.queue[0]);
  if (earlier && 'content' in earlier && !sameJson(earlier.content, start.input?.content)) {
    const message =
      'This call started again, and spawn was given other input than before. Spawn in a fixed order, with the same input.';
    throw new BridleError('invalid-input', message);
  }
  const input = earlier ? undefined : start.input;
  // A call that starts again sees each child end as it did the first time.
  const ended = earlier && state.status !== 'running' && state.status !== 'waiting';
  if (ended && state.end?.error) throw new BridleError(state.end.error.code, state.end.error.message);
  if (ended || (!input && next(state, {}).type === 'rest')) {
    if (state.task) return false;
    throw new BridleError('invalid-input', `Thread ${threadId} has nothing to resume. Call run() with an input.`);
  }
  const autonomy = parent ? undefined : session.tree.options.autonomy;
  const chosen = autonomy && { autonomy };
  await session.journal.commit(() => {
    if (!input) return [{ type: 'run-start', ...chosen }, ...(parent ? answersFromRoot(session) : [])];
    const cancelled = state.cancelledAt ? abandon(session, 'the user cancelled it') : [];
    return [{ type: 'run-start' }, ...cancelled, { ...input, ...chosen }];
  });
  start.started?.();
  if (state.cancelledAt) session.halt({ status: 'aborted' });
  if (state.crashes >= MAX_CRASHES && !input) {
    const message = `The last ${state.crashes} runs of this thread died before they got anything done. Find the cause, then resume it.`;
    session.halt({ status: 'failed', error: new BridleError('crash-loop', message) });
  }
  return true;
}

/** A halt ends the run at once, without waiting for a model, a tool or a hook that ignores its signal. */
async function runToEnd(session: Session): Promise<void> {
  if (!session.halted) {
    await new Promise((resolve) => {
      session.onHalt.add(resolve);
      loop(session).then(resolve, (error) => session.halt({ status: 'failed', error }));
    });
  }
  if (session.halted) await closeRun(session, session.halted);
}

async function loop(session: Session): Promise<void> {
  const { state, config } = session;
  let timed: { taskId: string; stop(): void } | undefined;
  const stopTimer = (): void => timed?.stop();
  session.onHalt.add(stopTimer);
  while (state.status === 'running') {
    const breath = breathe();
    if (breath) await breath;
    session.checkpoint();
    const { task } = state;
    const action = next(state, config.limits);
    if (task && task.id !== timed?.taskId && !isFinished(task) && !state.replacing && action.type !== 'begin-task') {
      stopTimer();
      const stop = timer(config.limits.durationMs - task.spent.ms, () =>
        session.halt({ status: 'limit', reason: 'duration' }),
      );
      timed = { taskId: task.id, stop };
    }
    await perform(session, action);
  }
  stopTimer();
}

function perform(session: Session, action: Action): Promise<unknown> {
  switch (action.type) {
    case 'model':
      return takeStep(session);
    case 'calls':
      return runCalls(session, action.step);
    case 'end-step':
      return afterStep(session, action.step);
    case 'begin-task':
      session.registry = undefined;
      return session.commit([{ type: 'task', id: mintId('task'), inputs: action.inputs }]);
    case 'deliver':
      return session.commit([{ type: 'deliver', inputs: action.inputs }]);
    case 'note':
      return session.commit([action]);
    case 'finish':
      return finish(session);
    case 'limit':
      return session.commit([{ type: 'run-end', status: 'limit', reason: action.reason }]);
    case 'rest':
      throw new Error('a run has no task');
  }
}

async function takeStep(session: Session): Promise<unknown> {
  if (session.tree.paused) return session.commit([{ type: 'run-end', status: 'waiting', reason: 'paused' }]);
  if (session.parent) {
    await reportUsage(session);
    const reason = session.lineage.map(({ task, config }) => exhausted(task, config.limits)).find(Boolean);
    if (reason) return session.commit([{ type: 'run-end', status: 'limit', reason }]);
  }
  if (session.config.plugins.length > 0 && !(await beforeStep(session))) return;
  return await modelStep(session);
}

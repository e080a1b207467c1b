import type { EntryOf, NoteCause } from '../contracts/entry.ts';
import type { Limits } from '../contracts/options.ts';
import { REPEATS_TO_STOP, REPEATS_TO_WARN } from '../log/loop-guard.ts';
import { dueInputs, isFinished, type State, type StepState, type TaskState } from '../log/state.ts';

const MAX_CUT_OFFS = 3;
const MAX_BAD_OUTPUTS = 3;

const LOOP_NOTE =
  'You have repeated the same calls three times with the same results. Try another way, or stop and say what blocks you.';
const CONTINUE_NOTE = 'Your answer was cut off. Continue from exactly where it stopped, and keep it short.';

export type LimitReason = 'steps' | 'tokens' | 'cost' | 'duration' | 'loop' | 'output';

export type Action =
  | { type: 'calls'; step: StepState }
  | { type: 'end-step'; step: StepState }
  | { type: 'begin-task'; inputs: number[] }
  | { type: 'deliver'; inputs: number[] }
  | { type: 'note'; text: string; cause: NoteCause }
  | { type: 'model' }
  | { type: 'finish' }
  | { type: 'limit'; reason: LimitReason }
  /** There is no open task and no input. */
  | { type: 'rest' };

/** What happens now. Running and resuming both ask only this. */
export function next(state: State, limits: Limits): Action {
  const { task, step, queue } = state;
  if (step?.open) return { type: 'calls', step };
  if (step && !step.ended) return { type: 'end-step', step };

  if (queue.length > 0) {
    const due = dueInputs(state);
    if (due.length > 0) return { type: 'begin-task', inputs: positions(due) };
    const steering = queue.filter((input) => input.when === 'steer');
    if (steering.length > 0) return { type: 'deliver', inputs: positions(steering) };
  }
  if (!task || isFinished(task)) return { type: 'rest' };

  if (!task.needsReply)
    return step?.finishReason === 'length'
      ? { type: 'note', text: CONTINUE_NOTE, cause: 'continue' }
      : { type: 'finish' };
  if (task.guard.repeats >= REPEATS_TO_STOP) return { type: 'limit', reason: 'loop' };
  if (task.spent.cutOffs >= MAX_CUT_OFFS || task.spent.badOutputs >= MAX_BAD_OUTPUTS)
    return { type: 'limit', reason: 'output' };
  const reason = exhausted(task, limits);
  if (reason) return { type: 'limit', reason };
  if (task.guard.repeats >= REPEATS_TO_WARN && !task.guard.warned)
    return { type: 'note', text: LOOP_NOTE, cause: 'loop' };
  return { type: 'model' };
}

/** The budget that a task has used up, if any. */
export function exhausted({ spent }: TaskState, limits: Limits): LimitReason | undefined {
  if (spent.steps >= (limits.steps ?? Infinity)) return 'steps';
  if (spent.tokens >= (limits.tokens ?? Infinity)) return 'tokens';
  if (spent.cost >= (limits.cost ?? Infinity)) return 'cost';
  if (spent.ms >= (limits.durationMs ?? Infinity)) return 'duration';
  return undefined;
}

function positions(inputs: EntryOf<'input'>[]): number[] {
  return inputs.map((input) => input.seq);
}

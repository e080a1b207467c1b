import { sameJson } from '../base/json.ts';
import type { LoopGuard, StepState } from './state.ts';

export const REPEATS_TO_WARN = 3;
export const REPEATS_TO_STOP = 5;
const LONGEST_CYCLE = 8;

export function newGuard(): LoopGuard {
  return { recent: [], streaks: [], repeats: 1, warned: false };
}

/** Counts how often the latest steps have gone round one cycle with the same calls, arguments and results. */
export function watchForLoops(guard: LoopGuard, step: StepState): void {
  guard.repeats = 1;
  guard.recent.forEach((earlier, index) => {
    const streak = sameWork(step, earlier) ? (guard.streaks[index] ?? 0) + 1 : 0;
    guard.streaks[index] = streak;
    guard.repeats = Math.max(guard.repeats, 1 + Math.floor(streak / (index + 1)));
  });
  if (guard.repeats < REPEATS_TO_WARN) guard.warned = false;
  if (guard.recent.unshift(step) > LONGEST_CYCLE) guard.recent.pop();
}

function sameWork(a: StepState, b: StepState): boolean {
  return (
    a.calls.length === b.calls.length &&
    a.calls.every((call, index) => {
      const other = b.calls[index];
      return (
        !call.polls &&
        call.toolName === other?.toolName &&
        sameJson(call.input, other.input) &&
        sameJson(call.result?.output, other.result?.output)
      );
    }) &&
    (a.calls.length > 0 || (a.text === b.text && a.finishReason !== 'pause_turn'))
  );
}

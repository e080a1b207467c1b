import type { FileChange, Pending, RunStatus, Source, Usage, Verdict } from './entry.ts';

/** How a run ended. Text, steps, usage, verdict and changes are the whole task's. */
export interface RunResult<Output = unknown> {
  /** Read this first: only `completed` means that the task is done. */
  status: RunStatus;
  /** True only if the task's checklist passed at this finish, and has an item that is not the model's own. */
  verified: boolean;
  /** For `limit`: `steps`, `tokens`, `cost`, `duration`, `loop` or `output`. For `unverified` and a plugin's stop: why. */
  reason?: 'steps' | 'tokens' | 'cost' | 'duration' | 'loop' | 'output' | (string & {});
  /** The model's last words. */
  text: string;
  /** The validated answer, where the agent or the task has `output` and the run is `completed` or `unverified`. */
  output?: Output;
  /** The thread, for `agent.thread()`. */
  threadId: string;
  /** The id to give wherever a `task` option is taken. */
  taskId: string;
  /** The thread's own steps. */
  steps: number;
  /** Includes children, summaries and judges. */
  usage: Usage;
  /** The calls that wait for an answer, when the status is `waiting`. */
  pending: Pending[];
  /** What the provider's own tools, such as its web search, drew on. */
  sources: Source[];
  /** The state of the task's checklist, if it has one. */
  verdict?: Verdict;
  /** The files that really changed, where a plugin such as `workspace()` tracks them. */
  changes?: FileChange[];
}

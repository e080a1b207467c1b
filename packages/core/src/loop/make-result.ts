import type { EntryOf, RunStatus } from '../thread/entry.ts';
import { isFinished, unanswered } from '../thread/state.ts';
import { NO_USAGE } from '../thread/usage.ts';
import { parseOutput } from './output.ts';
import type { RunResult } from './result.ts';
import type { Session } from './session.ts';

/** A result is read from the log, so any process gives the same one. */
export async function resultOf({ state, config, threadId }: Session): Promise<RunResult> {
  const end = state.end as EntryOf<'run-end'>;
  // A run that is aborted before its task begins has nothing of the task before it.
  const task = state.task?.end === end ? state.task : undefined;
  const result: RunResult = {
    status: end.status as RunStatus,
    verified: end.verified ?? false,
    text: task?.text ?? '',
    threadId,
    steps: task?.steps ?? 0,
    usage: task?.usage ?? NO_USAGE,
    pending: end.status === 'waiting' ? unanswered(state) : [],
  };
  if (end.reason !== undefined && end.status !== 'waiting') result.reason = end.reason;
  if (task?.verdict) result.verdict = task.verdict;
  if (task?.changes) result.changes = task.changes;
  const parsed = config.output && task && isFinished(task) ? await parseOutput(config.output, task.text) : undefined;
  if (parsed?.ok) result.output = parsed.value;
  return result;
}

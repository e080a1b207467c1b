import { toJson } from '../base/json.ts';
import type { EntryOf, RunStatus } from '../contracts/entry.ts';
import type { OutputSchema } from '../contracts/options.ts';
import type { RunResult } from '../contracts/result.ts';
import { isFinished, type State, shownPending, unanswered } from '../log/state.ts';
import { NO_USAGE } from '../log/usage.ts';
import { parseOutput } from '../schemas/output.ts';

/** A result is read from the log, so any process gives the same one. */
export async function resultOf(state: State, threadId: string, output: OutputSchema | undefined): Promise<RunResult> {
  const end = state.end as EntryOf<'run-end'>;
  // A run that is aborted before its task begins has nothing of the task before it.
  const task = state.task?.end === end ? state.task : undefined;
  const result: RunResult = {
    status: end.status as RunStatus,
    verified: end.verified ?? false,
    text: task?.text ?? '',
    threadId,
    taskId: state.task?.id ?? '',
    steps: task?.steps ?? 0,
    usage: { ...(task?.usage ?? NO_USAGE) },
    sources: task?.sources.length ? toJson(task.sources) : [],
    pending: end.status === 'waiting' ? unanswered(state).map(shownPending) : [],
  };
  if (end.reason !== undefined && end.status !== 'waiting') result.reason = end.reason;
  if (task?.verdict) result.verdict = toJson(task.verdict);
  if (task?.changes) result.changes = toJson(task.changes);
  const parsed = output && task && isFinished(task) ? await parseOutput(output, task.text) : undefined;
  if (parsed?.ok) result.output = parsed.value;
  return result;
}

import type { EntryBody } from '../contracts/entry.ts';
import type { OutputSchema } from '../contracts/options.ts';
import type { TaskState } from '../log/state.ts';
import { parseOutput } from '../schemas/output.ts';
import type { Hooks } from './hooks.ts';

/** The model has stopped. Returns the entries that send it back, or those that end the task. */
export async function judgeAnswer(
  task: TaskState,
  output: OutputSchema | undefined,
  hooks: Hooks,
): Promise<EntryBody[]> {
  const answer: { text: string; output?: unknown } = { text: task.text };
  if (output) {
    const parsed = await parseOutput(output, task.text);
    if (!parsed.ok) {
      const text = `Your final answer was not accepted: ${parsed.message}\nAnswer again with only the JSON.`;
      return [{ type: 'note', text, cause: 'output' }];
    }
    answer.output = parsed.value;
  }
  const { entries, note, stop } = await hooks.beforeFinish(answer);
  if (note !== undefined) return [...entries, { type: 'note', text: note, cause: 'objection' }];

  // Only a verdict given at this finish counts.
  const verdicts = entries.flatMap((entry) => (entry.type === 'verdict' ? [entry.verdict] : []));
  const passed = verdicts.length > 0 && verdicts.every((verdict) => verdict.passed === true);
  const failed = !passed && (task.verdict || verdicts.length > 0);
  const reason = stop ?? (failed ? 'The checklist did not pass at this finish.' : undefined);
  if (reason !== undefined) return [...entries, { type: 'run-end', status: 'unverified', reason }];
  // The model's own items can hold a task back, but the model cannot verify itself.
  const verified = passed && verdicts.some(({ items }) => items.some(({ source }) => source !== 'model'));
  return [...entries, { type: 'run-end', status: 'completed', verified }];
}

import { isFatal, messageOf } from '../errors.ts';
import { contextFor } from '../plugins/context.ts';
import { entriesOf } from '../plugins/hooks.ts';
import type { EntryBody } from '../thread/entry.ts';
import { next } from './next.ts';
import { parseOutput } from './output.ts';
import type { Session } from './session.ts';

/** The model has stopped. Decides whether the task has too. */
export async function finish(session: Session): Promise<unknown> {
  const { config, state, task } = session;
  const claim: { text: string; output?: unknown } = { text: task.text };
  if (config.output) {
    const parsed = await parseOutput(config.output, task.text);
    if (!parsed.ok) {
      const text = `Your final answer was not accepted: ${parsed.message}\nAnswer again with only the JSON.`;
      return session.commit([{ type: 'note', text, cause: 'output' }]);
    }
    claim.output = parsed.value;
  }

  const entries: EntryBody[] = [];
  let objection: string | undefined;
  for (const plugin of config.plugins) {
    if (!plugin.beforeFinish) continue;
    try {
      const result = await plugin.beforeFinish(claim, contextFor(session, plugin));
      entries.push(...entriesOf(plugin, result?.entries));
      objection = result?.stop;
      if (objection === undefined && result?.note !== undefined) {
        return await session.commit([...entries, { type: 'note', text: String(result.note), cause: 'objection' }]);
      }
    } catch (error) {
      session.checkpoint();
      if (isFatal(error)) throw error;
      objection = `Plugin "${plugin.name}" failed in beforeFinish: ${messageOf(error)}`;
    }
    if (objection !== undefined) break;
  }

  // Only a verdict given at this finish counts.
  const verdicts = entries.flatMap((entry) => (entry.type === 'verdict' ? [entry.verdict] : []));
  const passed = verdicts.length > 0 && verdicts.every((verdict) => verdict.passed === true);
  // The model's own items can hold a task back, but the model cannot verify itself.
  const verified = passed && verdicts.some(({ items }) => items.some(({ source }) => source !== 'model'));
  if (!passed && (task.verdict || verdicts.length > 0)) objection ??= 'The checklist did not pass at this finish.';
  const end: EntryBody =
    objection === undefined
      ? { type: 'run-end', status: 'completed', verified }
      : { type: 'run-end', status: 'unverified', reason: String(objection) };
  // Steering or a cancel that came while the checks ran overrules them.
  return session.commit(() =>
    !session.halted && next(state, config.limits).type === 'finish' ? [...entries, end] : [],
  );
}

import { asBridleError, isFatal, messageOf } from '../errors.ts';
import { toJson } from '../json.ts';
import type { Session } from '../loop/session.ts';
import type { EntryBody } from '../thread/entry.ts';
import type { StepState } from '../thread/state.ts';
import { contextFor } from './context.ts';
import type { AnyPlugin, PluginContext, PluginEntry } from './plugin.ts';

/** Runs a hook whose failure is the run's. */
export async function callHook<T>(
  session: Session,
  plugin: AnyPlugin,
  hook: keyof AnyPlugin,
  call: (ctx: PluginContext) => T | PromiseLike<T>,
): Promise<T> {
  session.checkpoint();
  try {
    return await call(contextFor(session, plugin));
  } catch (error) {
    throw asBridleError(error, 'plugin-failed', `Plugin "${plugin.name}" failed in ${hook}`);
  }
}

/** What a hook returned, as it will read back. A plugin cannot write the driver's entries, nor another plugin's. */
export function entriesOf(plugin: AnyPlugin, entries: readonly PluginEntry[] = []): EntryBody[] {
  return entries.map((entry): EntryBody => {
    if (entry.type === 'plugin') return { type: 'plugin', plugin: plugin.name, data: toJson(entry.data) };
    if (entry.type === 'note' && typeof entry.text === 'string') return { type: 'note', text: entry.text };
    if (entry.type === 'verdict' && Array.isArray(entry.verdict?.items))
      return { type: 'verdict', verdict: toJson(entry.verdict) };
    if (entry.type === 'changes' && Array.isArray(entry.changes))
      return { type: 'changes', changes: toJson(entry.changes) };
    throw new Error(
      `it returned an entry of type "${entry.type}" that is not a well-formed note, plugin, verdict or changes`,
    );
  });
}

/** False if a plugin ended the run. */
export async function beforeStep(session: Session): Promise<boolean> {
  const entries: EntryBody[] = [];
  for (const plugin of session.config.plugins) {
    if (!plugin.beforeStep) continue;
    const stop = await callHook(session, plugin, 'beforeStep', async (ctx) => {
      const result = await plugin.beforeStep?.(ctx);
      entries.push(...entriesOf(plugin, result?.entries));
      return result?.stop;
    });
    if (stop === undefined) continue;
    await session.commit([...entries, { type: 'run-end', status: 'aborted', reason: String(stop) }]);
    return false;
  }
  if (entries.length > 0) await session.commit(entries);
  return true;
}

export async function afterStep(session: Session, { text, calls }: StepState): Promise<unknown> {
  const entries: EntryBody[] = [];
  for (const plugin of session.config.plugins) {
    if (!plugin.afterStep) continue;
    await callHook(session, plugin, 'afterStep', async (ctx) => {
      entries.push(...entriesOf(plugin, (await plugin.afterStep?.({ text, calls }, ctx))?.entries));
    }).catch((error) => {
      // A step that a hook cannot get past must not keep new input out.
      if (!session.state.replacing || isFatal(error)) throw error;
      session.warn(messageOf(error));
    });
  }
  entries.push({ type: 'step-end' });
  return session.commit(entries);
}

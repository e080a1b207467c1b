import { isFatal } from '../base/errors.ts';
import { isLocked } from '../calls/schedule.ts';
import { usageEntries } from '../children/reports.ts';
import type { RunChild } from '../children/spawns.ts';
import { inputEntry } from '../log/input.ts';
import type { CallState } from '../log/state.ts';
import { resolveModels } from '../model/resolve.ts';
import type { Drive } from './drive.ts';
import { ThreadRun } from './thread-run.ts';

/** The function that runs a call's children. While any runs the call holds no lock, since they may need the same resources. */
export function childRunner(run: ThreadRun, call: CallState, drive: Drive): RunChild {
  const { tree, halt, metadata } = run;
  const { cache, configOf } = tree.setup;
  let running = 0;
  return async (threadId, request, caller) => {
    const config = configOf(request.agent);
    running++;
    tree.unlock(call);
    try {
      const models = await resolveModels(config.model, config.fallbackModels);
      let creating: Promise<void> | undefined;
      const create = (): Promise<void> => {
        creating ??= createChild(run, threadId);
        return creating;
      };
      const input = await inputEntry({ store: cache.store, threadId, create }, 'now', request.input, request.data);
      await create();
      halt.throwIfHalted();
      const parent = { run, callId: call.id, name: request.name ?? call.toolName };
      const child = new ThreadRun({ threadId, metadata, config, tree, models, parent });
      const driving = drive(child, { input, caller });
      run.children.set(
        child,
        driving.catch(() => {}),
      );
      return await driving.finally(() => reportUsage(child));
    } catch (error) {
      if (isFatal(error)) halt.trigger({ status: 'failed', error });
      throw error;
    } finally {
      while (running === 1 && !halt.cause && isLocked(tree.locks, call.effects)) await tree.changed();
      if (--running === 0 && !halt.cause) tree.locks.set(call, call.effects);
    }
  };
}

/** A run that has lost its thread makes no child, and one whose thread is deleted at this moment leaves none behind. */
async function createChild(
  { journal: { lease }, tree, threadId: parentId, metadata }: ThreadRun,
  id: string,
): Promise<void> {
  const { store } = tree.setup.cache;
  if (!(await lease.isHeld())) throw lease.error();
  await store.create({ id, metadata, parentId });
  if (await store.get(parentId)) return;
  await store.delete(id);
  throw lease.error();
}

/** Charges what a child has spent to every ancestor. */
export async function reportUsage({ lineage }: ThreadRun): Promise<void> {
  for (const child of lineage.toReversed()) await child.parent?.run.commit(() => usageEntries(child));
}

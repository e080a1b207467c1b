import { asBridleError, BridleError } from '../base/errors.ts';
import type { Config } from '../contracts/options.ts';
import type { ThreadInfo } from '../contracts/store.ts';
import type { LogCache } from '../log/cache.ts';
import { Journal } from '../log/journal.ts';
import { resolveModels } from '../model/resolve.ts';
import { emptyProjection, project } from '../prompt/project.ts';
import { Compactor } from './compact.ts';
import { unlessStoreHangs } from './drive.ts';
import { ThreadRun } from './thread-run.ts';
import type { Tree } from './tree.ts';

/** Gives `work` a root run that the host's signal can halt. */
export async function withRoot<T>(
  config: Config,
  tree: Tree,
  locate: () => Promise<ThreadInfo>,
  work: (run: ThreadRun) => Promise<T>,
): Promise<T> {
  const { model = config.model, signal } = tree.setup.options;
  const models = await resolveModels(model, config.fallbackModels);
  const { id: threadId, metadata } = await locate();
  const run = new ThreadRun({ threadId, metadata, config, tree, models });
  const abort = (): void => run.halt.trigger({ status: 'aborted' }, signal?.reason);
  if (signal?.aborted) abort();
  signal?.addEventListener('abort', abort);
  try {
    return await work(run);
  } finally {
    signal?.removeEventListener('abort', abort);
  }
}

/** Compacts a thread between runs. */
export function compactNow(run: ThreadRun): Promise<void> {
  const { halt, journal, threadId } = run;
  return unlessStoreHangs(run, async () => {
    try {
      await journal.open();
      const { state } = run;
      halt.throwIfHalted();
      if (!state.epoch || !state.task) return;
      const halted = new Promise((_, reject) => halt.listeners.add(reject));
      await Promise.race([
        halted,
        new Compactor(run).compact(project(state, emptyProjection(state, state.epoch)), true),
      ]);
    } catch (cause) {
      if (cause instanceof BridleError || run.tree.setup.options.signal?.aborted) throw cause;
      if (halt.cause)
        throw new BridleError('thread-busy', `Thread ${threadId} was cancelled during the compaction.`, {
          threadId,
          cause,
        });
      throw asBridleError(cause, 'internal', 'Bridle failed', threadId);
    } finally {
      await run.close();
    }
  });
}

/** Gives `work` the journal of a thread that no run holds. */
export async function withJournal(
  cache: LogCache,
  threadId: string,
  work: (journal: Journal) => Promise<unknown>,
): Promise<void> {
  const journal = new Journal(cache, threadId);
  try {
    await journal.open();
    await work(journal);
  } finally {
    await journal.close();
  }
}

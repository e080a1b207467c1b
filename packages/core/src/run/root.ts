import type { Config } from '../contracts/options.ts';
import type { ThreadInfo } from '../contracts/store.ts';
import { resolveModels } from '../model/resolve.ts';
import { emptyProjection, project } from '../prompt/project.ts';
import { Compactor } from './compact.ts';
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
export async function compactNow(run: ThreadRun): Promise<void> {
  try {
    await run.journal.open(false);
    const { state, halt } = run;
    halt.throwIfHalted();
    if (!state.epoch) return;
    const halted = new Promise((_, reject) => halt.listeners.add(reject));
    await Promise.race([halted, new Compactor(run).compact(project(state, emptyProjection(state, state.epoch)), true)]);
  } finally {
    await run.close();
  }
}

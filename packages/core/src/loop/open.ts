import type { Config } from '../config.ts';
import { compact } from '../context/compact.ts';
import { emptyProjection, project } from '../context/project.ts';
import { resolveModel } from '../model/resolve.ts';
import type { ThreadInfo } from '../thread/store.ts';
import { Session } from './session.ts';
import type { Tree } from './tree.ts';

/** Gives `work` a root session that the host's signal can halt. */
export async function withSession<T>(
  config: Config,
  tree: Tree,
  locate: () => Promise<ThreadInfo>,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const { model = config.model, signal } = tree.options;
  const models = await Promise.all([model, ...(config.fallbackModels ?? [])].map(resolveModel));
  const { id: threadId, metadata } = await locate();
  const session = new Session({ threadId, metadata, config, tree, models });
  const abort = (): void => session.halt({ status: 'aborted' }, signal?.reason);
  if (signal?.aborted) abort();
  signal?.addEventListener('abort', abort);
  try {
    return await work(session);
  } finally {
    signal?.removeEventListener('abort', abort);
  }
}

/** Compacts a thread between runs. */
export async function compactNow(session: Session): Promise<void> {
  const { journal, state } = session;
  try {
    await journal.open(false);
    session.checkpoint();
    if (!state.epoch) return;
    const halted = new Promise((_, reject) => session.onHalt.add(reject));
    await Promise.race([halted, compact(session, project(state, emptyProjection(state, state.epoch)), true)]);
  } finally {
    await session.close();
  }
}

import { messageOf } from '../errors.ts';
import type { Session } from '../loop/session.ts';
import { answerEntry } from '../thread/answer.ts';
import type { Pending } from '../thread/entry.ts';
import { unanswered } from '../thread/state.ts';

/** Tells the host of each pending, once in a run. True while `onPending` is deciding one of this thread's. */
export function askAboutPendings(session: Session): boolean {
  const { announced, options } = session.tree;
  // With no `onPending`, a child's pending is announced by the root, once `answer` there can find it.
  if (session.parent && !options.onPending) return false;
  let asking = false;
  for (const stored of unanswered(session.state)) {
    if (!announced.has(stored.id)) {
      announced.set(stored.id, options.onPending !== undefined);
      const shown = (): Pending => ({ ...structuredClone(stored), path: [...session.path, ...stored.path] });
      session.emit({ type: 'pending', pending: shown() });
      if (options.onPending) ask(session, stored, shown()).catch((error) => session.halt({ status: 'failed', error }));
    }
    asking ||= announced.get(stored.id) === true;
  }
  return asking;
}

async function ask(session: Session, stored: Pending, shown: Pending): Promise<void> {
  const { tree, state, lineage } = session;
  let entry: ReturnType<typeof answerEntry> | undefined;
  try {
    const answer = await tree.options.onPending?.(shown);
    entry = answer ? answerEntry(stored, answer) : undefined;
  } catch (error) {
    session.warn(`onPending failed, so the call to ${stored.toolName} is denied: ${messageOf(error)}`);
    entry = answerEntry(stored, { approved: false, reason: 'the approval could not be obtained' });
  }
  const given = entry;
  const open = (): boolean => state.status === 'running' && unanswered(state).includes(stored);
  if (given && open() && (await session.commit(() => (open() ? [given] : [])))) {
    // A grant is for the whole thread, and so for children that come later.
    if (given.grant && session.parent) await lineage[0]?.commit([given]);
    tree.news++;
  }
  tree.announced.set(stored.id, false);
  tree.ring();
}

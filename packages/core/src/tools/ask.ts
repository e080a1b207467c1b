import { messageOf } from '../errors.ts';
import { sameJson } from '../json.ts';
import type { Session } from '../loop/session.ts';
import { answerEntry, isAnswerable } from '../thread/answer.ts';
import type { EntryBody, Pending } from '../thread/entry.ts';
import { unanswered } from '../thread/state.ts';

/**
 * Pendings are announced and answered at the root, whichever thread they are in. This moves a session's up, and their
 * answers down. True while `onPending` may still answer one.
 */
export async function exchangePendings(session: Session): Promise<boolean> {
  const { tree, root, state } = session;
  if (session === root) announce(root);
  else {
    if (await session.commit(() => answersFromRoot(session))) tree.hear();
    if (await root.commit(() => surfaced(session))) tree.ring();
  }
  if (!tree.options.onPending || tree.paused) return false;
  return unanswered(state).some(({ id }) => tree.announced.get(id) !== 'done');
}

export function answersFromRoot({ root, state }: Session): EntryBody[] {
  return unanswered(state).flatMap(({ id: pendingId }) => {
    const answer = root.state.waits.get(pendingId)?.answer;
    return answer ? [{ type: 'answer', pendingId, answer }] : [];
  });
}

/** What a session and its descendants wait for, as its parent sees it. */
export function pendingsBelow(session: Session): Pending[] {
  const all = [...unanswered(session.state), ...[...session.children.keys()].flatMap(pendingsBelow)];
  return all.map((pending) => ({ ...pending, path: [...session.path.slice(-1), ...pending.path] }));
}

/** The entry that makes the root's call show what its descendants now wait for. */
function surfaced({ root, lineage }: Session): EntryBody[] {
  const callId = lineage[1]?.parent?.callId as string;
  const isOpen = ({ id }: Pending): boolean => !root.state.waits.get(id)?.answer;
  const ids = (list: Pending[] = []): string[] => list.filter(isOpen).map(({ id }) => id);
  const pending = root.childrenOf(callId).flatMap(pendingsBelow).filter(isOpen);
  const shown = root.state.calls.get(callId)?.waits.map((wait) => wait.pending);
  return sameJson(ids(pending), ids(shown)) ? [] : [{ type: 'call-wait', callId, pending }];
}

function announce(root: Session): void {
  const { announced, options } = root.tree;
  for (const pending of unanswered(root.state)) {
    if (announced.has(pending.id)) continue;
    announced.set(pending.id, 'asking');
    root.emit({ type: 'pending', pending: structuredClone(pending) });
    if (options.onPending) ask(root, pending).catch((error) => root.halt({ status: 'failed', error }));
  }
}

async function ask(root: Session, pending: Pending): Promise<void> {
  const { tree, state } = root;
  const entries: EntryBody[] = [];
  try {
    const answer = await tree.options.onPending?.(structuredClone(pending));
    if (answer) entries.push(answerEntry(pending, answer));
  } catch (error) {
    root.warn(`onPending failed, so the call to ${pending.toolName} is denied: ${messageOf(error)}`);
    entries.push(answerEntry(pending, { approved: false, reason: 'the approval could not be obtained' }));
  }
  const open = (): boolean => state.status === 'running' && isAnswerable(state, pending.id);
  if (open() && (await root.commit(() => (open() ? entries : [])))) tree.hear();
  tree.announced.set(pending.id, 'done');
  tree.ring();
}

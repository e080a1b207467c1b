import { sameJson } from '../base/json.ts';
import type { EntryBody, Pending } from '../contracts/entry.ts';
import { unanswered } from '../log/state.ts';
import { childrenOf, type Member } from './family.ts';

// Pendings are announced and answered at the root, whichever thread they are in.

/** The entries that bring the root's answers down to a child. */
export function answersFromRoot({ lineage, state }: Member): EntryBody[] {
  return unanswered(state).flatMap(({ id: pendingId }) => {
    const answer = lineage[0]?.state.waits.get(pendingId)?.answer;
    return answer ? [{ type: 'answer', pendingId, answer }] : [];
  });
}

/** What a child and its descendants wait for, as its parent sees it. */
export function pendingsBelow({ state, children, parent }: Member): Pending[] {
  const all = [...unanswered(state), ...[...children.keys()].flatMap(pendingsBelow)];
  return all.map((pending) => ({ ...pending, path: [parent?.name ?? '', ...pending.path] }));
}

/** The entry that makes the root's call show what this child and its relatives now wait for. */
export function surfaced({ lineage }: Member): EntryBody[] {
  const root = lineage[0] as Member;
  const callId = lineage[1]?.parent?.callId as string;
  const isOpen = ({ id }: Pending): boolean => !root.state.waits.get(id)?.answer;
  const ids = (list: Pending[] = []): string[] => list.filter(isOpen).map(({ id }) => id);
  const pending = childrenOf(root, callId).flatMap(pendingsBelow).filter(isOpen);
  const shown = root.state.calls.get(callId)?.waits.map((wait) => wait.pending);
  return sameJson(ids(pending), ids(shown)) ? [] : [{ type: 'call-wait', callId, pending }];
}

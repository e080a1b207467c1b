import { messageOf } from '../base/errors.ts';
import { answerEntry, isAnswerable, misfit } from '../calls/answer.ts';
import { answersFromRoot, surfaced } from '../children/pendings.ts';
import type { EntryBody, StoredPending } from '../contracts/entry.ts';
import { shownPending, unanswered } from '../log/state.ts';
import type { ThreadRun } from './thread-run.ts';

/** Moves a child's pendings up to the root and their answers down, and announces the root's. True while `onPending` may still answer one. */
export async function exchangePendings(run: ThreadRun): Promise<boolean> {
  const { tree, root, state } = run;
  if (run === root) announcePendings(root);
  else {
    if (await run.commit(() => answersFromRoot(run))) tree.markInboxChanged();
    if (await root.commit(() => surfaced(run))) tree.wakeWaiters();
  }
  if (!tree.setup.options.onPending || tree.paused) return false;
  return unanswered(state).some(({ id }) => tree.announced.get(id) !== 'done');
}

function announcePendings(root: ThreadRun): void {
  const { announced, setup } = root.tree;
  for (const pending of unanswered(root.state)) {
    if (announced.has(pending.id)) continue;
    announced.set(pending.id, 'asking');
    root.reporter.emit({ type: 'pending', pending: shownPending(pending) });
    if (setup.options.onPending) ask(root, pending).catch((error) => root.halt.trigger({ status: 'failed', error }));
  }
}

async function ask(root: ThreadRun, pending: StoredPending): Promise<void> {
  const { tree, state } = root;
  const entries: EntryBody[] = [];
  try {
    const answer = await tree.setup.options.onPending?.(shownPending(pending));
    const entry = answer && answerEntry(pending, answer);
    const problem = entry && (await misfit(pending, entry.answer, root.config));
    if (problem) root.reporter.warn(`The call goes on waiting. ${problem}`);
    else if (entry) entries.push(entry);
  } catch (error) {
    // A suspended call has begun its work, and waits for something else than this function.
    const outcome = pending.suspended ? 'goes on waiting' : 'is denied';
    root.reporter.warn(`onPending failed, so the call to ${pending.toolName} ${outcome}: ${messageOf(error)}`);
    if (!pending.suspended)
      entries.push(answerEntry(pending, { approved: false, reason: 'the approval could not be obtained' }));
  }
  const open = (): boolean => state.status === 'running' && isAnswerable(state, pending.id);
  if (open() && (await root.commit(() => (open() ? entries : [])))) tree.markInboxChanged();
  tree.announced.set(pending.id, 'done');
  tree.wakeWaiters();
}

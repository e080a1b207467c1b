import { BridleError } from '../base/errors.ts';
import type { RunStatus } from '../contracts/entry.ts';
import type { LogCache } from '../log/cache.ts';
import { openCalls } from '../log/state.ts';
import { endChildren } from './left-children.ts';
import { withJournal } from './root.ts';

/** Takes back a task and all that came after it. Any children that it left waiting are ended. */
export function rewindThread(
  cache: LogCache,
  threadId: string,
  { task, position }: { task?: string; position?: number },
): Promise<void> {
  return withJournal(cache, threadId, async (journal) => {
    const { state } = journal;
    const index = task === undefined ? state.tasks.length - 1 : state.tasks.findIndex(({ id }) => id === task);
    const first = state.tasks[index];
    const checkPosition = (): void => {
      if (position === undefined || position === state.position) return;
      throw new BridleError('thread-busy', `Thread ${threadId} has changed since position ${position}.`, { threadId });
    };
    checkPosition();
    if (!first) {
      const message = `Thread ${threadId} has no task${task === undefined ? '' : ` "${task}"`} to rewind. inspect() lists its tasks.`;
      throw new BridleError('invalid-input', message, { threadId });
    }
    const open = openCalls(state);
    await journal.commit(() => {
      checkPosition();
      return [
        { type: 'rewind', task: first.id, status: (state.tasks[index - 1]?.status as RunStatus | undefined) ?? 'idle' },
      ];
    });
    for (const call of open) await endChildren(cache, journal, call);
  });
}

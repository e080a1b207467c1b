import type { Entry, FileChange } from '@bridle/core';

const LISTED_FILES = 60;

/** What each of the thread's tasks has changed, oldest first. */
export type Touched = readonly { task: string; changes: readonly FileChange[] }[];

export function reduceTouched(touched: Touched, entry: Entry): Touched {
  if (entry.type === 'task') return [...touched, { task: entry.id, changes: [] }];
  const last = touched.at(-1);
  if (entry.type === 'changes' && last) return touched.with(-1, { task: last.task, changes: entry.changes });
  if (entry.type !== 'rewind') return touched;
  const index = touched.findIndex(({ task }) => task === entry.task);
  return index < 0 ? touched : touched.slice(0, index);
}

/** The list that goes beside a summary, so that it does not depend on what the summariser kept. */
export function describeTouched(touched: Touched): string | undefined {
  const changes = [...netChanges(touched)].reverse();
  const lines = changes.slice(0, LISTED_FILES).map(([path, kind]) => `- ${kind} ${JSON.stringify(path)}`);
  if (changes.length > LISTED_FILES) lines.push(`- and ${changes.length - LISTED_FILES} more`);
  return lines.length > 0 ? `Files changed in this conversation:\n${lines.join('\n')}` : undefined;
}

/** Each file against how the thread found it. Those of the latest task come last. */
function netChanges(touched: Touched): Map<string, FileChange['kind']> {
  const net = new Map<string, FileChange['kind']>();
  for (const { path, kind } of touched.flatMap(({ changes }) => changes.toReversed())) {
    const before = net.get(path);
    net.delete(path);
    if (before !== 'added') net.set(path, before && kind === 'added' ? 'modified' : kind);
    else if (kind !== 'deleted') net.set(path, 'added');
  }
  return net;
}

import { BridleError } from '../base/errors.ts';
import { sameJson, toJson } from '../base/json.ts';
import type { Entry, EntryBody, FileChange } from '../contracts/entry.ts';

// A task's list of changed files is reported whole each time, which would make the log grow with its square. So a long
// list is stored as its difference from the one before, in a `plugin` entry, which format 1 skips.

const PLUGIN = 'bridle/changes';
const LONGEST_WHOLE = 16;

/** The latest list. `from` is the position of the last one that was stored whole. */
export interface ChangeList {
  list: FileChange[];
  from: number;
  whole: boolean;
}

/** A piece is a new item, or the start and length of a stretch of the list before. */
type Difference = { from: number; pieces: (FileChange | [start: number, length: number])[] };

/** A batch as it is stored. A task that stops has its list stored whole, for readers of format 1. */
export function packChanges(
  bodies: EntryBody[],
  before: ChangeList | undefined,
  current: FileChange[] | undefined,
): EntryBody[] {
  if (!before || before.list.length <= LONGEST_WHOLE) return bodies;
  const index = bodies.findIndex((body) => body.type === 'changes');
  const [body, last] = [bodies[index], bodies.at(-1)];
  if (last?.type === 'run-end' && last.status !== 'waiting') {
    const missing = !body && !before.whole && current === before.list && bodies[0]?.type !== 'run-start';
    return missing ? [{ type: 'changes', changes: current }, ...bodies] : bodies;
  }
  if (body?.type !== 'changes') return bodies;
  const places = new Map(before.list.map((change, place) => [change.path, place]));
  const pieces: Difference['pieces'] = [];
  for (const change of body.changes) {
    const [place = -1, piece] = [places.get(change.path), pieces.at(-1)];
    if (!sameJson(before.list[place], change)) pieces.push(change);
    else if (Array.isArray(piece) && piece[0] + piece[1] === place) piece[1]++;
    else pieces.push([place, 1]);
  }
  return bodies.with(index, { type: 'plugin', plugin: PLUGIN, data: toJson({ from: before.from, pieces }) });
}

/** For a stored difference, the position of the whole list that it builds on. */
export function baseOf(entry: Entry): number | undefined {
  return entry.type === 'plugin' && entry.plugin === PLUGIN ? (Object(entry.data) as Difference).from : undefined;
}

/** The entry as it reads. It brings `holder.changes` up to date. */
export function unpackChanges(entry: Entry, holder: { changes?: ChangeList }): Entry {
  if (entry.type === 'changes') holder.changes = { list: entry.changes, from: entry.seq, whole: true };
  if (entry.type !== 'plugin' || entry.plugin !== PLUGIN) return entry;
  const { from, pieces } = Object(entry.data) as Difference;
  const before = holder.changes?.list;
  if (!Array.isArray(before) || !Array.isArray(pieces))
    throw new BridleError('store-damaged', `Entry ${entry.seq} builds on a list of changes that is not in the log.`);
  const list = pieces.flatMap((piece) => (Array.isArray(piece) ? before.slice(piece[0], piece[0] + piece[1]) : piece));
  holder.changes = { list, from, whole: false };
  return { type: 'changes', changes: list, v: entry.v, at: entry.at, seq: entry.seq };
}

import { constants } from 'node:fs';
import { chmod, open, readdir, rmdir, unlink } from 'node:fs/promises';
import { BridleError, type FileChange } from '@bridle/core';
import { isEnvFile } from '../boundary/sensitive.ts';
import { listed } from '../listed.ts';
import { type Checkpoint, foldersAbove, isStored, LINK_MODE, type Print, permissionsOf } from './checkpoint.ts';
import { Disk, stampOf } from './disk.ts';
import type { Version } from './progress.ts';
import type { Repository } from './repository.ts';
import type { IsHidden } from './take.ts';

const NAMES_SHOWN = 20;

/** What one task did. */
export interface Work {
  startedAt: number;
  checkpoint: Checkpoint;
  versions: readonly Version[];
}

/** One file's way back. */
interface Undo {
  /** The first task that changed the file. Its checkpoint has the version to put back. */
  work: Work;
  target: Print | null;
  /** The versions that can be replaced with nothing lost: the target, and those that the tasks made. */
  ours: Set<Print | null>;
  last: Print | null;
  /** A task built on someone else's edit, which would go with it. */
  shared?: boolean;
}

/** Puts back what these tasks changed, or throws having changed nothing. It returns what it did to each file. */
export async function restore(repository: Repository, isHidden: IsHidden, tasks: Work[]): Promise<FileChange[]> {
  const disk = new Disk(repository.root);
  const [removals, writes] = [new Map<string, Undo>(), new Map<string, Undo>()];
  const changes: FileChange[] = [];
  const edited: string[] = [];
  const undos = [...undosOf(tasks)].filter(([path]) => !isEnvFile(path));
  const present = await disk.files(undos.map(([path]) => path));
  for (const [path, undo] of undos.filter(([path]) => !isHidden(path)).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const stats = present.get(path);
    const now = !stats ? null : undo.ours.has(stampOf(stats)) ? stampOf(stats) : await disk.print(path, stats);
    if (now === undo.target) continue;
    const foreign = undo.shared || !undo.ours.has(now);
    // The tasks left this file as they found it. It is still theirs if an earlier restore put back a version in between.
    if (foreign && undo.last === undo.target) continue;
    if (foreign) edited.push(path);
    (undo.target ? writes : removals).set(path, undo);
    changes.push({ path, kind: !undo.target ? 'deleted' : now ? 'modified' : 'added' });
  }
  for (const path of writes.keys()) edited.push(...(await inTheWay(disk, path, removals)));
  if (edited.length > 0) {
    refuse(
      `Someone else has since changed ${listed(edited, NAMES_SHOWN)}. Undo that or move it away, then restore again.`,
    );
  }
  const moved = movedIntoView(disk, removals);
  if (moved.length > 0)
    refuse(`Removing ${listed(moved, NAMES_SHOWN)} may lose the only copy of an ignored file. Move that back first.`);
  addNamesakes(disk, removals, writes);
  const lost = [...writes].flatMap(([path, { target }]) => (target && isStored(target) ? [] : [path]));
  if (lost.length > 0)
    refuse(`The checkpoint has no copy of ${listed(lost, NAMES_SHOWN)}: too large, or not readable.`);

  await repository.withScratch(async (index) => {
    await repository.fill(
      [...writes].map(([path, { target }]) => [path, target as Print]),
      { index },
    );
    // This fails unless every file's content is there.
    await repository.git(['write-tree'], { index }).catch(() => refuse('The checkpoint is damaged.'));
    await remove(disk, removals);
    const missing = new Disk(disk.root);
    const made = [...writes].flatMap(([path, { work }]) =>
      foldersAbove(path).flatMap((folder) => (missing.folder(folder) ? [] : [[folder, work] as const])),
    );
    await repository.git(['checkout-index', '--all', '--force'], { index });
    await setPermissions(new Disk(disk.root), writes, new Map(made));
  });
  return changes;
}

function undosOf(tasks: readonly Work[]): Map<string, Undo> {
  const undos = new Map<string, Undo>();
  for (const work of tasks) {
    const previous = new Map<string, Print | null>();
    for (const [path, print, foreign] of work.versions) {
      const target = work.checkpoint.files.get(path) ?? null;
      const before = previous.has(path) ? (previous.get(path) as Print | null) : target;
      previous.set(path, print);
      if (foreign) continue;
      const undo = undos.get(path) ?? { work, target, ours: new Set([target]), last: print };
      undos.set(path, { ...undo, last: print, shared: undo.shared || !undo.ours.has(before) });
      undo.ours.add(print);
    }
  }
  return undos;
}

/** What writing a file would destroy or follow, and the restore does not remove. */
async function inTheWay(disk: Disk, path: string, removals: ReadonlyMap<string, Undo>): Promise<string[]> {
  const above = foldersAbove(path).find((folder) => !disk.folder(folder));
  if (above) return disk.stat(above) && !removals.has(above) ? [above] : [];
  const stats = disk.stat(path);
  if (!stats || stats.isFile() || stats.isSymbolicLink()) return [];
  if (!stats.isDirectory()) return [path];
  const inside = await readdir(`${disk.root}/${path}`, { recursive: true, withFileTypes: true });
  return inside
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => `${parentPath}/${name}`.slice(disk.root.length + 1))
    .filter((file) => !removals.has(file));
}

/** The added files that are older than their task and in no checkpoint, where something that was not stored has gone. */
function movedIntoView(disk: Disk, removals: ReadonlyMap<string, Undo>): string[] {
  return [...Map.groupBy(removals, ([, { work }]) => work)].flatMap(([{ checkpoint, startedAt }, files]) => {
    const unstored = [...checkpoint.files].flatMap(([path, print]) => (isStored(print) ? [] : [path]));
    if ([...checkpoint.ignored, ...unstored].every((path) => disk.stat(path))) return [];
    const stored = new Set<Print | null>(checkpoint.files.values());
    // A file system that keeps no time of birth gives 0.
    const isOld = (path: string): boolean => (disk.stat(path)?.birthtimeMs || startedAt) < startedAt;
    return files.flatMap(([path, { ours }]) =>
      isOld(path) && ![...ours].some((each) => stored.has(each)) ? [path] : [],
    );
  });
}

/** Where names ignore case, a file that was renamed from `a` to `A` looks added, and removing it would remove `a` too. */
function addNamesakes(disk: Disk, removals: ReadonlyMap<string, Undo>, writes: Map<string, Undo>): void {
  const fold = (path: string): string => path.normalize().toLowerCase();
  for (const [{ checkpoint }, files] of Map.groupBy(removals, ([, { work }]) => work)) {
    const removed = new Map(files.map((file) => [fold(file[0]), file]));
    for (const [path, target] of checkpoint.files) {
      const [other, undo] = removed.get(fold(path)) ?? [];
      if (other && undo && disk.stat(other)?.ino === disk.stat(path)?.ino) writes.set(path, { ...undo, target });
    }
  }
}

/** Removes the files, and then the folders that the tasks made for them, if these are empty. */
async function remove(disk: Disk, removals: ReadonlyMap<string, Undo>): Promise<void> {
  const folders = new Set<string>();
  for (const [path, { work }] of removals) {
    await unlink(`${disk.root}/${path}`);
    for (const folder of foldersAbove(path)) if (!work.checkpoint.folders.has(folder)) folders.add(folder);
  }
  for (const folder of [...folders].sort().reverse()) await rmdir(`${disk.root}/${folder}`).catch(() => {});
}

async function setPermissions(disk: Disk, writes: ReadonlyMap<string, Undo>, made: Map<string, Work>): Promise<void> {
  for (const [path, { target }] of writes) {
    if (!target || target.startsWith(LINK_MODE) || !disk.stat(path)) continue;
    const file = await open(`${disk.root}/${path}`, constants.O_RDONLY | constants.O_NOFOLLOW);
    await file.chmod(permissionsOf(target)).finally(() => file.close());
  }
  for (const [folder, { checkpoint }] of [...made].reverse()) {
    const permissions = checkpoint.folders.get(folder);
    if (permissions !== undefined && disk.folder(folder)) await chmod(`${disk.root}/${folder}`, permissions);
  }
}

function refuse(problem: string): never {
  throw new BridleError('invalid-input', `Nothing was restored. ${problem}`);
}

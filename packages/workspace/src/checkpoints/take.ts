import { accessSync, constants, type Stats } from 'node:fs';
import { cp, link, readdir, rename, rm } from 'node:fs/promises';
import { contains, isHidden } from '../boundary/paths.ts';
import { isEnvFile } from '../boundary/sensitive.ts';
import type { Site } from '../site.ts';
import { type Checkpoint, encode, foldersAbove, isAmong } from './checkpoint.ts';
import { Disk, MAX_FILE_BYTES, modeOf, stampOf } from './disk.ts';
import { outerExcludes } from './excludes.ts';
import { fields } from './git.ts';
import type { Options, Repository } from './repository.ts';
import { untrackedAmong } from './untracked.ts';

export const MAX_FILES = 250_000;
/** Past this, the largest files are left out. */
const MAX_CHECKPOINT_BYTES = 2 ** 30;
/** From this many new files on, git writes one pack, which is several times faster than a file for each. */
const PACKED_FILES = 100;

export type IsHidden = (path: string) => boolean;

/** Says of a path relative to the root whether it is private to the host. */
export function hiddenIn(site: Site): IsHidden {
  const inside = site.hidden.some((path) => contains(site.root, path) && path !== site.root);
  return (path) => inside && isHidden(site, `${site.root}/${path}`);
}

export interface Taken {
  checkpoint: Checkpoint;
  bytes: Uint8Array;
  /** The size of the files that had to be read. */
  addedBytes: number;
}

/** Records the root. Only the files that differ from the latest checkpoint are read. */
export async function take(repository: Repository, isHidden: IsHidden, signal: AbortSignal): Promise<Taken> {
  await repository.create();
  const excludes = await outerExcludes(repository.root);
  return repository.withScratch((index) =>
    repository.withScratch(async (excludesFile) => {
      await repository.write(excludesFile.slice(repository.folder.length), excludes);
      await duplicate(repository.path('index'), index).catch(() => {});
      const options = { index, excludes: excludesFile, signal };
      const { tree, addedBytes, ...parts } = await record(repository, isHidden, options).catch(async (error) => {
        // The latest index may be the cause, by naming content that is gone. The next checkpoint does without it.
        if (!signal.aborted) await rm(repository.path('index'), { force: true });
        throw error;
      });
      const { id, bytes } = await encode({ ...parts, excludes });
      await repository.write(`refs/checkpoints/${id}`, tree);
      await repository.write(`checkpoints/${id}`, bytes);
      await rename(excludesFile, repository.path('cache', `${id}.ignore`));
      await repository.withScratch(async (copy) => {
        await duplicate(index, copy);
        await rename(copy, repository.path('cache', id));
      });
      await rename(index, repository.path('index'));
      return { checkpoint: { id, ...parts, excludes }, bytes, addedBytes };
    }),
  );
}

/** An index keeps its time, by which git tells which files may have changed since without a new stamp. */
function duplicate(from: string, to: string): Promise<void> {
  return link(from, to).catch(() => cp(from, to, { preserveTimestamps: true }));
}

async function record(
  repository: Repository,
  isHidden: IsHidden,
  options: Options,
): Promise<Omit<Checkpoint, 'id' | 'excludes'> & { tree: string; addedBytes: number }> {
  const update = async (flags: string[], input: string[], settings?: string[]): Promise<unknown> =>
    input.length > 0 && repository.git(['update-index', ...flags, '-z', '--stdin'], { ...options, input, settings });
  const nowIgnored = await repository.git(['ls-files', '-z', '--cached', '--ignored', '--exclude-standard'], options);
  await update(['--force-remove'], fields(nowIgnored));

  const { clean, dirty, ignored } = await survey(repository, options);
  const listed = [...clean, ...dirty];
  for (const path of untrackedAmong(listed)) ignored.add(path);
  for (const path of listed.filter(isHidden)) ignored.add(foldersAbove(path).find(isHidden) ?? path);
  const tracked = listed.filter((path) => !isAmong(ignored, path));
  if (tracked.length > MAX_FILES) throw tooManyFiles(repository.root);

  const disk = new Disk(repository.root);
  const found = await disk.files(tracked);
  const stored = storable(repository.root, found, dirty);
  const fresh = [...dirty].filter((path) => stored.has(path));
  await update(
    ['--force-remove'],
    listed.filter((path) => !stored.has(path)),
  );
  await update(
    ['--add', '--remove', '--replace'],
    fresh,
    fresh.length < PACKED_FILES ? [] : ['core.bigFileThreshold=1'],
  );
  // Without this, a file that was only touched would be read again at every scan.
  await repository.git(['update-index', '-q', '--refresh', '--force-write-index'], options);

  const entries = fields(await repository.git(['ls-files', '-z', '--stage'], options));
  const ids = new Map(entries.map((line) => [line.slice(line.indexOf('\t') + 1), line.split(' ', 2)[1]]));
  const files = new Map<string, string>();
  const folders = new Map<string, number>();
  for (const [path, stats] of found) {
    files.set(path, ids.has(path) ? `${modeOf(stats)} ${ids.get(path)}` : stampOf(stats));
    for (const folder of foldersAbove(path)) folders.set(folder, (disk.folder(folder)?.mode ?? 0o755) & 0o7777);
  }
  // Git names only the outermost of the folders that hold no file of the index.
  const bare = await repository.git(['ls-files', '-z', '--others', '--directory', '--exclude-standard'], options);
  const queue = fields(bare).flatMap((path) => (path.endsWith('/') ? [path.slice(0, -1)] : []));
  for (const folder of queue) {
    const stats = disk.folder(folder);
    if (!stats || isAmong(ignored, folder) || isHidden(folder)) continue;
    folders.set(folder, stats.mode & 0o7777);
    const entries = await readdir(`${disk.root}/${folder}`, { withFileTypes: true }).catch(() => []);
    for (const entry of entries)
      if (entry.isDirectory() && entry.name !== '.git') queue.push(`${folder}/${entry.name}`);
  }
  const addedBytes = fresh.reduce((sum, path) => sum + (found.get(path)?.size ?? 0), 0);
  return { files, folders, ignored, addedBytes, tree: await repository.git(['write-tree'], options) };
}

/** Sorts everything under `base` by how it compares with the index. */
async function survey(
  repository: Repository,
  options: Options,
  base: string = '',
  found = { clean: new Set<string>(), dirty: new Set<string>(), ignored: new Set<string>() },
): Promise<{ clean: Set<string>; dirty: Set<string>; ignored: Set<string> }> {
  const args = ['status', '--porcelain', '-z', '--untracked-files=all', '--ignored=matching', '--no-renames'];
  const nested = base ? { cwd: `${repository.root}/${base}`, index: repository.path('cache', 'none') } : {};
  for (const line of fields(await repository.git(args, { ...options, ...nested }))) {
    const [status, path] = [line.slice(0, 2), base + line.slice(3)];
    if (status === '!!') found.ignored.add(path.replace(/\/$/, ''));
    // Git does not enter a repository inside the root until the index has a file of it.
    else if (path.endsWith('/')) await survey(repository, options, path, found);
    else found[status === 'A ' ? 'clean' : 'dirty'].add(path);
  }
  return found;
}

function storable(root: string, files: Map<string, Stats>, unread: Set<string>): Set<string> {
  const stored = new Set<string>();
  let total = 0;
  for (const [path, stats] of [...files].sort(([, a], [, b]) => a.size - b.size)) {
    if (isEnvFile(path) || (unread.has(path) && stats.isFile() && !isReadable(`${root}/${path}`))) continue;
    total += stats.size;
    if (stats.size > MAX_FILE_BYTES || total > MAX_CHECKPOINT_BYTES) break;
    stored.add(path);
  }
  return stored;
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

export function tooManyFiles(root: string): Error {
  return new Error(`${root} has more than ${MAX_FILES} files. Choose a smaller root, or add to .gitignore.`);
}

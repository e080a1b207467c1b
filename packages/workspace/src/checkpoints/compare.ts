import { isEnvFile } from '../boundary/sensitive.ts';
import { type Checkpoint, isAmong, isStored, type Print } from './checkpoint.ts';
import { Disk, modeOf, stampOf } from './disk.ts';
import { fields } from './git.ts';
import type { Repository } from './repository.ts';
import { type IsHidden, MAX_FILES, tooManyFiles } from './take.ts';
import { untrackedAmong } from './untracked.ts';

/** A file as it is now. Both members are absent if there is none. */
export interface Found {
  print?: Print;
  changedAt?: number;
}

/** A root, with what lists the files there that may differ from a checkpoint. */
export interface Tree {
  root: string;
  isHidden: IsHidden;
  suspects(checkpoint: Checkpoint, signal?: AbortSignal): Promise<string[]>;
}

export interface Scope {
  /** Files that differed before. They are read even if they are no longer listed: a new line in .gitignore hides nothing. */
  known: { has(path: string): boolean; keys(): Iterable<string> };
  /** Reads these files alone. */
  only?: readonly string[];
  /** Also finds a change of permissions that git does not see, which takes a second pass over every file. */
  thorough?: boolean;
  signal?: AbortSignal;
}

const unstored = new WeakMap<Checkpoint, string[]>();

/** A step pays for this one git process, and for reading the files that it names. */
export function treeIn(repository: Repository, isHidden: IsHidden): Tree {
  return {
    root: repository.root,
    isHidden,
    async suspects(checkpoint, signal): Promise<string[]> {
      const options = await repository.against(checkpoint, signal);
      const args = ['ls-files', '-z', '--modified', '--others', '--exclude-standard'];
      const listed = fields(await repository.git(args, options));
      // Git says nothing of a repository that has taken the place of a file.
      const disk = new Disk(repository.root);
      const replaced = listed.filter((path) => checkpoint.files.has(path) && disk.stat(`${path}/.git`));
      const paths = [...listed, ...replaced.map((path) => `${path}/`)];
      const wanted = paths.filter((path) => !isAmong(checkpoint.ignored, path));
      return repository.enterNested(wanted, options);
    },
  };
}

/** The present state of every tracked file that may differ from the checkpoint. */
export async function compare(tree: Tree, checkpoint: Checkpoint, scope: Scope): Promise<Map<string, Found>> {
  const { files } = checkpoint;
  const disk = new Disk(tree.root);
  const paths = await candidates(tree, checkpoint, scope, disk);
  const present = await disk.files(paths);
  const found = new Map<string, Found>();
  for (const path of paths) {
    scope.signal?.throwIfAborted();
    const stats = present.get(path);
    const was = files.get(path);
    const unread = isEnvFile(path) || (was !== undefined && !isStored(was));
    const print = stats && (unread ? stampOf(stats) : await disk.print(path, stats));
    found.set(path, { print, changedAt: stats?.ctimeMs });
  }
  return found;
}

async function candidates(tree: Tree, checkpoint: Checkpoint, scope: Scope, disk: Disk): Promise<string[]> {
  const { files, folders, ignored } = checkpoint;
  const { known, only, thorough, signal } = scope;
  const isTracked = (path: string): boolean => files.has(path) || known.has(path);
  if (only?.every(isTracked)) return [...only];

  const listed = await tree.suspects(checkpoint, signal);
  const untracked = untrackedAmong(listed, folders);
  const paths = new Set(listed.filter((path) => files.has(path) || !isAmong(ignored, path)));
  for (const path of known.keys()) paths.add(path);
  // A folder is often recognised as generated only after its first files were seen. Those stay tracked.
  for (const path of paths) if (isAmong(untracked, path) && !known.has(path)) paths.delete(path);
  if (only) return only.filter((path) => (paths.has(path) || isTracked(path)) && !tree.isHidden(path));
  if (paths.size > MAX_FILES) throw tooManyFiles(tree.root);

  if (!unstored.has(checkpoint)) {
    unstored.set(
      checkpoint,
      [...files].flatMap(([path, print]) => (isStored(print) ? [] : [path])),
    );
  }
  for (const path of unstored.get(checkpoint) ?? []) paths.add(path);
  // Git looks through a link that has taken a folder's place.
  if (thorough || listed.some((path) => folders.has(path))) {
    const present = await disk.files(files.keys());
    for (const [path, print] of files) {
      const stats = present.get(path);
      if (!stats || !print.startsWith(`${modeOf(stats)} `)) paths.add(path);
    }
  }
  return [...paths].filter((path) => !tree.isHidden(path));
}

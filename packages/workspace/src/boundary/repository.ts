import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { entriesOf, isShut, statOf } from './scan.ts';

const MAX_POINTER_BYTES = 4096;

/** A git repository on this machine. Git is not run to find it, because a command may have configured it. */
export interface Repository {
  /** The top of the working tree. */
  top: string;
  /** The folder with this working tree's HEAD and index. */
  own: string;
  /** The folder with the objects, config and hooks. In a linked worktree it belongs to the main one. */
  common: string;
}

/** The repository that a real folder is in. */
export function repositoryOf(folder: string): Repository | undefined {
  for (let top = folder; ; top = dirname(top)) {
    const entry = join(top, '.git');
    const stats = statOf(entry);
    if (stats?.isDirectory()) return { top, own: entry, common: entry };
    if (stats) return linked(top, entry);
    if (top === '/') return undefined;
  }
}

/** A command can write a `.git` file that points anywhere, so it counts only if git's folder points back. */
function linked(top: string, entry: string): Repository | undefined {
  const own = follow(entry, /^gitdir: (.*)/);
  if (!own) return undefined;
  if (follow(join(own, 'config'), /^\s*worktree = (.*)/m, 1_000_000) === top) return { top, own, common: own };
  const common = follow(join(own, 'commondir'), /(.*)/);
  const isWorktree = follow(join(own, 'gitdir'), /(.*)/) === entry && common === dirname(dirname(own));
  return common && isWorktree ? { top, own, common } : undefined;
}

function follow(file: string, pattern: RegExp, maxBytes = MAX_POINTER_BYTES): string | undefined {
  const stats = statOf(file);
  if (!stats?.isFile() || stats.size > maxBytes) return undefined;
  try {
    const named = pattern.exec(readFileSync(file, 'utf8'))?.[1]?.trim();
    return named ? realpathSync(resolve(dirname(file), named)) : undefined;
  } catch {
    return undefined;
  }
}

export function isGitFolder(folder: string): boolean {
  return Boolean(statOf(join(folder, 'HEAD')) && statOf(join(folder, 'objects')));
}

/** One of git's folders, and those that it keeps for its worktrees and submodules. One that is shut counts as one. */
export function gitFolders(folder: string): string[] {
  const below = (parent: string): string[] =>
    entriesOf(parent)
      .filter((entry) => entry.isDirectory())
      .map((entry) => join(parent, entry.name))
      // A submodule's name may have slashes.
      .flatMap((path) => (statOf(join(path, 'HEAD')) || isShut(statOf(path)) ? gitFolders(path) : below(path)));
  const holders = ['worktrees', 'modules'].map((name) => join(folder, name));
  return [
    folder,
    ...holders
      .filter((path) => statOf(path)?.isDirectory())
      .flatMap((path) => (isShut(statOf(path)) ? path : below(path))),
  ];
}

import { mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { localMachine } from '../machine/local.ts';
import { gitSetting } from './git-settings.ts';
import { contains } from './paths.ts';
import { gitFolders, isGitFolder, repositoryOf } from './repository.ts';
import { entriesOf, isShut, scan, statOf } from './scan.ts';
import { isEnvFile, startUpPaths, userConfiguration } from './sensitive.ts';

/** How many levels below a root are searched for nested repositories, configuration and `.env` files. */
const SEARCH_DEPTH = 6;

/** Guarded in each root even while they do not exist. */
const ALWAYS_GUARDED = ['.bridle', '.mcp.json'];

/** What a command may not touch inside the folders that it can write. Every path is real. */
export interface Guards {
  /** Configuration, hooks included. */
  readOnly: string[];
  /** The folders that git runs hooks from, whether or not they exist. */
  hooks: string[];
  /** What no mount can hold, because it is absent or a link. */
  watched: string[];
  envFiles: string[];
  /** Folders that could not be searched. */
  shut: string[];
}

/** The guards of the roots, and of the folders that one command may write beside them. */
export async function findGuards(
  roots: readonly string[],
  granted: readonly string[] = [],
  depth = SEARCH_DEPTH,
): Promise<Guards> {
  const tops = [...roots, ...granted];
  const guards: Guards = { readOnly: [], hooks: [], watched: [], envFiles: [], shut: [] };
  const envFiles = entriesOf(process.cwd())
    .filter((entry) => isEnvFile(entry.name))
    .map((entry) => join(process.cwd(), entry.name));
  const guard = (path: string, { ifAbsent = false } = {}): void => {
    const stats = statOf(path);
    if (stats ? stats.isSymbolicLink() : ifAbsent) guards.watched.push(path);
    if (stats) guards.readOnly.push(...real(path));
  };
  const guardHooks = (folder: string, options?: { ifAbsent: boolean }): void => {
    guards.hooks.push(folder, ...real(folder));
    guard(folder, options);
  };

  for (const top of tops) {
    const found = isGitFolder(top) ? undefined : await scan(top, depth);
    envFiles.push(...(found?.envFiles ?? []));
    guards.shut.push(...(found?.shut ?? []));
    for (const path of found?.configuration ?? []) guard(path);
    for (const entry of found?.gitEntries ?? [top]) {
      // A worktree's or submodule's `.git` is a file that says where its configuration is.
      if (!statOf(entry)?.isDirectory()) guard(entry);
      else {
        for (const folder of gitFolders(entry)) {
          if (isShut(statOf(folder))) guards.shut.push(folder);
          guard(join(folder, 'config'));
          guard(join(folder, 'config.worktree'));
          // It would point git at other hooks and config.
          guard(join(folder, 'commondir'), { ifAbsent: true });
          if (statOf(join(folder, 'config'))) guardHooks(join(folder, 'hooks'), { ifAbsent: true });
        }
      }
    }
  }
  for (const root of roots) {
    for (const name of ALWAYS_GUARDED) guard(join(root, name), { ifAbsent: true });
    const repository = repositoryOf(root);
    const named = repository && (await gitSetting(localMachine, join(repository.common, 'config'), 'hooksPath'));
    const folder = named && resolve(repository.top, named.replace(/^~(?=\/)/, homedir));
    if (folder && !roots.includes(folder)) guardHooks(folder);
  }
  const isWritable = (path: string): boolean => tops.some((top) => contains(top, path) && top !== path);
  for (const path of [...startUpPaths(), ...userConfiguration()].filter(isWritable)) guard(path, { ifAbsent: true });
  return {
    readOnly: [...new Set(guards.readOnly)].filter(isWritable),
    hooks: [...new Set(guards.hooks)],
    shut: guards.shut,
    watched: [...new Set(guards.watched)].filter(isWritable),
    envFiles: [...new Set(envFiles.flatMap(real))].filter((path) => statOf(path)?.isFile()),
  };
}

/** Makes the hooks folders that repositories lack, so that a mount can guard them. */
export function withHooksMade(guards: Guards): Guards {
  const made = guards.watched.filter((path) => {
    if (!guards.hooks.includes(path) || real(dirname(path))[0] !== dirname(path)) return false;
    try {
      mkdirSync(path);
      return true;
    } catch {
      return false;
    }
  });
  return {
    ...guards,
    readOnly: [...guards.readOnly, ...made],
    watched: guards.watched.filter((path) => !made.includes(path)),
  };
}

/** Where a path leads, as a list that is empty if nothing is there. */
export function real(path: string): string[] {
  try {
    return [realpathSync.native(path)];
  } catch {
    return [];
  }
}

import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { ownPrograms } from '../machine/own-programs.ts';
import { gitSetting } from './git-settings.ts';
import { findGuards, type Guards, real } from './guards.ts';
import { type Boundary, contains, realPath, shown } from './paths.ts';
import { gitFolders, isGitFolder, repositoryOf } from './repository.ts';
import { statOf } from './scan.ts';
import {
  CONFIGURATION,
  isConfiguration,
  isEnvFile,
  startUpPaths,
  userConfiguration,
  userConfigurationFolders,
  userGitFiles,
} from './sensitive.ts';

const KERNEL_FOLDERS = ['/proc', '/sys', '/dev', '/run'];

/** What stands between a command and the paths that it names. */
export interface Limits extends Boundary {
  /** Folders that hold other threads' roots. */
  neighbours: readonly string[];
  /** The PATH that commands get. */
  searchPath: string;
}

/**
 * The real paths to grant for those that a command names, less the ones that it can write anyway. It throws, in words
 * for the model, if one is never granted.
 */
export async function checkPaths(limits: Limits, cwd: string, named: readonly string[]): Promise<string[]> {
  if (named.length === 0) return [];
  const { machine, roots, temp } = limits;
  const guards = await findGuards(roots);
  const granted = new Set<string>();
  for (const name of named) {
    if (name.includes('\0')) throw new Error('A path cannot contain a NUL character.');
    const expanded = name.replace(/^(~|\$HOME)(?=\/|$)/, homedir).replace(/^\$TMPDIR(?=\/|$)/, () => temp);
    const path = await realPath(machine, cwd, expanded);
    if (contains(temp, path) || roots.includes(path)) continue;
    const why = (await neverGranted(limits, guards, path)) ?? onlyByFile(limits, guards, path, name);
    if (why) throw new Error(`paths: ${shown(limits, path)} is never granted, because ${why}`);
    const isGuarded = [...guards.readOnly, ...guards.watched].some((guard) => contains(guard, path));
    if (isGuarded || !roots.some((root) => contains(root, path))) granted.add(name.endsWith('/') ? `${path}/` : path);
  }
  return [...granted];
}

/** Why a repository's own folder may not be opened to a git command, if there is a reason. Its hooks stay guarded. */
export async function gitFolderRefusal(limits: Limits, folder: string): Promise<string | undefined> {
  return describe(folder, await offLimits(limits, folder));
}

/** Why a path is off limits whoever approves, if it is. */
export async function neverGranted(limits: Limits, guards: Guards, path: string): Promise<string | undefined> {
  const stats = statOf(path);
  const inside = stats?.isDirectory() ? (await findGuards([], [path])).hooks : [];
  const above = ancestors(path).filter(isGitFolder).flatMap(gitFolders);
  const hooks = [
    ...guards.hooks,
    ...inside,
    ...above.map((folder) => join(folder, 'hooks')),
    ...(await namedHooks(limits, path)),
  ];
  const why = describe(path, [...(await offLimits(limits, path)), ["git's hooks", hooks]]);
  if (why) return why;
  if (isEnvFile(path) && !stats?.isDirectory()) return 'it may hold secrets. Name it in the command, which asks.';
  if (stats && !stats.isFile() && !stats.isDirectory()) return 'it is neither a file nor a folder.';
  return undefined;
}

/** The folders that the user's settings, and those of the repository that a path is in, name as `core.hooksPath`. */
async function namedHooks({ machine }: Limits, path: string): Promise<string[]> {
  const repository = repositoryOf(path);
  const files = [...userGitFiles().flatMap(real), ...(repository ? [join(repository.common, 'config')] : [])];
  const folders: string[] = [];
  for (const file of files) {
    const named = (await gitSetting(machine, file, 'hooksPath'))?.replace(/^~(?=\/)/, homedir);
    if (!named || !(repository || isAbsolute(named))) continue;
    const folder = resolve(repository?.top ?? '/', named);
    if (folder !== repository?.top) folders.push(await realPath(machine, '/', folder).catch(() => folder));
  }
  return folders;
}

async function offLimits(limits: Limits, path: string): Promise<[string, readonly string[]][]> {
  const { machine, roots, hidden, neighbours, searchPath } = limits;
  const reals = (paths: readonly string[]): Promise<string[]> =>
    Promise.all(paths.map((named) => realPath(machine, '/', named).catch(() => named)));
  // A root may lie in a hidden folder, and is open all the same.
  const closed = (folder: string): boolean => !roots.some((root) => contains(folder, root) && contains(root, path));
  const programs = [searchPath, process.env.PATH ?? ''].flatMap((list) => list.split(delimiter)).filter(isAbsolute);
  return [
    ['what is private to the host', hidden.filter(closed)],
    ["other threads' roots", neighbours.filter(closed)],
    ["the shell's start-up files", await reals(startUpPaths())],
    ['programs on PATH', [...(await reals(programs)), ...ownPrograms()].filter(closed)],
    ["the system's own files", KERNEL_FOLDERS.filter(closed)],
  ];
}

function describe(path: string, kinds: [string, readonly string[]][]): string | undefined {
  for (const [kind, paths] of kinds) {
    if (paths.some((other) => contains(other, path))) return `it is part of ${kind}. Tell the user what you need.`;
  }
  for (const [kind, paths] of kinds) {
    if (paths.some((other) => contains(path, other))) return `it holds ${kind}. Name a narrower path.`;
  }
  return undefined;
}

function onlyByFile({ roots }: Limits, guards: Guards, path: string, name: string): string | undefined {
  const stats = statOf(path);
  const guarded = [...guards.readOnly, ...guards.watched].some((guard) => contains(guard, path));
  const holdsUsers = withTargets(userConfiguration()).some((other) => contains(path, other));
  // A root may itself lie in such a folder, as a worktree under `.claude` does.
  const isOutside = !roots.some((root) => contains(root, path));
  const isNamed = isConfiguration(path.split('/').at(-1) ?? '') || (isOutside && isInConfiguration(path));
  if (!guarded && !holdsUsers && !isNamed) return undefined;
  const isKnownFolder =
    /\/\.(bridle|claude|husky|githooks)$/.test(path) ||
    userConfigurationFolders().some((other) => contains(path, other));
  const isFolder = stats ? stats.isDirectory() : name.endsWith('/') || isKnownFolder;
  return isFolder ? 'it is a folder of configuration. Name each file in it.' : undefined;
}

/** Whether a real path outside the roots is configuration, the user's or another project's, or lies in a folder of it. */
export function isInConfiguration(path: string): boolean {
  const isNamed = path
    .toLowerCase()
    .split('/')
    .some((name) => CONFIGURATION.includes(name));
  return isNamed || withTargets(userConfiguration()).some((other) => contains(other, path));
}

function withTargets(paths: readonly string[]): string[] {
  return paths.flatMap((path) => [path, ...real(path)]);
}

/** The folders above a path, nearest first. */
export function ancestors(path: string): string[] {
  return path === '/' ? [] : [dirname(path), ...ancestors(dirname(path))];
}

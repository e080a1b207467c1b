import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { readdir, unlink } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { NUL, records } from '../machine/records.ts';
import { withoutCommitted } from './committed.ts';
import { type Boundary, contains } from './paths.ts';
import { CONFIGURATION, isEnvFile } from './sensitive.ts';

/** How many levels below a root are searched for nested repositories, configuration and `.env` files. */
const SEARCH_DEPTH = 6;

/** Guarded in each root even while they do not exist. */
const ALWAYS = ['.bridle', '.mcp.json'];

/** What the runtime guards of its own accord, in the host's current directory. */
const RUNTIME_GUARDS = [
  ...['.gitconfig', '.gitmodules', '.bashrc', '.bash_profile', '.zshrc', '.zprofile', '.profile', '.ripgreprc'],
  ...['.vscode', '.idea', '.claude', '.mcp.json'],
];

/** What a command may not touch inside the roots. */
export interface Guards {
  readOnly: string[];
  envFiles: string[];
  /** Guarded paths with nothing there. On Linux each is an empty file or folder while commands run. */
  placeholders: string[];
  /** Absent files that would point git at other hooks and config. Git fails on a placeholder, so they go afterwards. */
  forbidden: string[];
}

export async function findGuards({ machine, roots }: Boundary): Promise<Guards> {
  const readOnly = new Set<string>();
  const host = await readdir(process.cwd(), { withFileTypes: true }).catch(() => []);
  const envFiles = host
    .filter((entry) => !entry.isDirectory() && isEnvFile(entry.name))
    .map((entry) => join(process.cwd(), entry.name));
  const wanted = ['.env', '.env.*', '.git', 'HEAD', ...CONFIGURATION.flatMap((name) => [name, `**/${name}/**`])];
  const args = [
    ...['--files', '--null', '--hidden', '--no-ignore', `--max-depth=${SEARCH_DEPTH}`],
    ...[...wanted, '!node_modules', '!**/.git/{objects,refs,logs}'].map((glob) => `--iglob=${glob}`),
  ];
  for (const root of roots) {
    // The second entry makes the placeholder a folder, so that reading below it finds nothing rather than failing.
    for (const name of [...ALWAYS, '.bridle/config']) readOnly.add(join(root, name));
    for (const { name, type } of await machine.entries(root)) {
      if (CONFIGURATION.includes(name)) readOnly.add(join(root, name));
      if (type === 'symlink' && isEnvFile(name)) envFiles.push(join(root, name));
    }
    for await (const { text } of records(machine.ripgrep?.(args, root) ?? [], NUL)) {
      const path = join(root, text);
      if (isEnvFile(path)) envFiles.push(path);
      for (const guarded of guardedBy(root, text)) readOnly.add(guarded);
    }
  }
  const placeholders = placeholderPaths(roots).filter((path) => !existsSync(path) || isPlaceholder(roots, path));
  const forbidden = [...readOnly]
    .filter((path) => basename(path) === 'hooks' && path.includes('/.git/'))
    .map((hooks) => join(dirname(hooks), 'commondir'))
    .filter((path) => !existsSync(path));
  return { readOnly: [...readOnly], envFiles: await withoutCommitted(envFiles), placeholders, forbidden };
}

/** Removes a forbidden file, and says whether there was one. */
export function removeMade(path: string): Promise<boolean> {
  return unlink(path).then(
    () => true,
    () => false,
  );
}

function guardedBy(root: string, file: string): string[] {
  const names = file.split('/');
  const at = names.findIndex((name) => CONFIGURATION.includes(name.toLowerCase()));
  if (at >= 0) return [join(root, ...names.slice(0, at + 1))];
  const path = join(root, file);
  // A worktree's or submodule's `.git` is a file that says where its configuration is.
  if (basename(path) === '.git') return [path];
  if (basename(path) !== 'HEAD' || !path.includes('/.git/')) return [];
  const folder = dirname(path);
  const present = ['config', 'config.worktree', 'commondir'].filter((name) => existsSync(join(folder, name)));
  return [...present, ...(present.includes('config') ? ['hooks'] : [])].map((name) => join(folder, name));
}

/** Whether a file on this machine only holds the place of a guarded path, and so is no part of the project. */
export function isPlaceholder(roots: readonly string[], path: string): boolean {
  const name = basename(path);
  if (!ALWAYS.includes(name) && !RUNTIME_GUARDS.includes(name)) return false;
  const stats = placeholderPaths(roots).includes(path) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  return stats?.isDirectory() ? readdirSync(path).length === 0 : stats?.size === 0;
}

function placeholderPaths(roots: readonly string[]): string[] {
  const host = process.cwd();
  return [
    ...roots.flatMap((root) => ALWAYS.map((name) => join(root, name))),
    ...(roots.some((root) => contains(root, host)) ? RUNTIME_GUARDS.map((name) => join(host, name)) : []),
  ];
}

/** Lines for git's ignore list. A masked file is a device inside the sandbox, and `git add -A` would stop at it. */
export function ignoreLines(root: string, { envFiles, placeholders }: Guards): string[] {
  const escaped = (path: string): string =>
    path.replace(/[\\*?[\]!# \n]/g, (sign) => (sign === '\n' ? '?' : `\\${sign}`));
  const names = [...envFiles.map((path) => basename(path)), ...placeholders.map((path) => `/${relative(root, path)}`)];
  return [...new Set(names.map(escaped))];
}

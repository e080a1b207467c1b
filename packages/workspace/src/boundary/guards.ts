import { existsSync } from 'node:fs';
import { readdir, unlink } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { NUL, records } from '../machine/records.ts';
import { repositoryOf, withoutCommitted } from './committed.ts';
import { type Boundary, movedHooks } from './paths.ts';
import { ALWAYS_GUARDED, findPlaceholders } from './placeholders.ts';
import { CONFIGURATION, isEnvFile } from './sensitive.ts';

/** How many levels below a root are searched for nested repositories, configuration and `.env` files. */
const SEARCH_DEPTH = 6;

/** What a command may not touch inside the roots. */
export interface Guards {
  readOnly: string[];
  envFiles: string[];
  placeholders: string[];
  /** Absent files that would point git at other hooks and config. Git fails on a placeholder, so they go afterwards. */
  forbidden: string[];
}

export async function findGuards(boundary: Boundary): Promise<Guards> {
  const { machine, roots } = boundary;
  const readOnly = new Set((await movedHooks(boundary)).filter((folder) => existsSync(folder)));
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
    for (const name of [...ALWAYS_GUARDED, '.bridle/config']) readOnly.add(join(root, name));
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
  const forbidden = [...readOnly]
    .filter((path) => basename(path) === 'hooks' && path.includes('/.git/'))
    .map((hooks) => join(dirname(hooks), 'commondir'))
    .filter((path) => !existsSync(path));
  return {
    readOnly: [...readOnly],
    envFiles: await withoutCommitted(envFiles),
    placeholders: findPlaceholders(roots),
    forbidden,
  };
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

/** Lines for git's ignore list. A masked file is a device inside the sandbox, and `git add -A` would stop at it. */
export function ignoreLines(root: string, { envFiles, placeholders }: Guards): string[] {
  const escaped = (path: string): string =>
    path.replace(/[\\*?[\]!# \n]/g, (sign) => (sign === '\n' ? '?' : `\\${sign}`));
  // Patterns start at the top of the repository, which is the root if the command is about to make one.
  const anchored = placeholders.flatMap((path) => [repositoryOf(path), root].map((top) => `/${relative(top, path)}`));
  const names = [...envFiles.map((path) => basename(path)), ...anchored];
  return [...new Set(names.map(escaped))];
}

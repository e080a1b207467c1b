import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import picomatch from 'picomatch';
import { gitProgram } from './git.ts';

const MAX_FILE_BYTES = 2 ** 20;

let usersFile: Promise<string> | undefined;

/**
 * The ignore patterns that the user's own git applies to the root from outside it, rewritten to start at the root: the
 * user's global list, the repository's `info/exclude`, and the .gitignore files between its top and the root.
 */
export async function outerExcludes(root: string): Promise<string> {
  const above = [root];
  for (let top = root; !existsSync(join(top, '.git')) && top !== '/'; above.unshift(top)) top = dirname(top);
  const [top = root] = above;
  usersFile ??= findUsersFile();
  const sources = [
    { file: await usersFile, from: root },
    { file: join(await gitFolderOf(top), 'info/exclude'), from: top },
    ...above.slice(0, -1).map((from) => ({ file: join(from, '.gitignore'), from })),
  ];
  const patterns: string[] = [];
  for (const { file, from } of sources) {
    const lines = (await textOf(file)).split(/\r?\n/).filter((line) => line.trim() && !line.startsWith('#'));
    // A list that ignores everything, as in a home folder's repository, is not about a project below it.
    if (from !== root && lines.includes('*')) continue;
    patterns.push(...lines.flatMap((line) => rebase(line, relative(from, root).split('/').filter(Boolean))));
  }
  return patterns.join('\n');
}

/** A pattern as it reads from the folder that `names` lead to. Nothing, if it cannot match there. */
function rebase(line: string, names: readonly string[]): string[] {
  const sign = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(sign.length);
  if (!pattern.trimEnd().slice(0, -1).includes('/')) return [line];
  const descend = ([first, ...rest]: string[], [name, ...deeper]: readonly string[]): string[] => {
    if (!first) return [];
    if (!name) return [`${sign}/${[first, ...rest].join('/')}`];
    if (first === '**') return [...descend([first, ...rest], deeper), ...descend(rest, [name, ...deeper])];
    return picomatch.isMatch(name, first, { dot: true }) ? descend(rest, deeper) : [];
  };
  return descend(pattern.replace(/^\//, '').split('/'), names);
}

/** A worktree's or a submodule's `.git` is a file that says where the folder is. */
async function gitFolderOf(top: string): Promise<string> {
  const own = resolve(top, /^gitdir: (.+)/.exec(await textOf(join(top, '.git')))?.[1] ?? '.git');
  return resolve(own, (await textOf(join(own, 'commondir'))).trim());
}

async function findUsersFile(): Promise<string> {
  const args = ['config', '--global', '--includes', '--path', 'core.excludesFile'];
  const named = await promisify(execFile)(gitProgram() ?? 'git', args, { cwd: '/' }).catch(() => undefined);
  return named?.stdout.trim() || join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/ignore');
}

async function textOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return '';
  return new TextDecoder().decode(await readFile(path).catch(() => undefined));
}

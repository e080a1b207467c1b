import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path/posix';
import type { Machine } from '../machine/machine.ts';
import { ownPrograms } from '../machine/own-programs.ts';
import { gitSetting } from './git-settings.ts';
import { isConfiguration } from './sensitive.ts';

const MAX_LINKS = 40;

/** Where one thread may go. Every path in it is absolute and real. */
export interface Boundary {
  readonly machine: Machine;
  readonly root: string;
  /** The root, then the extra roots. */
  readonly roots: readonly string[];
  /** Commands' TMPDIR, which the file tools reach too. */
  readonly temp: string;
  /** Unreadable, apart from what `roots` and `readable` name inside them. */
  readonly hidden: readonly string[];
  readonly readable: readonly string[];
  /** Whether commands see `temp` at `/tmp` too. */
  readonly ownTmp?: boolean;
}

export function contains(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** Where a path leads from a real folder, as the kernel would follow it, whether or not anything is there. */
export async function realPath(machine: Machine, from: string, path: string): Promise<string> {
  const inside = path.startsWith(`${from}/`);
  const names = (inside ? path.slice(from.length) : path).split('/');
  let current = isAbsolute(path) && !inside ? '/' : from;
  let links = 0;
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    if (name === '' || name === '.') continue;
    const next = join(current, name);
    const target = name === '..' ? undefined : (await machine.info(next))?.target;
    if (target === undefined) {
      current = next;
      continue;
    }
    if (++links > MAX_LINKS) throw new Error(`${path} is a loop of symbolic links.`);
    names.unshift(...target.split('/'));
    if (isAbsolute(target)) current = '/';
  }
  return current;
}

/** The real path for one that the model gave. It throws if that is outside the boundary. */
export async function locate(boundary: Boundary, path: string): Promise<string> {
  const { machine, root, roots, temp } = boundary;
  if (path.includes('\0')) throw new Error('A path cannot contain a NUL character.');
  if (path.startsWith('~/')) throw new Error(`~ is not expanded. Give a path inside ${root}.`);
  const real = await realPath(machine, root, await expandTemp(boundary, path));
  if (![...roots, temp].some((folder) => contains(folder, real))) {
    const link = real === resolve(root, path) ? '' : ` leads to ${real}, which`;
    throw new Error(`${path}${link} is outside the workspace. Stay inside ${roots.join(' or ')}.`);
  }
  if (isHidden(boundary, real)) throw new Error(`${path} is private to the host and cannot be used.`);
  return real;
}

/** `$TMPDIR/a` is in the temporary folder, and so is `/tmp/a` if a command made it. */
async function expandTemp({ machine, temp, ownTmp }: Boundary, path: string): Promise<string> {
  const name = ownTmp ? /^\/tmp\/([^/]+)/.exec(path)?.[1] : undefined;
  const isOwn = name && (await machine.info(join(temp, name))) && !(await machine.info(join('/tmp', name)));
  return path.replace(isOwn ? /^\/tmp/ : /^\$TMPDIR(?=\/|$)/, () => temp);
}

/** The most specific rule wins: a root inside a hidden folder is open, and a hidden folder inside a root is not. */
export function isHidden({ hidden, roots, readable, temp }: Boundary, real: string): boolean {
  return hidden.some(
    (folder) =>
      contains(folder, real) &&
      ![...roots, ...readable, temp].some((open) => contains(folder, open) && contains(open, real)),
  );
}

/** Whether writing to `path`, which leads to `real`, would change configuration, under its own name or through a link. */
export async function changesConfiguration(boundary: Boundary, path: string, real: string): Promise<boolean> {
  const { machine, root, roots } = boundary;
  const named = [resolve(root, path), real].some((candidate) =>
    roots.some((folder) => {
      const base = basename(folder) === '.git' ? dirname(folder) : folder;
      return contains(folder, candidate) && isConfiguration(relative(base, candidate));
    }),
  );
  if (named) return true;
  const targets = await Promise.all(
    ['.bridle', '.mcp.json', '.git/hooks', '.git/config'].map((name) => realPath(machine, root, name)),
  );
  // A search runs ripgrep outside the sandbox.
  const programs = ownPrograms().filter((program) => roots.some((folder) => contains(folder, program)));
  return [...targets, ...programs, ...(await movedHooks(boundary))].some((target) => contains(target, real));
}

/** The folders in the roots that their repositories name as `core.hooksPath`. */
export async function movedHooks({ machine, roots }: Boundary): Promise<string[]> {
  const folders: string[] = [];
  for (const root of roots) {
    const named = await gitSetting(machine, await realPath(machine, root, '.git/config'), 'hooksPath');
    if (named) folders.push(await realPath(machine, root, named));
  }
  return folders.filter((folder) => !roots.includes(folder) && roots.some((root) => contains(root, folder)));
}

/** A real path as the model and the user see it. */
export function shown({ root }: Boundary, real: string): string {
  return contains(root, real) ? relative(root, real) || '.' : real;
}

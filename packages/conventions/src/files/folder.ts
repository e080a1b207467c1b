import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { BridleError, type Metadata } from '@bridle/core';
import { causeOf, codeOf, type Warn } from './warnings.ts';

/** A path, or a function that gives each thread its own. */
export type Folder = string | ((thread: { metadata: Metadata }) => string);

/** One thing in a folder, with links followed. */
export interface Child {
  name: string;
  path: string;
  isFolder: boolean;
}

/** How many levels of subfolders a search enters, and how many folders in all. */
const MAX_DEPTH = 5;
const MAX_FOLDERS = 2000;

export const MARKDOWN = /\.(md|markdown|mdx|mdc)$/i;

export function resolveFolder(folder: Folder, metadata: Metadata, option: string): string {
  const path = typeof folder === 'function' ? folder({ metadata }) : folder;
  if (typeof path !== 'string' || path === '') {
    throw new BridleError('invalid-option', `${option} must be a path, or a function that returns one.`);
  }
  return resolve(path);
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** A relative path with forward slashes, as it is stored and shown. */
export function routeTo(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/');
}

/** The wanted children of a folder, sorted by name. A folder that does not exist has none. */
export async function childrenOf(
  folder: string,
  warn: Warn,
  wanted: (name: string) => boolean = (name) => !name.startsWith('.') && name !== 'node_modules',
): Promise<Child[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') warn(folder, `Skipped: ${causeOf(error)}`);
    return [];
  });
  const children: Child[] = [];
  for (const entry of entries.filter(({ name }) => wanted(name)).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
    if (target) children.push({ name: entry.name, path, isFolder: target.isDirectory() });
    else warn(path, 'Skipped: it is a link that leads nowhere.');
  }
  return children;
}

/** Visits `top` and its subfolders, each real folder once. `visit` returns whether to enter the folder's subfolders. */
export async function walk(
  top: string,
  warn: Warn,
  visit: (children: Child[]) => boolean | Promise<boolean>,
  wanted?: (name: string) => boolean,
): Promise<void> {
  const seen = new Set<string>();
  const queue = [{ folder: top, depth: 0 }];
  for (const { folder, depth } of queue) {
    const real = await realpath(folder).catch(() => folder);
    if (seen.has(real)) continue;
    if (seen.size === MAX_FOLDERS) return warn(top, `Only its first ${MAX_FOLDERS} folders were searched.`);
    seen.add(real);
    const children = await childrenOf(folder, warn, wanted);
    if (!(await visit(children))) continue;
    for (const { path } of children.filter((child) => child.isFolder)) {
      if (depth < MAX_DEPTH) queue.push({ folder: path, depth: depth + 1 });
      else warn(path, `Skipped: it is more than ${MAX_DEPTH} folders deep.`);
    }
  }
}

import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { childrenOf, isInside } from '../files/folder.ts';
import type { Warn } from '../files/warnings.ts';

const PERSONA = 'soul.md';
const OVERRIDE = 'agents.override.md';
/** In lower case, and in the order in which they load. */
const NAMES = [PERSONA, OVERRIDE, 'agents.md', 'claude.md', '.claude', 'claude.local.md'];

/** The repository that holds `folder`, or else `folder`. A home folder kept in git is no project. */
export async function projectOf(folder: string): Promise<string> {
  const home = await realpath(homedir()).catch(() => undefined);
  for (let at = folder; at !== home && at !== dirname(at); at = dirname(at)) {
    if (existsSync(join(at, '.git'))) return at;
  }
  return folder;
}

/** The folders from `project` down to `folder`, or none if it lies outside. */
export function foldersDownTo(project: string, folder: string): string[] {
  if (!isInside(project, folder)) return [];
  return folder === project ? [project] : [...foldersDownTo(project, dirname(folder)), folder];
}

/** A folder's instruction files. Names match in any case, so that Linux finds what macOS does. */
export async function filesIn(folder: string, warn: Warn): Promise<{ path: string; persona: boolean }[]> {
  const children = await childrenOf(folder, warn, (name) => NAMES.includes(name.toLowerCase()));
  const overridden = children.some(({ name }) => name.toLowerCase() === OVERRIDE);
  const files = [];
  for (const wanted of NAMES.filter((name) => !(overridden && name === 'agents.md'))) {
    for (const child of children.filter(({ name }) => name.toLowerCase() === wanted)) {
      const found = child.isFolder ? await childrenOf(child.path, warn, (name) => /^claude\.md$/i.test(name)) : [child];
      files.push(...found.map(({ path }) => ({ path, persona: wanted === PERSONA })));
    }
  }
  return files;
}

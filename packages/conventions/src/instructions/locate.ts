import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { childrenOf, isInside } from '../files/folder.ts';
import type { Warn } from '../files/warnings.ts';

const PERSONA = 'soul.md';
const OVERRIDE = 'agents.override.md';
/** In lower case, and in the order in which they load. */
const NAMES = [PERSONA, OVERRIDE, 'agents.md', 'claude.md', '.claude', 'claude.local.md'];
const MARKERS = ['.bridle', '.claude', '.agents', '.cursor', '.opencode', '.mcp.json'];
const WRITABLE_BY_ALL = 0o002;

/** The repository that holds `folder`, or else `folder`. A home folder kept in git is no project. */
export async function projectOf(folder: string): Promise<string> {
  const home = await realpath(homedir()).catch(() => undefined);
  for (let at = folder; at !== home && at !== dirname(at); at = dirname(at)) {
    if (existsSync(join(at, '.git'))) return at;
  }
  return folder;
}

/**
 * Returns the folders from the top of the project down to `folder`, as real paths. The top is the root of the git
 * repository. With no repository it is the nearest folder of yours that has settings for an agent, such as `.claude`,
 * or else `folder` itself. It is never the home folder or one above that, unless you start there.
 *
 * @example
 * ```ts
 * import { join } from 'node:path';
 * import { projectFolders, skills } from '@bridle/conventions';
 *
 * const nearestFirst = (await projectFolders('.')).toReversed();
 * const plugin = skills({ dirs: nearestFirst.map((folder) => join(folder, '.claude/skills')) });
 * ```
 */
export async function projectFolders(folder: string): Promise<string[]> {
  const start = await realpath(folder);
  const repository = await projectOf(start);
  if (existsSync(join(repository, '.git'))) return foldersDownTo(repository, start);
  const home = await realpath(homedir()).catch(() => homedir());
  for (let at = start; !isInside(at, home) && at !== dirname(at); at = dirname(at)) {
    // Anyone can put settings in a shared folder such as /tmp.
    const { uid, mode } = await stat(at);
    if (process.getuid && (uid !== process.getuid() || mode & WRITABLE_BY_ALL)) break;
    if (MARKERS.some((name) => existsSync(join(at, name)))) return foldersDownTo(at, start);
  }
  return [start];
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

import { createHash } from 'node:crypto';
import { realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { UsageError } from '../exit.ts';

const home = process.env.BRIDLE_HOME ? resolve(process.env.BRIDLE_HOME) : undefined;
const platform = envPaths('bridle', { suffix: '' });

/** What the user writes: config.json, mcp.json, AGENTS.md, skills, modes and commands. */
export const CONFIG_FOLDER = home ?? platform.config;
/** What Bridle writes: threads, and each project's trust, memory and input history. */
export const DATA_FOLDER = home ?? platform.data;

/** Other agents' files in the home folder. BRIDLE_HOME stands in for that whole folder, so then there are none. */
export function inHome(...routes: string[]): string[] {
  return home ? [] : routes.map((route) => join(homedir(), route));
}

/** A project is a folder, known by its real path. */
export function projectRoot(folder: string): string {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`${resolve(folder)} is not a folder.`);
  }
  return realpathSync.native(folder);
}

/** Where one project's data is kept, outside the project and so out of its reach. */
export function projectData(root: string): string {
  const hash = createHash('sha256').update(root).digest('hex').slice(0, 16);
  return join(DATA_FOLDER, 'projects', `${basename(root).slice(0, 40)}-${hash}`);
}

import { arch, release, type } from 'node:os';
import type { Entry, PluginContext, PluginEntry } from '@bridle/core';
import { locate } from '../boundary/paths.ts';
import { isEnvFile } from '../boundary/sensitive.ts';
import { load } from '../files/load.ts';
import { namesIn } from '../files/search.ts';
import { decode } from '../files/text.ts';
import type { Site } from '../site.ts';
import { projectCommands } from './commands.ts';
import { describeGit } from './git.ts';

const MAX_NAMES = 40;
const MAX_TREE_LENGTH = 600;

/** What the open task was told, once it has been. */
export type Orientation = string | null;

export function reduceOrientation(told: Orientation, entry: Entry): Orientation {
  if (entry.type === 'task') return null;
  const data = entry.type === 'plugin' ? (entry.data as { orientation?: string } | null) : undefined;
  return data?.orientation ?? told;
}

/** Tells the model where it is. That changes from task to task, so it is a note, and the system prompt stays cached. */
export async function orient(site: Site, { abortSignal }: PluginContext): Promise<PluginEntry[]> {
  // The model can find out all of this by itself, so no failure here stops a task.
  const parts = await Promise.allSettled([describeGit(site, abortSignal), describeProject(site)]);
  abortSignal.throwIfAborted();
  const lines = [
    `Date: ${today()}`,
    ...(site.sandbox === 'remote' ? [] : [`System: ${describeSystem()}`]),
    ...parts.flatMap((part) => (part.status === 'fulfilled' ? part.value : [])),
  ];
  // File and branch names are the project's text, and must not be able to close the tag.
  const text = `<task-start>\n${lines.join('\n').replaceAll('<', '&lt;').toWellFormed()}\n</task-start>`;
  return [
    { type: 'note', text },
    { type: 'plugin', data: { v: 1, orientation: text } },
  ];
}

/** In the host's time zone. */
function today(): string {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return `${day} (${now.toLocaleDateString('en', { weekday: 'long' })})`;
}

function describeSystem(): string {
  return `${process.platform === 'darwin' ? `macOS (Darwin ${release()})` : type()}, ${arch()}`;
}

async function describeProject(site: Site): Promise<string[]> {
  const names = (await namesIn(site, site.root)).filter((name) => name !== '.git/');
  const present = new Set(names.map((name) => name.replace(/[/@]$/, '')));
  async function read(name: string): Promise<string> {
    if (!present.has(name)) return '';
    const real = await locate(site, name);
    const bytes = isEnvFile(real) ? undefined : (await load(site, real))?.bytes;
    return bytes ? decode(bytes) : '';
  }
  const commands = await projectCommands({
    has: (...wanted) => wanted.some((name) => present.has(name)),
    read: (name) => read(name).catch(() => ''),
  });
  return [
    `Top of the workspace: ${describeTree(names)}`,
    ...(commands.length > 0 ? [`Test and lint with: ${commands.join('; ')}`] : []),
  ];
}

/** Folders first and hidden entries last, so that what is cut matters least. */
function describeTree(names: string[]): string {
  const rank = (name: string): number => (name.startsWith('.') ? 2 : name.endsWith('/') ? 0 : 1);
  let length = 0;
  const listed = names
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, MAX_NAMES)
    .map((name) => (/[\s\p{C}]/u.test(name) ? JSON.stringify(name) : name))
    .filter((name) => {
      length += Buffer.byteLength(name) + 1;
      return length <= MAX_TREE_LENGTH;
    });
  const rest = names.length - listed.length;
  return [...listed, ...(rest > 0 ? [`(${rest} more)`] : [])].join(' ') || '(empty)';
}

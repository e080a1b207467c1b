import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';

/** A file's mode in octal, a space, and either git's id for its content or, if that is not stored, `s:` and a stamp. */
export type Print = string;

/** How a task found the root. The content of the files is in the root's repository. Paths are relative to the root. */
export interface Checkpoint {
  readonly id: string;
  readonly files: ReadonlyMap<string, Print>;
  /** The permissions of each folder, those with no tracked file included. */
  readonly folders: ReadonlyMap<string, number>;
  /** What was there but not tracked. It stays so, or a task that edits .gitignore would seem to have made it. */
  readonly ignored: ReadonlySet<string>;
  /** The ignore patterns that applied from outside the root. */
  readonly excludes: string;
}

export const LINK_MODE = '120000';

export const isStored = (print: Print): boolean => !print.includes(' s:');

export const permissionsOf = (print: Print): number => Number.parseInt(print, 8) & 0o7777;

/** A line for `git update-index --index-info`. Git knows only whether the owner may run a file. */
export function indexLine(path: string, print: Print): string {
  const mode = print.startsWith(LINK_MODE) ? LINK_MODE : permissionsOf(print) & 0o100 ? '100755' : '100644';
  return `${mode} ${print.slice(print.indexOf(' ') + 1)}\t${path}`;
}

/** The folders above a path, outermost first. */
export function foldersAbove(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}

export function isAmong(paths: ReadonlySet<string>, path: string): boolean {
  return paths.size > 0 && (paths.has(path) || foldersAbove(path).some((folder) => paths.has(folder)));
}

/** The same files give the same bytes and id, so tasks that change nothing share one checkpoint. */
export async function encode(parts: Omit<Checkpoint, 'id'>): Promise<{ id: string; bytes: Uint8Array }> {
  const { files, folders, ignored, excludes } = parts;
  const sorted = <Value>(map: ReadonlyMap<string, Value>): [string, Value][] =>
    [...map].sort(([a], [b]) => (a < b ? -1 : 1));
  const text = JSON.stringify({
    files: sorted(files),
    folders: sorted(folders),
    ignored: [...ignored].sort(),
    excludes,
  });
  return { id: idOf(text), bytes: await promisify(gzip)(text, { level: 1 }) };
}

export async function decode(bytes: Uint8Array): Promise<Checkpoint> {
  const text = (await promisify(gunzip)(bytes)).toString();
  const { files, folders, ignored, excludes } = JSON.parse(text);
  return { id: idOf(text), files: new Map(files), folders: new Map(folders), ignored: new Set(ignored), excludes };
}

export function idOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

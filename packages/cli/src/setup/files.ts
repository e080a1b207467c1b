import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../exit.ts';

const MAX_BYTES = 1_000_000;

/** A small file's text, or nothing if there is no such file. */
export function readSmallFile(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile() || stats.size > MAX_BYTES) throw new UsageError(`${path} must be a file of at most 1 MB.`);
  return new TextDecoder().decode(readFileSync(path));
}

/** Makes the folder for a file that only its owner should read, and gives the path back. */
export function inPrivateFolder(path: string): string {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return path;
}

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { localMachine } from '../machine/local.ts';

const MAX_ENV_BYTES = 1_000_000;
const MAX_INDEX_BYTES = 50_000_000;

/**
 * Leaves out the files whose present content is in git's index. `git show` gives that anyway, and masking a tracked
 * file breaks `git add -A`. Git is not run, because a command may have configured the repository. Nor can a command
 * forge the entry, for which it would need the content.
 */
export async function withoutCommitted(paths: readonly string[]): Promise<string[]> {
  const indexes = new Map<string, Buffer | undefined>();
  const kept: string[] = [];
  for (const path of paths) {
    const folder = repositoryOf(path);
    if (!indexes.has(folder)) indexes.set(folder, await readUpTo(join(folder, '.git/index'), MAX_INDEX_BYTES));
    const index = indexes.get(folder);
    const content = index && (await readUpTo(path, MAX_ENV_BYTES));
    const id = content && createHash('sha1').update(`blob ${content.length}\0`).update(content).digest();
    if (!id || !index?.includes(id)) kept.push(path);
  }
  return kept;
}

/** The top of the repository that a file is in, or `/`. */
export function repositoryOf(path: string): string {
  let folder = dirname(path);
  while (folder !== '/' && !existsSync(join(folder, '.git'))) folder = dirname(folder);
  return folder;
}

async function readUpTo(path: string, maxBytes: number): Promise<Buffer | undefined> {
  const info = await localMachine.info(path).catch(() => undefined);
  if (info?.type !== 'file' || info.size > maxBytes) return undefined;
  return buffer(localMachine.read(path)).catch(() => undefined);
}

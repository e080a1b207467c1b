import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { localMachine } from '../machine/local.ts';
import { repositoryOf } from './repository.ts';

const MAX_ENV_BYTES = 1_000_000;
const MAX_INDEX_BYTES = 50_000_000;

export interface Secret {
  path: string;
  /** Whether git may know the file, and so would commit whatever stood in its place. */
  tracked: boolean;
}

/**
 * Leaves out the files whose present content is in git's index. `git show` gives that anyway, and masking a tracked
 * file breaks `git add -A`. Git is not run, because a command may have configured the repository. Nor can a command
 * forge the entry, for which it would need the content.
 */
export async function withoutCommitted(paths: readonly string[]): Promise<Secret[]> {
  const indexes = new Map<string | undefined, Buffer | undefined>();
  const kept: Secret[] = [];
  for (const path of paths) {
    const folder = repositoryOf(dirname(path))?.own;
    if (folder && !indexes.has(folder)) indexes.set(folder, await readUpTo(join(folder, 'index'), MAX_INDEX_BYTES));
    const index = indexes.get(folder);
    const content = index && (await readUpTo(path, MAX_ENV_BYTES));
    const id = content && createHash('sha1').update(`blob ${content.length}\0`).update(content).digest();
    if (id && index?.includes(id)) continue;
    // Version 4 shortens the names, so they cannot be searched for.
    kept.push({ path, tracked: index !== undefined && (index[7] === 4 || index.includes(`${basename(path)}\0`)) });
  }
  return kept;
}

async function readUpTo(path: string, maxBytes: number): Promise<Buffer | undefined> {
  const info = await localMachine.info(path).catch(() => undefined);
  if (info?.type !== 'file' || info.size > maxBytes) return undefined;
  return buffer(localMachine.read(path)).catch(() => undefined);
}

import { existsSync } from 'node:fs';
import { lstat, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { git } from './git.ts';

const HOUR_MS = 3_600_000;

export const LIMITS = { ageMs: 30 * 24 * HOUR_MS, perRoot: 200, bytes: 2 * 2 ** 30 };

/** The folder is swept once an hour, and whenever a process has read this much into it. */
const SWEEP_AFTER_BYTES = 256 * 2 ** 20;
const REPOSITORY = /^[0-9a-f]{32}\.git$/;

/** By folder, how much this process has read into it since it last swept. */
const added = new Map<string, number>();

export async function sweepIfDue(folder: string, addedBytes: number): Promise<void> {
  added.set(folder, (added.get(folder) ?? 0) + addedBytes);
  const mark = join(folder, 'swept');
  const last = (await lstat(mark).catch(() => undefined))?.mtimeMs ?? 0;
  if (Date.now() - last < HOUR_MS && (added.get(folder) ?? 0) < SWEEP_AFTER_BYTES) return;
  added.delete(folder);
  await writeFile(mark, '.');
  await sweep(folder);
}

/**
 * Removes the checkpoints of roots that are gone, those past the limits of age and number, and then the oldest until the
 * folder fits. It touches nothing that it did not make, and never the newest checkpoint.
 */
export async function sweep(folder: string, limits: typeof LIMITS = LIMITS): Promise<void> {
  const repositories = (await newestFirst(folder)).filter(({ name }) => REPOSITORY.test(name));
  let room = limits.bytes;
  for (const [place, { name, at }] of repositories.entries()) {
    const path = join(folder, name);
    const root = await readFile(join(path, 'root'), 'utf8').catch(() => undefined);
    // A root that is gone may be about to come back, as when it is checked out again.
    const abandoned = Date.now() - at > (root && existsSync(root) ? limits.ageMs : HOUR_MS);
    const size = abandoned ? undefined : await trim(path, limits, room).catch(() => 0);
    if (size === undefined || (size > room && place > 0)) await rm(path, { recursive: true, force: true });
    else room -= size;
  }
}

/** Drops a repository's older checkpoints until it fits in `room` or has only one, and gives its size. */
async function trim(folder: string, limits: typeof LIMITS, room: number): Promise<number> {
  const removeOlder = async (name: string, ageMs: number): Promise<void> => {
    for (const file of await newestFirst(join(folder, name))) {
      if (Date.now() - file.at > ageMs) await rm(join(folder, name, file.name), { recursive: true, force: true });
    }
  };
  await removeOlder('cache', HOUR_MS);
  await removeOlder('alive', limits.ageMs);
  const all = await newestFirst(join(folder, 'checkpoints'));
  let keep = Math.min(limits.perRoot, all.filter(({ at }) => Date.now() - at < limits.ageMs).length) || 1;
  for (let pressed = false; ; keep = Math.ceil(keep / 2), pressed = true) {
    const dropped = all.splice(keep);
    for (const { name } of dropped) {
      for (const file of [`checkpoints/${name}`, `refs/checkpoints/${name}`, `cache/${name}`, `cache/${name}.ignore`]) {
        await rm(join(folder, file), { force: true });
      }
    }
    // Content that nothing names yet may belong to a checkpoint that another process is taking.
    const taking = (await readdir(join(folder, 'cache'))).some((name) => name.startsWith('scratch-'));
    const prune = `--prune=${pressed && !taking ? 'now' : '1.hour.ago'}`;
    if (dropped.length > 0 || pressed) await git(['gc', '--quiet', prune], { folder, cwd: folder });
    const size = await sizeOf(folder);
    if (size <= room || (pressed && (keep === 1 || taking))) return size;
  }
}

async function newestFirst(folder: string): Promise<{ name: string; at: number }[]> {
  const found: { name: string; at: number }[] = [];
  for (const name of await readdir(folder)) {
    const stats = await lstat(join(folder, name)).catch(() => undefined);
    if (stats) found.push({ name, at: stats.mtimeMs });
  }
  return found.sort((a, b) => b.at - a.at);
}

async function sizeOf(folder: string): Promise<number> {
  let size = 0;
  for (const name of await readdir(folder, { recursive: true })) {
    size += ((await lstat(join(folder, name)).catch(() => undefined))?.blocks ?? 0) * 512;
  }
  return size;
}

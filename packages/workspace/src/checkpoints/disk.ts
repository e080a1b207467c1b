import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { readlink } from 'node:fs/promises';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { statOf } from '../boundary/scan.ts';
import { localMachine } from '../machine/local.ts';
import { LINK_MODE, type Print } from './checkpoint.ts';

/** A larger file is known by its stamp, and is not stored. */
export const MAX_FILE_BYTES = 64 * 2 ** 20;
const CACHED_FILES = 100_000;
/** Longer than the tick of a file system's clock, so that a write after a read cannot keep the stamp that it had. */
const CLOCK_TICK_MS = 15;
const STATS_BETWEEN_YIELDS = 2_000;

/** By absolute path. It saves time and holds no thread's state. */
const hashes = new Map<string, { stamp: Print; print: Print }>();

/** One reading of the files under a root. It follows no link: what lies behind a linked folder does not exist. */
export class Disk {
  readonly root: string;
  readonly #folders = new Map<string, Stats | undefined>();

  constructor(root: string) {
    this.root = root;
  }

  stat(path: string): Stats | undefined {
    const end = path.lastIndexOf('/');
    if (end > 0 && !this.folder(path.slice(0, end))) return undefined;
    return statOf(`${this.root}/${path}`);
  }

  folder(path: string): Stats | undefined {
    if (!this.#folders.has(path)) {
      const stats = this.stat(path);
      this.#folders.set(path, stats?.isDirectory() ? stats : undefined);
    }
    return this.#folders.get(path);
  }

  /** The regular files and links among these paths. A synchronous call costs a tenth of an asynchronous one. */
  async files(paths: Iterable<string>): Promise<Map<string, Stats>> {
    const found = new Map<string, Stats>();
    let count = 0;
    for (const path of paths) {
      if (++count % STATS_BETWEEN_YIELDS === 0) await yieldToEventLoop();
      const stats = this.stat(path);
      if (stats?.isFile() || stats?.isSymbolicLink()) found.set(path, stats);
    }
    return found;
  }

  /** The print that the file would have in a checkpoint. One that is too large or cannot be read has its stamp. */
  async print(path: string, stats: Stats): Promise<Print> {
    const [real, stamp] = [`${this.root}/${path}`, stampOf(stats)];
    const cached = hashes.get(real);
    if (cached?.stamp === stamp) return cached.print;
    if (stats.size > MAX_FILE_BYTES) return stamp;
    const settled = stats.ctimeMs < Date.now() - CLOCK_TICK_MS;
    const digest = createHash('sha1').update(`blob ${stats.size}\0`);
    try {
      if (stats.isSymbolicLink()) digest.update(await readlink(real, 'buffer'));
      else for await (const chunk of localMachine.read(real)) digest.update(chunk);
    } catch {
      return stamp;
    }
    const print = `${modeOf(stats)} ${digest.digest('hex')}`;
    if (hashes.size > CACHED_FILES) hashes.clear();
    if (settled) hashes.set(real, { stamp, print });
    return print;
  }
}

export function modeOf(stats: Stats): string {
  return stats.isSymbolicLink() ? LINK_MODE : stats.mode.toString(8);
}

export function stampOf(stats: Stats): Print {
  return `${modeOf(stats)} s:${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

import { hash, randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { reaper } from '../machine/reaper.ts';
import { pruneCaches, removeFolders } from './packages/cache-folder.ts';
import { Caches } from './packages/caches.ts';
import { ThreadSandbox } from './thread-sandbox.ts';

/** What one thread, with its sub-agents, holds on this machine. */
export interface Seat {
  readonly rootThreadId: string;
  readonly temp: string;
  readonly sandbox: ThreadSandbox;
}

/** The seats of one workspace, by their sites' keys, and the caches of its roots. */
export class Seats {
  readonly #salt = randomUUID();
  readonly #seats = new Map<string, Seat>();
  readonly #caches = new Map<string, Caches>();
  #pruning?: Promise<void>;

  /** The seat for a key. One that was released comes back empty, at the same path. */
  take(key: string, rootThreadId: string): Seat {
    const seat = this.#seats.get(key) ?? {
      rootThreadId,
      // Short, because the path of a unix socket has at most 104 bytes.
      temp: join(reaper().folder, `tmp-${hash('sha256', this.#salt + key, 'base64url').slice(0, 12)}`),
      sandbox: new ThreadSandbox(rootThreadId),
    };
    this.#seats.set(key, seat);
    mkdirSync(seat.temp, { recursive: true, mode: 0o700 });
    return seat;
  }

  get(key: string): Seat | undefined {
    return this.#seats.get(key);
  }

  /** The keys of all seats, or of those with one thread id. */
  keys(rootThreadId?: string): string[] {
    return [...this.#seats].flatMap(([key, seat]) =>
      (rootThreadId ?? seat.rootThreadId) === seat.rootThreadId ? key : [],
    );
  }

  caches(root: string): Caches {
    const known = this.#caches.get(root);
    if (known?.isCurrent) return known;
    // A host that never closes its workspace must not fill the disk either.
    this.#pruning ??= pruneCaches();
    const caches = new Caches(root);
    this.#caches.set(root, caches);
    return caches;
  }

  /** Ends the commands of these seats, and removes their files and the caches of roots that are gone. */
  async release(keys: readonly string[]): Promise<void> {
    const seats = keys.flatMap((key) => this.#seats.get(key) ?? []);
    await Promise.all(seats.map(({ sandbox }) => sandbox.stop()));
    for (const key of keys) this.#seats.delete(key);
    await removeFolders(seats.map(({ temp }) => temp));
    if (!this.#pruning) return;
    this.#pruning = this.#pruning.then(pruneCaches);
    await this.#pruning;
    for (const [root, caches] of this.#caches) if (!caches.isCurrent) this.#caches.delete(root);
  }
}

import { chmodSync, mkdirSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import { BridleError } from '@bridle/core';
import { explain, full, notADatabase, resultCode, SQLITE_BUSY } from './failure.ts';
import { missingMigrations } from './schema.ts';

export const IN_MEMORY = ':memory:';
const BUSY_TIMEOUT_MS = 10_000;
const MAX_IDLE_WAL_BYTES = 4 * 1024 * 1024;
/** Fewer writes than this leave a write-ahead log too small to be worth a sync. */
const WRITES_BEFORE_SHRINKING = 200;
/** Disk space that new data may not take: deleting a thread needs some. */
const HEADROOM_BYTES = 512 * 1024;
/** The pages that a write may change beside those of its data. */
const WRITE_OVERHEAD_BYTES = 16 * 1024;
/** How much is written between two measurements of the disk, which others fill too. */
const MAX_ALLOWANCE_BYTES = 4 * 1024 * 1024;

/** One connection to a file that is ours and has the current schema. Everything it throws is a `BridleError`. */
export class Database {
  readonly #path: string;
  readonly #db: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  #writes = 0;
  #allowance = 0;
  #closed = false;

  constructor(path: string, synchronous: 'NORMAL' | 'FULL') {
    this.#path = path;
    try {
      if (path !== IN_MEMORY) createPrivately(path);
      this.#db = new DatabaseSync(path);
    } catch (error) {
      throw explain(error, path);
    }
    try {
      this.#db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
      // Before anything that writes, the switch to WAL included.
      const outdated = missingMigrations(this.#db, path).length > 0;
      switchToWal(this.#db);
      this.#db.exec(
        `PRAGMA synchronous = ${synchronous}; PRAGMA fullfsync = ${synchronous === 'FULL'};
         PRAGMA secure_delete = ON; PRAGMA journal_size_limit = ${MAX_IDLE_WAL_BYTES}`,
      );
      // Asked again under the write lock: another process may have migrated since.
      if (outdated) this.write(() => this.#db.exec(missingMigrations(this.#db, path).join('')));
    } catch (error) {
      this.close();
      throw explain(error, path);
    }
  }

  /** A prepared statement, for use inside `use` or `write`. */
  sql(text: string): StatementSync {
    let statement = this.#statements.get(text);
    if (!statement) {
      statement = this.#db.prepare(text);
      this.#statements.set(text, statement);
    }
    return statement;
  }

  use<T>(work: () => T): T {
    if (this.#closed) throw new BridleError('store-failed', `The store on ${this.#path} was closed. Open another.`);
    try {
      return work();
    } catch (error) {
      throw explain(error, this.#path);
    }
  }

  /** Runs `work` in a transaction that holds the write lock from its start, so what it reads stays true. */
  write<T>(work: () => T): T {
    return this.use(() => {
      this.sql('BEGIN IMMEDIATE').run();
      try {
        const result = work();
        this.sql('COMMIT').run();
        this.#writes++;
        return result;
      } catch (error) {
        try {
          this.#db.exec('ROLLBACK');
        } catch {
          // After some errors, a full disk among them, SQLite has rolled back already.
        }
        throw error;
      }
    });
  }

  /**
   * Like `write`, for work that adds about `bytes`. It is refused a little before the disk is full, because a
   * write-ahead log with no room to move into the main file blocks every write, deletions included.
   */
  grow<T>(bytes: number, work: () => T): T {
    // Once in the log and once in the main file.
    const cost = 2 * (bytes + WRITE_OVERHEAD_BYTES);
    if (this.#allowance < cost) this.use(() => this.#makeRoom(cost));
    this.#allowance -= cost;
    return this.write(work);
  }

  #makeRoom(cost: number): void {
    this.#allowance = Math.min(spareBytes(this.#path), MAX_ALLOWANCE_BYTES + cost);
    if (this.#allowance >= cost) return;
    this.checkpoint();
    const unused = this.sql('SELECT freelist_count * page_size AS bytes FROM pragma_freelist_count, pragma_page_size');
    if (spareBytes(this.#path) + Number(unused.get()?.bytes) < cost) throw full(this.#path);
  }

  /** Checkpoints, if enough has been written since the last time. */
  shrink(): void {
    if (this.#writes >= WRITES_BEFORE_SHRINKING) this.checkpoint();
  }

  /** Gives back the space of the write-ahead log, unless that means waiting for another process. */
  checkpoint(): void {
    this.#writes = 0;
    try {
      this.#db.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // The log still holds everything, and a fault of the disk will fail the next write.
    } finally {
      this.#db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  /** Runs `work` with deleted content left in the pages that it frees. */
  withoutOverwriting<T>(work: () => T): T {
    this.#db.exec('PRAGMA secure_delete = FAST');
    try {
      return work();
    } finally {
      this.#db.exec('PRAGMA secure_delete = ON');
    }
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#db.close();
  }
}

/** The disk's free space, less the headroom and what a checkpoint may take. Infinite where the system does not say. */
function spareBytes(path: string): number {
  try {
    const { blocks, bsize, bavail, bfree } = statfsSync(path);
    if (blocks === 0) return Infinity;
    return bsize * (process.getuid?.() === 0 ? bfree : bavail) - statSync(`${path}-wal`).size - HEADROOM_BYTES;
  } catch {
    return Infinity;
  }
}

/** SQLite gives its side files the mode of the main one. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    // Never open a file that exists: closing it would drop the locks of this process's other connections.
    writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const stats = statSync(path);
    // SQLite takes a file of one byte for an empty one, and would overwrite it.
    if (stats.size === 1) throw notADatabase(path);
    if (stats.isFile() && stats.size === 0) chmodSync(path, 0o600);
  }
}

/** The switch ignores `busy_timeout` when several processes make it at once. */
function switchToWal(db: DatabaseSync): void {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      db.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (resultCode(error) !== SQLITE_BUSY || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

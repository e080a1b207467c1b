import { setTimeout as sleep } from 'node:timers/promises';
import { BridleError } from '@bridle/core';
import pg from 'pg';
import { breakWhenSilent, checkOut } from './silence.ts';

const CONNECT_TIMEOUT_MS = 30_000;
/** The system's default is two hours, for which a query would wait on a server that has vanished. */
const KEEP_ALIVE_MS = 10_000;
/** About as long as a lease is sure to last. After that the thread may be another run's. */
const OUTAGE_PATIENCE_MS = 10_000;
const OUTAGE_RETRY_MS = 200;
/** How long a statement waits with no byte sent or received. */
const SILENCE_MS = 10_000;
/** The same once the patience is spent, for a failing run's last writes. */
const MIN_SILENCE_MS = 1_000;
/** The same for a statement whose work grows with the data, such as a deletion or a migration. */
export const SLOW_SILENCE_MS = 120_000;

/** A pool, or one connection inside a transaction. */
export interface Queryable {
  query<Row extends pg.QueryResultRow = pg.QueryResultRow>(
    text: string,
    values?: unknown[],
  ): Promise<pg.QueryResult<Row>>;
}

/** A pool, ours or the host's. Everything it rejects with is a `BridleError`. */
export class Connection {
  readonly pool: pg.Pool;
  readonly #owned: boolean;
  #closing: Promise<void> | undefined;
  #outageSince: number | undefined;
  /** How many connections have come back to the pool in good order, the host's included. */
  #releases = 0;
  readonly #countRelease = (error: unknown): void => {
    if (!error) this.#releases++;
  };

  constructor(urlOrPool: string | pg.Pool) {
    this.#owned = typeof urlOrPool === 'string';
    if (typeof urlOrPool === 'string' && /^\s*(postgres(ql)?:\/\/|socket:|\/)/.test(urlOrPool)) {
      this.pool = new pg.Pool({
        connectionString: urlOrPool.trim(),
        connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
        keepAlive: true,
        keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
        allowExitOnIdle: true,
      });
    } else if (typeof urlOrPool === 'object' && typeof urlOrPool?.totalCount === 'number') {
      this.pool = urlOrPool;
    } else {
      throw new BridleError(
        'invalid-option',
        'Give a URL such as postgres://user:password@host/database, or a pg Pool.',
      );
    }
    // The pool drops an idle connection that breaks. With no listener it would also end the process.
    this.pool.on('error', ignore).on('release', this.#countRelease);
  }

  /** The pool, with statements that fail once the server has been silent for `silenceMs`. Its errors are the driver's. */
  watched(silenceMs = SILENCE_MS): Queryable {
    return { query: (text, values) => this.#borrow(silenceMs, (client) => client.query(text, values)) };
  }

  async use<T>(work: (db: Queryable) => Promise<T>, silenceMs = SILENCE_MS): Promise<T> {
    if (this.#closing) throw new BridleError('store-failed', 'The PostgreSQL store was closed. Open another.');
    try {
      const result = await work(this.watched(silenceMs));
      this.#outageSince = undefined;
      return result;
    } catch (error) {
      throw explain(error);
    }
  }

  /**
   * Repeats `work` through a short outage, so that a restart of the server or one dead connection does not cost a run
   * the results in its hands. `again` tells it that an earlier try may have been committed.
   */
  async persist<T>(work: (db: Queryable, again: boolean) => Promise<T>): Promise<T> {
    let deadline: number | undefined;
    for (;;) {
      const began = Date.now();
      const left = (deadline ?? (this.#outageSince ?? began) + OUTAGE_PATIENCE_MS) - began;
      const silenceMs = Math.max(MIN_SILENCE_MS, Math.min(left, OUTAGE_PATIENCE_MS / 2));
      try {
        return await this.use((db) => work(db, deadline !== undefined), silenceMs);
      } catch (error) {
        if (!isOutage((error as Error).cause)) throw error;
        this.#outageSince ??= Math.max(began, Date.now() - silenceMs);
        deadline ??= this.#outageSince + OUTAGE_PATIENCE_MS;
        if (Date.now() + OUTAGE_RETRY_MS > deadline) throw error;
        await sleep(OUTAGE_RETRY_MS);
      }
    }
  }

  transaction<T>(work: (db: Queryable) => Promise<T>, silenceMs = SILENCE_MS): Promise<T> {
    return this.use(() =>
      this.#borrow(silenceMs, async (client) => {
        // With the time-out, a process that freezes here does not keep a thread's row locked.
        await client.query(
          `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = ${silenceMs}`,
        );
        const result = await work(client);
        await client.query('COMMIT');
        return result;
      }),
    );
  }

  async #borrow<T>(silenceMs: number, work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    const client = await checkOut(this.pool, silenceMs, () => this.#releases);
    client.on('error', ignore);
    const stopWatching = breakWhenSilent(client, silenceMs);
    let failed = true;
    try {
      const result = await work(client);
      failed = false;
      return result;
    } finally {
      stopWatching();
      // Dropping the connection rolls back, even one that no longer answers.
      client.release(failed);
      client.off('error', ignore);
    }
  }

  close(): Promise<void> {
    this.pool.off('release', this.#countRelease);
    this.#closing ??= this.#owned ? this.pool.end() : Promise.resolve(void this.pool.off('error', ignore));
    return this.#closing;
  }
}

export function ignore(): void {}

/** No answer came, or the server said that it is full of connections, stopping or starting. */
function isOutage(cause: unknown): boolean {
  if (!(cause instanceof Error)) return false;
  // Not `instanceof`: the host's pool may come from another copy of pg.
  const { severity, code = '' } = cause as pg.DatabaseError;
  return severity === undefined || /^(08|53300|57P0[123])/.test(code);
}

/** Names the cause, and never the URL, which may hold a password. */
export function explain(cause: unknown): BridleError {
  if (cause instanceof BridleError) return cause;
  const { message, code } = cause as Error & { code?: string };
  if (code === '53100') {
    const fix = 'What was stored before is intact. Free some space, then resume the thread.';
    return new BridleError('store-full', `PostgreSQL's disk is full. ${fix}`, { cause });
  }
  if (code === 'XX001' || code === 'XX002') {
    return new BridleError('store-damaged', `PostgreSQL found damaged data: ${message}. Restore a backup.`, { cause });
  }
  // A refused connection to a name with several addresses has a code and no message.
  return new BridleError('store-failed', `Could not use PostgreSQL: ${message || code}`, { cause });
}

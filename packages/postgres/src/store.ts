import { BridleError, checkOptionNames, type Store } from '@bridle/core';
import type pg from 'pg';
import { Connection, type Queryable } from './connection.ts';
import { label } from './labels.ts';
import { Notifications } from './notifications.ts';
import { type Additions, migrate } from './schema.ts';
import { notFound, quote, threadMethods } from './threads.ts';

export { notFound, quote };

const DEFAULT_SCHEMA = 'bridle';

/** What `postgresStore` takes beside the connection. */
export interface PostgresOptions {
  /** Where the tables live: up to 40 lower-case letters, digits and underscores. Default `bridle`. */
  schema?: string;
  /** Default true. Set it to false behind a pooler that cannot LISTEN: changes then arrive within a second, by polling. */
  notify?: boolean;
}

/** A store in one PostgreSQL schema. */
export interface PostgresStore extends Store {
  /** Reports a thread's position whenever any process makes its log grow. */
  watch: NonNullable<Store['watch']>;
  /** Ends the store's connections. A pool that the host gave stays open. */
  close(): Promise<void>;
}

/** What the queue needs from a store beyond the port. */
export interface Backing {
  connection: Connection;
  schema: string;
  notifications: Notifications;
  ready(): Promise<unknown>;
  /** Like `post`, with `also` in the same transaction if the entry is new. */
  postWith(
    threadId: string,
    entry: string,
    key: string,
    also: (db: Queryable) => Promise<void>,
    options?: { cancels?: boolean },
  ): Promise<boolean>;
}

/** A property rather than a side map, so that it survives `{ ...store }`. */
export const BACKING: unique symbol = Symbol('backing');

/**
 * A store on PostgreSQL, from a URL or the host's pool. It connects, and creates or migrates its schema, on first use.
 *
 * @example
 * ```ts
 * import { createAgent } from '@bridle/core';
 * import { postgresStore } from '@bridle/postgres';
 *
 * const store = postgresStore('postgres://app@db.internal/app');
 * await createAgent({ model: 'anthropic/claude-sonnet-4.5', store }).thread('support-42').run('Where is my order?');
 * await store.close();
 * ```
 */
export function postgresStore(urlOrPool: string | pg.Pool, options: PostgresOptions = {}): PostgresStore {
  checkOptionNames('postgresStore', options, ['schema', 'notify']);
  const { schema = DEFAULT_SCHEMA, notify = true } = options;
  if (!/^[a-z_][a-z0-9_]{0,39}$/.test(schema)) {
    const rule = 'up to 40 lower-case letters, digits and underscores, with no digit first';
    throw new BridleError('invalid-option', `schema is ${rule}, not ${JSON.stringify(schema)}.`);
  }
  const connection = new Connection(urlOrPool);
  const notifications = new Notifications(connection, schema, notify);
  const [threads, entries, blobs] = ['threads', 'entries', 'blobs'].map((table) => `"${schema}".${table}`);

  let migration: Promise<Additions> | undefined;
  function ready(): Promise<Additions> {
    migration ??= migrate(connection, schema).catch((error) => {
      migration = undefined;
      throw error;
    });
    return migration;
  }

  async function query<Row extends pg.QueryResultRow>(text: string, ...values: unknown[]): Promise<Row[]> {
    await ready();
    return (await connection.use((db) => db.query<Row>(text, values))).rows;
  }

  /** For what a run does in the middle of a step and can safely repeat. */
  function patiently<T>(work: (db: Queryable, again: boolean) => Promise<T>): Promise<T> {
    return connection.persist(async (db, again) => {
      await ready();
      return work(db, again);
    });
  }

  async function patientQuery<Row extends pg.QueryResultRow>(text: string, ...values: unknown[]): Promise<Row[]> {
    return (await patiently((db) => db.query<Row>(text, values))).rows;
  }

  async function post(
    id: string,
    entry: string,
    key: string,
    also?: (db: Queryable) => Promise<void>,
    options?: { cancels?: boolean },
  ): Promise<boolean> {
    await ready();
    const work = async (db: Queryable): Promise<number | null> => {
      const { rows } = await db.query<{ position: number | null }>(
        `WITH thread AS (SELECT key, position FROM ${threads} WHERE id = $1 FOR NO KEY UPDATE),
         added AS (
           INSERT INTO ${entries} (thread, position, body, inbox_key) SELECT key, position + 1, $2, $3 FROM thread
           ON CONFLICT (thread, inbox_key) WHERE inbox_key IS NOT NULL DO NOTHING RETURNING thread, position),
         moved AS (
           UPDATE ${threads} SET position = added.position,
             status = CASE WHEN $4 AND status IN ('waiting', 'failed') THEN 'aborted' ELSE status END
           FROM added WHERE key = added.thread)
         SELECT (SELECT position FROM added) FROM thread`,
        [quote(id), entry, label(key), options?.cancels ?? false],
      );
      if (!rows[0]) throw notFound(id);
      if (rows[0].position !== null) await also?.(db);
      return rows[0].position;
    };
    const position = await (also ? connection.transaction(work) : connection.use(work));
    if (position !== null) notifications.announce(quote(id), position);
    return position !== null;
  }

  const store: PostgresStore & { [BACKING]: Backing } = {
    [BACKING]: { connection, schema, notifications, ready, postWith: post },
    ...threadMethods(connection, schema, ready),
    post: (id, entry, key, postOptions) => post(id, entry, key, undefined, postOptions),

    async read(id, after, limit): Promise<string[]> {
      const rows = await patientQuery<{ position: number; body: string }>(
        `SELECT position, body FROM ${entries}
         WHERE thread = (SELECT key FROM ${threads} WHERE id = $1) AND position > $2::bigint ORDER BY position LIMIT $3`,
        quote(id),
        after,
        limit,
      );
      return rows.map(({ position, body }, index) => {
        if (position === after + index + 1) return body;
        const message = `Entry ${after + index + 1} of thread ${quote(id)} is missing. Restore it from a backup.`;
        throw new BridleError('store-damaged', message, { threadId: id });
      });
    },

    append: (id, batch, { owner, position, status }) =>
      patiently(async (db, again) => {
        const values = [quote(id), owner, position, batch];
        const moved = await db.query(
          `WITH moved AS (
             UPDATE ${threads} SET position = position + cardinality($4::text[]), status = coalesce($5, status)
             WHERE id = $1 AND owner = $2 AND position = $3 RETURNING key),
           added AS (
             INSERT INTO ${entries} (thread, position, body)
             SELECT key, $3 + n, body FROM moved, unnest($4::text[]) WITH ORDINALITY AS batch (body, n))
           SELECT FROM moved`,
          [...values, status],
        );
        if (moved.rowCount === 0) {
          const { rows } = await db.query<{ stored: boolean }>(
            `SELECT $4::text[] = ARRAY(
               SELECT body FROM ${entries} e WHERE thread = key AND e.position > $3
               ORDER BY e.position LIMIT cardinality($4::text[])) AS stored
             FROM ${threads} WHERE id = $1 AND owner = $2`,
            values,
          );
          const [held] = rows;
          if (!held) return 'lost';
          if (!(again && held.stored)) return 'behind';
        }
        notifications.announce(quote(id), position + batch.length);
        return 'ok';
      }),

    // Leases run on the server's clock, so the workers' clocks need not agree.
    async claim(id, { owner, ms, takeover = false }): Promise<boolean> {
      const claim = `UPDATE ${threads} SET owner = $2, lease_until = now() + $3 * interval '1 ms'
        WHERE id = $1 AND ($4 OR owner = $2 OR lease_until <= now()) RETURNING key`;
      return (await query(claim, quote(id), owner, ms, takeover)).length > 0;
    },

    async renew(id, { owner, ms }): Promise<boolean> {
      const renew = `UPDATE ${threads} SET lease_until = now() + $3 * interval '1 ms'
        WHERE id = $1 AND owner = $2 RETURNING key`;
      return (await query(renew, quote(id), owner, ms)).length > 0;
    },

    async release(id, owner): Promise<void> {
      const release = `UPDATE ${threads} SET owner = NULL, lease_until = DEFAULT WHERE id = $1 AND owner = $2`;
      await patientQuery(release, quote(id), owner);
    },

    async putBlob(id, blobId, data): Promise<void> {
      const put = `WITH thread AS (SELECT key FROM ${threads} WHERE id = $1 FOR KEY SHARE),
        added AS (INSERT INTO ${blobs} SELECT key, $2, $3 FROM thread ON CONFLICT DO NOTHING)
        SELECT FROM thread`;
      const found = await patientQuery(put, quote(id), blobId, data);
      if (found.length === 0) throw notFound(id);
    },

    async getBlob(id, blobId): Promise<Uint8Array | undefined> {
      const select = `SELECT data FROM ${blobs} b JOIN ${threads} t ON thread = key WHERE t.id = $1 AND b.id = $2`;
      const [row] = await patientQuery<{ data: Buffer }>(select, quote(id), blobId);
      return row && new Uint8Array(row.data);
    },

    async listBlobs(id): Promise<string[]> {
      const select = `SELECT b.id FROM ${blobs} b JOIN ${threads} t ON thread = key WHERE t.id = $1`;
      return (await query<{ id: string }>(select, quote(id))).map((row) => row.id);
    },

    watch: (id, listener) => notifications.watch(quote(id), listener),
    ...(notify && {
      broadcast: (id, message) => notifications.broadcasts.broadcast(id, message),
      subscribe: (id, listener) => notifications.broadcasts.subscribe(id, listener),
    }),

    async close(): Promise<void> {
      await notifications.close();
      await connection.close();
    },
  };
  return store;
}

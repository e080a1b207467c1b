// The part of the store that reads and writes a thread's own row, and not its log.
import { BridleError, type Store, type ThreadInfo, type ThreadStatus } from '@bridle/core';
import { type Connection, SLOW_SILENCE_MS } from './connection.ts';
import { labelFilter, labelsOf } from './labels.ts';
import type { Additions } from './schema.ts';

/** An id has to fit in an index row and in a notification. */
const MAX_ID_BYTES = 2_000;

interface ThreadRow {
  key: string;
  id: string;
  parent: string | null;
  metadata: string;
  status: ThreadStatus;
  claimed: boolean;
  /** Microseconds since 1970. */
  created: string;
  updated: string;
}

/** For each order: the columns that it sorts by, and a cursor, which is their values in the last row of a page. */
const ORDERS = {
  created: { columns: ['key'], cursor: /^\d{1,18}$/ },
  updated: { columns: ['updated', 'key'], cursor: /^\d{1,18}-\d{1,18}$/ },
} as const;

type ThreadMethods = Required<Pick<Store, 'create' | 'get' | 'setMetadata' | 'list' | 'delete'>>;

export function threadMethods(connection: Connection, schema: string, ready: () => Promise<Additions>): ThreadMethods {
  const threads = `"${schema}".threads`;

  /** The columns of a `ThreadRow`. A thread that has not grown since `updated_at` was added is dated by its last entry. */
  async function info(): Promise<string> {
    const lastEntry = `(SELECT substring(right(body, 30) FROM '"at":([0-9]{1,15})}$')::bigint * 1000
      FROM "${schema}".entries WHERE thread = key AND entries.position = threads.position)`;
    const stamp = (await ready()).updatedAt ? micros('updated_at') : 'NULL';
    return `key, id, parent, metadata, status, lease_until > now() AS claimed, ${micros('created_at')} AS created,
      greatest(${micros('created_at')}, coalesce(${stamp}, ${lastEntry})) AS updated`;
  }

  async function select(text: string, ...values: unknown[]): Promise<ThreadRow[]> {
    return (await connection.use((db) => db.query<ThreadRow>(text, values))).rows;
  }

  const methods: ThreadMethods = {
    async create({ id, metadata, parentId }): Promise<ThreadInfo> {
      if (Buffer.byteLength(quote(id)) > MAX_ID_BYTES) {
        throw new BridleError('invalid-input', `A thread id on PostgreSQL has at most ${MAX_ID_BYTES} bytes as JSON.`);
      }
      const [row] = await select(
        `INSERT INTO ${threads} (id, parent, metadata, labels) VALUES ($1, $2, $3, $4)
         ON CONFLICT (id) DO NOTHING RETURNING ${await info()}`,
        quote(id),
        parentId === undefined ? null : quote(parentId),
        JSON.stringify(metadata),
        labelsOf(metadata),
      );
      // The thread that was in the way may have been deleted since.
      return row ? toInfo(row) : ((await methods.get(id)) ?? methods.create({ id, metadata, parentId }));
    },

    async get(id): Promise<ThreadInfo | undefined> {
      const [row] = await select(`SELECT ${await info()} FROM ${threads} WHERE id = $1`, quote(id));
      return row && toInfo(row);
    },

    async setMetadata(id, patch): Promise<void> {
      await ready();
      await connection.transaction(async (db) => {
        const lock = `SELECT key, metadata FROM ${threads} WHERE id = $1 FOR NO KEY UPDATE`;
        const [row] = (await db.query<ThreadRow>(lock, [quote(id)])).rows;
        if (!row) throw notFound(id);
        const merged = { ...JSON.parse(row.metadata), ...patch };
        const update = `UPDATE ${threads} SET metadata = $2, labels = $3 WHERE key = $1`;
        await db.query(update, [row.key, JSON.stringify(merged), labelsOf(merged)]);
      });
    },

    async list({ metadata = {}, status, limit, cursor, order = 'created' }) {
      const { columns, cursor: pattern } = ORDERS[order];
      if (cursor !== undefined && !pattern.test(cursor)) {
        const fix = 'Pass that of the previous page.';
        throw new BridleError('invalid-input', `The cursor is not one that this store gave. ${fix}`);
      }
      const { all, none } = labelFilter(metadata);
      const after = cursor?.split('-') ?? [];
      const rows = await select(
        `SELECT * FROM (
           SELECT ${await info()} FROM ${threads}
           WHERE parent IS NULL AND ($1::text IS NULL OR status = $1)
             AND ($2::text[] = '{}' OR labels @> $2) AND NOT labels && $3) matching
         ${cursor ? `WHERE (${columns}) < (${after.map((_, index) => `$${index + 5}::bigint`)})` : ''}
         ORDER BY ${columns.map((column) => `${column} DESC`)} LIMIT $4`,
        status,
        all,
        none,
        limit + 1,
        ...after,
      );
      const page = rows.slice(0, limit);
      const next = columns.map((column) => page.at(-1)?.[column]).join('-');
      return { threads: page.map(toInfo), ...(rows.length > limit && { cursor: next }) };
    },

    async delete(id): Promise<void> {
      await ready();
      const remove = `WITH RECURSIVE family (id) AS (
          SELECT $1::text COLLATE "C" UNION SELECT child.id FROM ${threads} child JOIN family ON parent = family.id)
        DELETE FROM ${threads} WHERE id = ANY(ARRAY(SELECT id FROM family))`;
      await connection.use((db) => db.query(remove, [quote(id)]), SLOW_SILENCE_MS);
    },
  };
  return methods;
}

/** Ids are stored as JSON strings, since `text` holds neither NUL nor a lone surrogate. */
export function quote(id: string): string {
  return JSON.stringify(id);
}

export function notFound(threadId: string): BridleError {
  return new BridleError('thread-not-found', `There is no thread ${quote(threadId)}.`, { threadId });
}

function micros(column: string): string {
  return `(extract(epoch FROM ${column}) * 1000000)::bigint`;
}

function toInfo(row: ThreadRow): ThreadInfo {
  return {
    id: JSON.parse(row.id),
    metadata: JSON.parse(row.metadata),
    ...(row.parent !== null && { parentId: JSON.parse(row.parent) }),
    status: row.status,
    claimed: row.claimed,
    createdAt: Math.floor(Number(row.created) / 1000),
    updatedAt: Math.floor(Number(row.updated) / 1000),
  };
}

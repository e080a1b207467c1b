import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { crc32 } from 'node:zlib';
import {
  BridleError,
  checkOptionNames,
  type Metadata,
  type Store,
  type ThreadInfo,
  type ThreadStatus,
} from '@bridle/core';
import { Database, IN_MEMORY } from './database.ts';
import { deleteFamily } from './deletion.ts';
import { damaged } from './failure.ts';

/** What `sqliteStore` takes beside the path. */
export interface SqliteOptions {
  /**
   * What an acknowledged write survives. The default, `crash`, is the death of the process. `power-cut` is also the
   * death of the machine, for one disk sync on every write.
   */
  durability?: 'crash' | 'power-cut';
}

/** A store in one SQLite file. */
export interface SqliteStore extends Store {
  /** Closes the file. Nothing is lost if a process ends without it. */
  close(): Promise<void>;
}

type ThreadRow = {
  key: number;
  id: string;
  parent: string | null;
  metadata: string;
  status: ThreadStatus;
  created_at: number;
  updated_at: number;
  recency: number;
  lease_until: number;
};

/** The slot before a thread's first entry. JavaScript binds every number as a float, which has too few digits for it. */
const BASE = '(threads.key << 32)';
const HEAD = `
  SELECT key, owner, coalesce(
    (SELECT max(slot) FROM entries WHERE slot > ${BASE} AND slot < (threads.key + 1) << 32) - ${BASE}, 0) AS position
  FROM threads WHERE id = ?`;
const READ = `
  SELECT slot - ${BASE} AS position, crc, body FROM threads CROSS JOIN entries
  WHERE id = ? AND slot > ${BASE} + CAST(? AS INTEGER) AND slot < (threads.key + 1) << 32
  ORDER BY slot LIMIT ?`;
const CANCEL = "UPDATE threads SET status = 'aborted' WHERE key = ? AND status IN ('waiting', 'failed')";

/** How each order is read. The prefix tells their cursors apart. */
const ORDERS = {
  created: { column: 'key', index: 'threads_by_parent', prefix: '' },
  updated: { column: 'recency', index: 'threads_by_recency', prefix: 'u' },
} as const;

/**
 * Opens a store on a SQLite file that several processes can share, creating the file and its folder if need be.
 * Throws a `BridleError` at once, with the file untouched, if it is damaged, too new or not Bridle's.
 *
 * @example
 * ```ts
 * import { createAgent } from '@bridle/core';
 * import { sqliteStore } from '@bridle/sqlite';
 *
 * const agent = createAgent({ model: 'anthropic/claude-sonnet-4.5', store: sqliteStore('.bridle/threads.db') });
 * await agent.thread('support-42').run('Where is my order?');
 * ```
 */
export function sqliteStore(path: string | URL, options: SqliteOptions = {}): SqliteStore {
  checkOptionNames('sqliteStore', options, ['durability']);
  const { durability = 'crash' } = options;
  if (durability !== 'crash' && durability !== 'power-cut') {
    throw new BridleError('invalid-option', `durability is 'crash' or 'power-cut', not ${JSON.stringify(durability)}.`);
  }
  const file = locate(path);
  const db = new Database(file, durability === 'crash' ? 'NORMAL' : 'FULL');

  const head = (id: string): { key: number; owner: string | null; position: number } | undefined =>
    db.sql(HEAD).get(quote(id)) as ReturnType<typeof head>;

  function existing(threadId: string): { key: number; position: number } {
    const thread = head(threadId);
    if (!thread) throw notFound(threadId);
    return thread;
  }

  function get(id: string): ThreadInfo | undefined {
    const row = db.sql('SELECT * FROM threads WHERE id = ?').get(quote(id));
    return row && toInfo(row as ThreadRow, file);
  }

  function insert(key: number, position: number, entries: string[]): void {
    const statement = db.sql('INSERT INTO entries VALUES ((? << 32) + CAST(? AS INTEGER), ?, ?)');
    for (const [index, entry] of entries.entries()) statement.run(key, position + index + 1, crc32(entry), entry);
  }

  return {
    create: async ({ id, metadata, parentId }) =>
      db.write(() => {
        const found = get(id);
        if (found) return found;
        const add = db.sql('INSERT INTO threads (id, parent, metadata, created_at) VALUES (?, ?, ?, ?)');
        add.run(quote(id), parentId === undefined ? null : quote(parentId), JSON.stringify(metadata), Date.now());
        return get(id) as ThreadInfo;
      }),

    get: async (id) => db.use(() => get(id)),

    async setMetadata(id, patch): Promise<void> {
      db.write(() => {
        const info = get(id);
        if (!info) throw notFound(id);
        const merged = JSON.stringify({ ...info.metadata, ...patch });
        db.sql('UPDATE threads SET metadata = ? WHERE id = ?').run(merged, quote(id));
      });
    },

    list: async ({ metadata = {}, status, limit, cursor, order = 'created' }) =>
      db.use(() => {
        const { column, index, prefix } = ORDERS[order];
        const rows = db
          .sql(
            `SELECT * FROM threads INDEXED BY ${index}
             WHERE parent IS NULL AND ${column} < ? AND status = coalesce(?, status) ORDER BY ${column} DESC`,
          )
          .iterate(parseCursor(cursor, prefix), status ?? null) as Iterable<ThreadRow>;
        const matches = metadataFilter(metadata);
        const threads: ThreadInfo[] = [];
        for (const row of rows) {
          const info = toInfo(row, file);
          if (!matches(info.metadata)) continue;
          if (threads.length >= limit) return { threads, cursor: `${prefix}${row[column] + 1}` };
          threads.push(info);
        }
        return { threads };
      }),

    delete: async (id) => deleteFamily(db, quote(id)),

    read: async (id, after, limit) =>
      db.use(() => {
        const rows = db.sql(READ).all(quote(id), after, limit) as { position: number; crc: number; body: string }[];
        return rows.map(({ position, crc, body }, index) => {
          const expected = after + index + 1;
          if (position === expected && typeof body === 'string' && crc === crc32(body)) return body;
          const fault = position === expected ? 'fails its checksum' : 'is missing';
          throw damaged(file, `entry ${expected} of thread ${quote(id)} ${fault}`);
        });
      }),

    append: async (id, entries, { owner, position, status }) =>
      db.grow(sizeOf(entries), () => {
        const thread = head(id);
        if (thread?.owner !== owner) return 'lost';
        if (thread.position !== position) return 'behind';
        insert(thread.key, position, entries);
        if (status) db.sql('UPDATE threads SET status = ? WHERE key = ?').run(status, thread.key);
        return 'ok';
      }),

    post: async (id, entry, key, options) =>
      db.grow(sizeOf([entry]), () => {
        const thread = existing(id);
        const { changes } = db.sql('INSERT OR IGNORE INTO inbox_keys VALUES (?, ?)').run(thread.key, quote(key));
        if (changes === 0) return false;
        insert(thread.key, thread.position, [entry]);
        if (options?.cancels) db.sql(CANCEL).run(thread.key);
        return true;
      }),

    claim: async (id, { owner, ms, takeover }) =>
      db.write(() => {
        const claim = db.sql(
          `UPDATE threads SET owner = :owner, lease_until = :now + :ms
           WHERE id = :id AND (:takeover OR owner = :owner OR lease_until <= :now)`,
        );
        return claim.run({ id: quote(id), owner, ms, now: Date.now(), takeover: takeover ? 1 : 0 }).changes > 0;
      }),

    renew: async (id, { owner, ms }) =>
      db.write(() => {
        const renew = db.sql('UPDATE threads SET lease_until = ? WHERE id = ? AND owner = ?');
        return renew.run(Date.now() + ms, quote(id), owner).changes > 0;
      }),

    async release(id, owner): Promise<void> {
      db.write(() =>
        db.sql('UPDATE threads SET owner = NULL, lease_until = 0 WHERE id = ? AND owner = ?').run(quote(id), owner),
      );
      db.shrink();
    },

    async putBlob(id, blobId, data): Promise<void> {
      // node:sqlite binds some empty arrays as NULL.
      const put = "INSERT OR IGNORE INTO blobs VALUES (?, ?, ?, coalesce(?, x''))";
      db.grow(data.length, () => db.sql(put).run(existing(id).key, blobId, crc32(data), data));
    },

    getBlob: async (id, blobId) =>
      db.use(() => {
        const row = db
          .sql('SELECT crc, data FROM blobs JOIN threads ON thread = key WHERE threads.id = ? AND blobs.id = ?')
          .get(quote(id), blobId) as { crc: number; data: Uint8Array } | undefined;
        if (!row || row.crc === crc32(row.data)) return row?.data;
        throw damaged(file, `blob ${blobId} of thread ${quote(id)} fails its checksum`);
      }),

    listBlobs: async (id) =>
      db.use(() =>
        db
          .sql('SELECT blobs.id FROM blobs JOIN threads ON thread = key WHERE threads.id = ?')
          .all(quote(id))
          .map((row) => row.id as string),
      ),

    close: async () => db.close(),
  };
}

function locate(path: string | URL): string {
  if (path instanceof URL && path.protocol === 'file:') return fileURLToPath(path);
  // Taken for a relative path, a URL would make a folder named after its scheme and any password.
  if (typeof path === 'string' && /^\s*(file:|sqlite:|[a-z][\w+.-]+:\/\/)/i.test(path)) {
    const fix = 'Give a plain path, or a file: URL as a URL object.';
    throw new BridleError('invalid-option', `sqliteStore was given a URL as a string. ${fix}`);
  }
  if (typeof path === 'string' && path.trim() !== '') return path === IN_MEMORY ? path : resolve(path);
  throw new BridleError('invalid-option', "sqliteStore needs the path of a file, such as '.bridle/threads.db'.");
}

/** Ids and keys are stored as JSON strings. Bound as they are, two with different lone surrogates would be one. */
function quote(text: string): string {
  return JSON.stringify(text);
}

function notFound(threadId: string): BridleError {
  return new BridleError('thread-not-found', `There is no thread ${quote(threadId)}.`, { threadId });
}

function sizeOf(entries: string[]): number {
  return entries.reduce((bytes, entry) => bytes + Buffer.byteLength(entry), 0);
}

function toInfo(row: ThreadRow, file: string): ThreadInfo {
  try {
    return {
      id: JSON.parse(row.id),
      metadata: JSON.parse(row.metadata),
      ...(row.parent !== null && { parentId: JSON.parse(row.parent) }),
      status: row.status,
      claimed: row.lease_until > Date.now(),
      createdAt: row.created_at,
      updatedAt: row.updated_at,
    };
  } catch (cause) {
    throw damaged(file, `the record of thread ${row.id} is not JSON`, cause);
  }
}

function parseCursor(cursor: string | undefined, prefix: string): number {
  if (cursor === undefined) return Number.MAX_SAFE_INTEGER;
  if (new RegExp(`^${prefix}\\d{1,15}$`).test(cursor)) return Number(cursor.slice(prefix.length));
  throw new BridleError('invalid-input', 'The cursor is not one that this store gave. Pass that of the previous page.');
}

function metadataFilter(wanted: Metadata): (metadata: Metadata) => boolean {
  const asStored: Metadata = JSON.parse(JSON.stringify(wanted));
  const keys = Object.keys(wanted);
  return (metadata) => keys.every((key) => isDeepStrictEqual(metadata[key], asStored[key]));
}

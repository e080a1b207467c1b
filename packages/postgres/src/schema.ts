import { BridleError } from '@bridle/core';
import type { Connection, Queryable } from './connection.ts';

/** Each one takes the schema a version further. A released one never changes. docs/postgres.md describes the result. */
const MIGRATIONS = [
  `CREATE TABLE format (version integer NOT NULL, store_id uuid NOT NULL DEFAULT gen_random_uuid());
   INSERT INTO format (version) VALUES (0);
   -- Every append updates its thread's row. With room on the page, that touches no index.
   CREATE TABLE threads (
     key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
     id text COLLATE "C" NOT NULL UNIQUE,
     parent text COLLATE "C",
     metadata text NOT NULL,
     labels text[] NOT NULL,
     status text NOT NULL DEFAULT 'idle',
     position integer NOT NULL DEFAULT 0,
     created_at timestamptz NOT NULL DEFAULT now(),
     owner text,
     lease_until timestamptz NOT NULL DEFAULT '-infinity'
   ) WITH (fillfactor = 70);
   CREATE INDEX threads_by_parent ON threads (parent) WHERE parent IS NOT NULL;
   CREATE INDEX threads_by_status ON threads (status, key) WHERE parent IS NULL;
   CREATE INDEX threads_by_label ON threads USING gin (labels) WHERE parent IS NULL;
   CREATE TABLE entries (
     thread bigint NOT NULL REFERENCES threads ON DELETE CASCADE,
     position integer NOT NULL,
     inbox_key text,
     body text NOT NULL,
     PRIMARY KEY (thread, position)
   );
   CREATE UNIQUE INDEX entries_by_inbox_key ON entries (thread, inbox_key) WHERE inbox_key IS NOT NULL;
   CREATE TABLE blobs (
     thread bigint NOT NULL REFERENCES threads ON DELETE CASCADE,
     id text NOT NULL,
     data bytea NOT NULL,
     PRIMARY KEY (thread, id)
   )`,
];

/** Brings the schema up to date. One that is current is only read, so it needs no right to create anything. */
export async function migrate(connection: Connection, schema: string): Promise<void> {
  if ((await connection.use((db) => readVersion(db, schema))) === MIGRATIONS.length) return;
  await connection.transaction(async (db) => {
    await db.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`bridle:${schema}`]);
    const version = await readVersion(db, schema);
    // IF NOT EXISTS would need the right to create schemas even where this one exists.
    const { rowCount } = await db.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
    if (rowCount === 0) await db.query(`CREATE SCHEMA "${schema}"`);
    await db.query(`SET LOCAL search_path = "${schema}"`);
    for (const sql of MIGRATIONS.slice(version)) await db.query(sql);
    await db.query('UPDATE format SET version = $1', [MIGRATIONS.length]);
  });
}

/** What tells this store from one in another database, or undefined where there is none. */
export async function readStoreId(db: Queryable, schema: string): Promise<string | undefined> {
  return (await readFormat(db, schema))?.store_id;
}

async function readFormat(db: Queryable, schema: string): Promise<{ version: number; store_id: string } | undefined> {
  const table = await db.query("SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'format'", [schema]);
  if (table.rowCount === 0) return undefined;
  return (await db.query(`SELECT version, store_id FROM "${schema}".format`)).rows[0];
}

async function readVersion(db: Queryable, schema: string): Promise<number> {
  const version = (await readFormat(db, schema))?.version ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw new BridleError(
    'store-too-new',
    `The schema "${schema}" has version ${version}, and this release reads up to ${MIGRATIONS.length}. ` +
      'It was left as it is. Upgrade @bridle/postgres.',
  );
}

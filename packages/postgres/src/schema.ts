import { BridleError } from '@bridle/core';
import { type Connection, type Queryable, SLOW_SILENCE_MS } from './connection.ts';

/** Each one takes the schema a version further. A released one never changes. docs/reference/postgres.md describes the result. */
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

/**
 * Leaves the version alone, since 0.1.0 refuses a newer one. The trigger keeps the column right whichever release
 * writes. It has no index, which every append would have to update, and with it all the others.
 */
const ADD_UPDATED_AT = `
  SET LOCAL lock_timeout = '2s';
  ALTER TABLE threads ADD COLUMN updated_at timestamptz;
  CREATE OR REPLACE FUNCTION date_thread() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN NEW.updated_at = clock_timestamp(); RETURN NEW; END';
  CREATE TRIGGER date_thread BEFORE UPDATE OF position ON threads
    FOR EACH ROW WHEN (NEW.position > OLD.position) EXECUTE FUNCTION date_thread()`;
/** The role does not own the table, the server is a standby, or a backup holds the table. */
const CANNOT_ALTER = ['42501', '25006', '55P03'];

/** The additions to a version that a schema may lack. */
export interface Additions {
  updatedAt: boolean;
}

/**
 * Brings the schema up to date. One that is current is only read, so it needs no right to create anything. An addition
 * that cannot be made now is left to a later process.
 */
export async function migrate(connection: Connection, schema: string): Promise<Additions> {
  const exclusively = (work: (db: Queryable) => Promise<void>): Promise<void> =>
    connection.transaction(async (db) => {
      await db.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`bridle:${schema}`]);
      await db.query(`SET LOCAL search_path = "${schema}"`);
      await work(db);
    }, SLOW_SILENCE_MS);

  if ((await connection.use((db) => readVersion(db, schema))) < MIGRATIONS.length) {
    await exclusively((db) => raiseVersion(db, schema));
  }
  if (await connection.use((db) => hasUpdatedAt(db, schema))) return { updatedAt: true };
  try {
    await exclusively(async (db) => {
      if (!(await hasUpdatedAt(db, schema))) await db.query(ADD_UPDATED_AT);
    });
    return { updatedAt: true };
  } catch (error) {
    const { code = '' } = ((error as Error).cause ?? {}) as { code?: string };
    if (CANNOT_ALTER.includes(code)) return { updatedAt: false };
    throw error;
  }
}

async function raiseVersion(db: Queryable, schema: string): Promise<void> {
  const version = await readVersion(db, schema);
  // IF NOT EXISTS would need the right to create schemas even where this one exists.
  const { rowCount } = await db.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
  if (rowCount === 0) await db.query(`CREATE SCHEMA "${schema}"`);
  for (const sql of MIGRATIONS.slice(version)) await db.query(sql);
  await db.query('UPDATE format SET version = $1', [MIGRATIONS.length]);
}

async function hasUpdatedAt(db: Queryable, schema: string): Promise<boolean> {
  const column = "SELECT FROM pg_attribute WHERE attrelid = $1::regclass AND attname = 'updated_at'";
  return (await db.query(column, [`"${schema}".threads`])).rowCount === 1;
}

/** What tells this store from one in another database, or undefined where there is none. */
export async function readStoreId(db: Queryable, schema: string): Promise<string | undefined> {
  return (await readFormat(db, schema))?.store_id;
}

async function readFormat(db: Queryable, schema: string): Promise<{ version: number; store_id: string } | undefined> {
  const table = await db.query("SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'format'", [schema]);
  if (table.rowCount === 0) return undefined;
  return (await db.query<{ version: number; store_id: string }>(`SELECT version, store_id FROM "${schema}".format`))
    .rows[0];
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

import type { DatabaseSync } from 'node:sqlite';
import { BridleError } from '@bridle/core';

/** "Brdl". It tells our files from other programs' databases. */
const APPLICATION_ID = 0x4272646c;

/** Each one takes the schema a version further. A released one never changes. docs/reference/sqlite.md describes the result. */
const MIGRATIONS = [
  `CREATE TABLE threads (
     key INTEGER PRIMARY KEY AUTOINCREMENT,
     id TEXT NOT NULL UNIQUE,
     parent TEXT,
     metadata TEXT NOT NULL,
     status TEXT NOT NULL DEFAULT 'idle',
     created_at INTEGER NOT NULL,
     owner TEXT,
     lease_until INTEGER NOT NULL DEFAULT 0
   );
   CREATE INDEX threads_by_parent ON threads (parent);
   -- slot is (threads.key << 32) + position: the table is its own index, so most appends write one page.
   CREATE TABLE entries (slot INTEGER PRIMARY KEY, crc INTEGER NOT NULL, body TEXT NOT NULL);
   CREATE TABLE inbox_keys (
     thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
     key TEXT NOT NULL,
     PRIMARY KEY (thread, key)
   ) WITHOUT ROWID;
   CREATE TABLE blobs (
     thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
     id TEXT NOT NULL,
     crc INTEGER NOT NULL,
     data BLOB NOT NULL,
     PRIMARY KEY (thread, id)
   );
   CREATE TRIGGER delete_entries AFTER DELETE ON threads BEGIN
     DELETE FROM entries WHERE slot >= old.key << 32 AND slot < (old.key + 1) << 32;
   END;
   PRAGMA application_id = ${APPLICATION_ID};`,
];

const NOW = "CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER)";
const NEWEST = '(SELECT max(recency) FROM threads)';

/**
 * Leaves the version alone, since 0.1.0 refuses a newer one. Triggers keep the columns right whichever release writes.
 * `recency` orders writes within one millisecond, and its index is not touched while one thread makes them all.
 */
const ADD_UPDATED_AT = `
  ALTER TABLE threads ADD COLUMN updated_at INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE threads ADD COLUMN recency INTEGER NOT NULL DEFAULT 0;
  UPDATE threads SET updated_at = max(created_at, coalesce(
    (SELECT iif(json_valid(body), CAST(json_extract(body, '$.at') AS INTEGER), NULL) FROM entries
     WHERE slot > threads.key << 32 AND slot < (threads.key + 1) << 32 ORDER BY slot DESC LIMIT 1), 0));
  UPDATE threads SET recency = ranked.place
    FROM (SELECT key, row_number() OVER (ORDER BY updated_at, key) AS place FROM threads) AS ranked
    WHERE ranked.key = threads.key;
  CREATE INDEX threads_by_recency ON threads (recency, parent);
  CREATE TRIGGER date_thread AFTER INSERT ON threads BEGIN
    UPDATE threads SET updated_at = created_at, recency = ${NEWEST} + 1 WHERE key = new.key;
  END;
  CREATE TRIGGER date_entry AFTER INSERT ON entries BEGIN
    UPDATE threads SET updated_at = ${NOW} WHERE key = new.slot >> 32 AND updated_at < ${NOW};
    UPDATE threads SET recency = ${NEWEST} + 1 WHERE key = new.slot >> 32 AND recency < ${NEWEST};
  END;`;

/** The migrations that the file lacks. Only reads, and throws for a file that this release must not write to. */
export function missingMigrations(db: DatabaseSync, path: string): string[] {
  const { application, version, objects } = db
    .prepare(
      `SELECT application_id AS application, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS objects
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as { application: number; version: number; objects: number };
  if (application !== APPLICATION_ID && (application !== 0 || version !== 0 || objects > 0)) {
    const message = `${path} is another program's database. It was left as it is. Give Bridle a file of its own.`;
    throw new BridleError('invalid-option', message);
  }
  if (version > MIGRATIONS.length) {
    throw new BridleError(
      'store-too-new',
      `${path} has schema version ${version}, and this release reads up to ${MIGRATIONS.length}. ` +
        'It was left as it is. Upgrade @bridle/sqlite.',
    );
  }
  const versions = MIGRATIONS.map((sql, index) => `${sql} PRAGMA user_version = ${index + 1};`).slice(version);
  const dated = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'date_entry'").get();
  return dated ? versions : [...versions, ADD_UPDATED_AT];
}

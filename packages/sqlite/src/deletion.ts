import { BridleError } from '@bridle/core';
import type { Database } from './database.ts';

/** The `parent` of a thread that is deleted, but whose rows are not all gone. No id equals it, as ids are JSON strings. */
const DELETED = "'deleted'";
const ROWS_AT_A_TIME = 32;

const FAMILY = `WITH RECURSIVE family (id) AS (
  VALUES (?), (${DELETED}) UNION SELECT threads.id FROM threads JOIN family ON parent = family.id)`;
const DELETE = `${FAMILY} DELETE FROM threads WHERE id IN family`;
const HIDE = `${FAMILY} UPDATE threads SET id = key, parent = ${DELETED}, owner = NULL WHERE id IN family`;
const PIECES = [
  `DELETE FROM entries WHERE slot IN (
     SELECT slot FROM threads CROSS JOIN entries
     WHERE parent = ${DELETED} AND slot > key << 32 AND slot < (key + 1) << 32 LIMIT ${ROWS_AT_A_TIME})`,
  `DELETE FROM blobs WHERE rowid IN (
     SELECT blobs.rowid FROM threads JOIN blobs ON thread = key WHERE parent = ${DELETED} LIMIT 1)`,
  `DELETE FROM threads WHERE key IN (SELECT key FROM threads WHERE parent = ${DELETED} LIMIT 1)`,
];

/**
 * Deletes a thread and its descendants. That takes as much room in the write-ahead log as they have in the file, so on
 * a full disk it hides them in one small write and removes them in pieces. The next deletion finishes an interrupted one.
 */
export function deleteFamily(db: Database, storedId: string): void {
  try {
    db.write(() => db.sql(DELETE).run(storedId));
  } catch (error) {
    if (!isFull(error)) throw error;
    db.checkpoint();
    db.write(() => db.sql(HIDE).run(storedId));
    for (const piece of PIECES) while (deletePiece(db, piece) > 0);
    db.checkpoint();
  }
}

function deletePiece(db: Database, piece: string): number {
  const attempt = (): number => Number(db.write(() => db.sql(piece).run()).changes);
  db.checkpoint();
  try {
    return attempt();
  } catch (error) {
    if (!isFull(error)) throw error;
    // There is no room to overwrite a value this large, so its pages are only marked as free.
    return db.withoutOverwriting(attempt);
  }
}

function isFull(error: unknown): boolean {
  return error instanceof BridleError && error.code === 'store-full';
}

import { BridleError } from '@bridle/core';

export const SQLITE_BUSY = 5;
const SQLITE_CORRUPT = 11;
const SQLITE_FULL = 13;
const SQLITE_NOTADB = 26;
/** How a full disk shows when it is the `-shm` file that cannot grow. */
const SQLITE_IOERR_SHMSIZE = 4874;

/** SQLite's primary result code, without the detail in the upper bits. */
export function resultCode(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

export function damaged(path: string, detail: string, cause?: unknown): BridleError {
  const fix = 'Restore it from a backup, or rescue what is left with the sqlite3 command ".recover".';
  return new BridleError('store-damaged', `${path} is damaged: ${detail}. ${fix}`, { cause });
}

export function notADatabase(path: string, cause?: unknown): BridleError {
  const message = `${path} is not a SQLite database, or its header is damaged. It was left as it is. Use another path.`;
  return new BridleError('store-damaged', message, { cause });
}

export function full(path: string, cause?: unknown): BridleError {
  const fix = 'What was stored before is intact. Free some space or delete threads, then resume the thread.';
  return new BridleError('store-full', `The disk that holds ${path} is full. ${fix}`, { cause });
}

/** Turns an error of SQLite or the file system into one that names the file, the cause and the fix. */
export function explain(cause: unknown, path: string): BridleError {
  if (cause instanceof BridleError) return cause;
  const { message, code, errcode } = cause as Error & { code?: string; errcode?: number };
  const result = resultCode(cause);
  if (result === SQLITE_NOTADB) return notADatabase(path, cause);
  if (result === SQLITE_CORRUPT) return damaged(path, message, cause);
  if (result === SQLITE_FULL || errcode === SQLITE_IOERR_SHMSIZE || code === 'ENOSPC') return full(path, cause);
  const fix =
    result === SQLITE_BUSY
      ? 'Another program keeps a write transaction open on it.'
      : 'Check that it is a file on a local disk, and that this user may write to it and to its folder.';
  return new BridleError('store-failed', `Could not use ${path}: ${message}. ${fix}`, { cause });
}

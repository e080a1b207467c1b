import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { sqliteStore } from '../src/index.ts';

/** A path in a folder that is removed when the test ends. */
export function scratchPath(name = 'threads.db') {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-sqlite-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}

/** A store that is closed when the test ends. */
export function open(path, options?) {
  const store = sqliteStore(path, options);
  onTestFinished(() => store.close());
  return store;
}

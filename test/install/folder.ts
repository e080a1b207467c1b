import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder outside the checkout, where nothing of ours resolves by accident. `remove` says when it goes. */
export function emptyFolder(remove = onTestFinished) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-install-')));
  remove(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

// Runs before each test file of `npm test`.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';

// Workspaces keep their checkpoints in the user's cache, and sweep it by a clock that a test may have set.
const cache = mkdtempSync(join(tmpdir(), 'test-cache-'));
process.env.XDG_CACHE_HOME = cache;

afterAll(() => {
  // The next file may run in this process.
  vi.useRealTimers();
  rmSync(cache, { recursive: true, force: true, maxRetries: 5 });
});

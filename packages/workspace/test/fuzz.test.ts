import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const RUNS = process.env.CI ? 20_000 : 2000;

test('no command line crashes or stalls the rules, in a heap of 256 MB', async () => {
  const script = join(import.meta.dirname, 'support/fuzz-commands.ts');
  const args = ['--max-old-space-size=256', '--conditions=bridle-source', script, String(RUNS)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 55_000 });
  expect(stdout).toBe('survived\n');
});

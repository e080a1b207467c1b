import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { folder } from './support.ts';

const [RUNS, CAP_MS] = process.env.CI ? [300, 400_000] : [50, 55_000];

it('no text crashes or stalls a parser, in a heap of 128 MB', { timeout: CAP_MS + 5000 }, async () => {
  const script = join(import.meta.dirname, 'fuzz-parsers.ts');
  const args = ['--max-old-space-size=128', '--conditions=bridle-source', script, folder(), String(RUNS)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: CAP_MS });
  expect(stdout).toBe('survived\n');
});

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';

const main = join(import.meta.dirname, '../../scripts/eval/main.ts');

test.each(['npm-fastq', 'pypi-parse'])('a scripted model fixes %s in the sandbox', async (id) => {
  const out = mkdtempSync(join(tmpdir(), 'bridle-real-'));
  onTestFinished(() => rmSync(out, { recursive: true, force: true }));
  const args = ['--conditions=bridle-source', main, '--suite', 'real', '--case', id, '--out', out];
  const { exitCode, all } = await execa(process.execPath, args, { all: true, reject: false });
  expect(exitCode, all).toBe(0);
  expect(JSON.parse(readFileSync(join(out, 'report.json'), 'utf8')).trials).toMatchObject([
    {
      status: 'completed',
      scores: [
        { name: 'verified', passed: true },
        { name: 'commit', passed: true },
        { name: 'approvals', detail: expect.stringMatching(/^[0-2] /) },
      ],
    },
  ]);
});

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('the verified-task example is refused by a check, then by the judge, and then completes', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['--conditions=bridle-source', 'main.ts'], {
    cwd: new URL('../../examples/verified-task', import.meta.url),
    env: { ...process.env, ANTHROPIC_API_KEY: '' },
  });
  expect(stdout.split('\n')[0]).toContain('scripted');
  expect(stdout).toMatch(/fail refund \(check\).*fail truthful \(judge\).*pass truthful \(judge\).*Status: completed/s);
});

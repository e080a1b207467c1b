import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { simulatedApi } from '../support/providers/index.ts';
import { call, ruling, together } from './support.ts';

async function example(env, name = 'verified-task') {
  const { PATH, NODE_COMPILE_CACHE, XDG_CACHE_HOME } = process.env;
  const { stdout } = await promisify(execFile)(process.execPath, ['--conditions=bridle-source', 'main.ts'], {
    cwd: new URL(`../../examples/${name}`, import.meta.url),
    env: { PATH, NODE_COMPILE_CACHE, XDG_CACHE_HOME, ...env },
  });
  return stdout;
}

test('the verified-task example is refused by a check, then by the judge, and then completes', async () => {
  const stdout = await example({});
  expect(stdout.split('\n')[0]).toContain('scripted');
  expect(stdout).toMatch(/fail refund \(check\).*fail truthful \(judge\).*pass truthful \(judge\).*Status: completed/s);
});

test("with a key, its worker and its judge go through Anthropic's package to a simulated API", async () => {
  const work = together(call('refund', { chargeId: 'ch_2' }), call('save_reply', { text: '$49, in 5 to 10 days.' }));
  const api = simulatedApi([work, 'Done.', ruling(true, ['#1', '#2'], 'truthful')]);
  const server = await api.listen();
  onTestFinished(() => server.close());
  const env = { ANTHROPIC_API_KEY: 'test', ANTHROPIC_BASE_URL: `${server.url}/v1`, MODEL: 'a', JUDGE_MODEL: 'b' };
  expect(await example(env)).toContain('Status: completed. Verified: true.');
  expect(api.requests.map(({ model }) => model)).toEqual(['a', 'a', 'b']);
  expect(api.refusals).toEqual([]);
});

test('the try-again example undoes two attempts, and leaves only the changes of the third', async () => {
  const stdout = await example({}, 'try-again');
  expect(stdout).toMatch(
    /scripted.*Attempt 1 failed.*your changes to package\.json.*Attempt 2 failed.*Verified: true/s,
  );
  expect(stdout.match(/^diff --git .*/gm)).toEqual(['diff --git a/leap.js b/leap.js']);
});

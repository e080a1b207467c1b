import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { repeated, scratch } from './support.ts';

async function example(name, { args = [], cwd = undefined, url = '' }) {
  const main = fileURLToPath(new URL(`../../examples/${name}/main.ts`, import.meta.url));
  const env = { ...process.env, NODE_OPTIONS: '--conditions=bridle-source', ANTHROPIC_API_KEY: '', DATABASE_URL: url };
  return (await promisify(execFile)(process.execPath, [main, ...args], { cwd, env })).stdout;
}

test('durable-approval pauses and exits, then finishes on its second start', async () => {
  const cwd = scratch(onTestFinished);
  const start = (...args) => example('durable-approval', { cwd, args });
  const first = await start();
  expect(first).toMatch(/^Using a scripted model.*Needs approval: refund.*Status: waiting/s);
  expect(first).not.toContain('tool runs');
  expect(await start()).toMatch(/Approving: refund.*tool runs.*on its way.*Status: completed/s);

  expect(await start()).toContain('Status: waiting');
  const denied = await start('deny', 'Too late.');
  expect(denied).toMatch(/could not refund.*Status: completed/s);
  expect(denied).not.toContain('tool runs');
});

test.runIf(hasPostgres())('workers finishes every order, though one worker is stopped', async () => {
  await expect(example('workers', {})).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('DATABASE_URL'),
  });
  const server = await startPostgres();
  onTestFinished(() => server.stop());
  const output = await example('workers', { url: server.url });
  expect(output).toMatch(/^Using a scripted model.*Sending SIGTERM/s);
  expect(output.match(/order \d: completed/g)).toHaveLength(8);
  const stages = output.match(/(pick|pack|ship) order \d/g);
  expect([stages.length, repeated(stages)]).toEqual([24, []]);
});

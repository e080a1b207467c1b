import { execFile, execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '@bridle/workspace';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { LIMITS, sweep } from '../../packages/workspace/src/checkpoints/sweep.ts';
import { call, fix, folder, project, snapshot, write } from './support.ts';

const age = (path, days) =>
  execFileSync('find', [path, '-exec', 'touch', '-d', new Date(Date.now() - days * 864e5).toISOString(), '{}', '+']);
const repositories = (checkpoints) => readdirSync(checkpoints).filter((name) => name.endsWith('.git'));

/** Four tasks, each of which finds another 200 kB that do not compress. */
async function history(options) {
  const made = project({}, options);
  const steps = [0, 1, 2, 3].flatMap((n) => [write('note', String(n)), 'Done.']);
  const thread = made.agent(steps, {}, { plugins: [made.ws] }).thread();
  const tasks = [];
  for (let n = 0; n < 4; n++) {
    made.put('data', randomBytes(200_000));
    tasks.push((await thread.run('Go.')).taskId);
  }
  await made.ws.close();
  const kept = () => Promise.all(tasks.map((task) => made.ws.diff(thread, { task }).then(Boolean, () => false)));
  return { ...made, thread, kept };
}

test('a sweep keeps the newest checkpoints that fit, and they still restore', async () => {
  const { checkpoints, kept, ws, thread } = await history();
  await sweep(checkpoints);
  expect(await kept()).toEqual([true, true, true, true]);
  await sweep(checkpoints, { ...LIMITS, perRoot: 3 });
  expect(await kept()).toEqual([false, true, true, true]);

  await sweep(checkpoints, { ...LIMITS, bytes: 400_000 });
  expect(await kept()).toEqual([false, false, false, true]);
  expect(Number.parseInt(execFileSync('du', ['-sk', checkpoints], { encoding: 'utf8' }), 10)).toBeLessThan(400);
  expect(await ws.restore(thread)).toEqual([{ path: 'note', kind: 'modified' }]);
});

test.each([
  ['has not been used for a month', 31, false],
  ['is gone', 1, true],
])('a task removes the checkpoints of another root that %s, and nothing else', async (_, days, gone) => {
  const old = project();
  await old.agent([fix, 'Done.']).run('Go.');
  await old.ws.close();
  const { checkpoints } = old;
  const [name] = repositories(checkpoints);
  writeFileSync(join(checkpoints, 'mine'), '');
  age(checkpoints, days);
  if (gone) rmSync(old.root, { recursive: true });

  const next = project({}, { checkpoints });
  await next.agent([fix, 'Done.']).run('Go.');
  await next.ws.close();
  expect([name, 'mine'].map((each) => existsSync(join(checkpoints, each)))).toEqual([false, true]);
  expect(repositories(checkpoints)).toHaveLength(1);
});

test('threads that start at once in one root each get a checkpoint', async () => {
  const { ws, agent, root } = project();
  const before = snapshot(root);
  const threads = ['a', 'b', 'c', 'd'].map((name) =>
    agent([write(name, name), 'Done.'], {}, { plugins: [ws] }).thread(),
  );
  await Promise.all(threads.map((thread) => thread.run('Go.')));
  expect(await ws.restore(threads[1])).toEqual([{ path: 'b', kind: 'deleted' }]);
  for (const thread of threads) await ws.restore(thread);
  expect(snapshot(root)).toEqual(before);
});

test.each([[undefined], [false]])(
  "with checkpoints: %s, the workspace's entries grow with the files changed",
  async (off) => {
    const bytesFor = async (steps) => {
      const root = folder();
      const ws = workspace({ root, sandbox: 'off', checkpoints: off ?? folder() });
      const execute = ({ n }) => {
        for (let file = 0; file < 50; file++) writeFileSync(join(root, `${n}-${file}`), `${n} ${file}`);
        return n;
      };
      const tools = { make: tool({ inputSchema: z.object({ n: z.number() }), execute }) };
      const model = scriptedModel([...Array.from({ length: steps }, (_, n) => call('make', { n })), 'Done.']);
      const thread = createAgent({ model, tools, autonomy: 'act', plugins: [ws] }).thread();
      expect((await thread.run('Go.')).changes).toHaveLength(steps * 50);
      await ws.close();
      return JSON.stringify((await Array.fromAsync(thread.entries())).filter(({ type }) => type === 'plugin')).length;
    };
    expect(await bytesFor(20)).toBeLessThan(11 * (await bytesFor(2)));
  },
);

test('a task that began with no checkpoint goes on without one, and the next task has one', async () => {
  const { ws, root, agent } = project();
  const before = workspace({ root, sandbox: 'off', checkpoints: false });
  const first = agent([fix, new Error('Gone.')], {}, { plugins: [before], limits: { retries: 0 } });
  await expect(first.thread('t').run('Go.')).rejects.toThrow(/Gone/);
  const model = scriptedModel([write('a', 'a'), 'Done.', write('b', 'b'), 'Done.']);
  const thread = first.with({ model, plugins: [ws] }).thread('t');
  expect((await thread.resume()).changes.map(({ path }) => path)).toEqual(['a', 'src/sum.sh']);
  await expect(ws.restore(thread)).rejects.toThrow(/none was taken/);
  await thread.run('More.');
  expect(await ws.restore(thread)).toEqual([{ path: 'b', kind: 'deleted' }]);
  await before.close();
});

test('where git is missing, changes are tracked and checks run as before', async () => {
  const { root } = project();
  const bin = folder();
  for (const name of ['bash', 'sh', 'rm', 'chmod', 'mkfifo']) {
    symlinkSync(execFileSync('which', [name], { encoding: 'utf8' }).trim(), join(bin, name));
  }
  const program = `
    import { checklist, createAgent } from '@bridle/core';
    import { scriptedModel } from '@bridle/core/testing';
    import { workspace } from '@bridle/workspace';
    const ws = workspace({ root: process.argv[1], sandbox: 'off' });
    const items = [{ id: 'tests', description: 'Pass.', check: ws.command('sh run-tests.sh') }];
    const model = scriptedModel(JSON.parse(process.argv[2]));
    const thread = createAgent({ model, autonomy: 'act', plugins: [ws, checklist({ items })] }).thread();
    const { verified, changes } = await thread.run('Go.');
    console.log(JSON.stringify({ verified, changes, error: await ws.diff(thread).catch((error) => error.message) }));`;
  const flags = [
    '--conditions=bridle-source',
    '--input-type=module',
    '-e',
    program,
    root,
    JSON.stringify([fix, 'Done.']),
  ];
  const { stdout } = await promisify(execFile)(process.execPath, flags, {
    cwd: import.meta.dirname,
    env: { PATH: bin },
  });
  expect(JSON.parse(stdout)).toEqual({
    verified: true,
    changes: [{ path: 'src/sum.sh', kind: 'modified' }],
    error: 'diff() needs git, which is not on PATH.',
  });
});

import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { memoryStore } from '@bridle/core';
import { sqliteStore } from '@bridle/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { done, itemOf, judgeSaying, look, mailbox, project, send, shell, todo, userTexts } from './support.ts';

const lost = new Error('The connection is gone.');
const noRetries = { limits: { retries: 0 } };

/** Plays `steps` until the model fails, which leaves the task open for another agent. */
async function interrupted(agent, steps, list, store = memoryStore()) {
  await expect(
    agent([...steps, lost], list, { store, ...noRetries })
      .thread('t')
      .run('Go.'),
  ).rejects.toThrow(/gone/);
  return store;
}

test('items and attempts survive a restart', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-verdict-'));
  const { agent } = mailbox();
  await (
    await interrupted(agent, [todo('Tell Bo.'), 'Done.'], { maxAttempts: 2 }, sqliteStore(join(folder, 'db')))
  ).close();
  const store = sqliteStore(join(folder, 'db'));
  onTestFinished(async () => {
    await store.close();
    rmSync(folder, { recursive: true });
  });
  const result = await agent(['Done.'], { maxAttempts: 2 }, { store }).thread('t').resume();
  expect(result).toMatchObject({ status: 'unverified', reason: 'Failed on attempt 2 of 2: sent, todo-1.' });
});

test('a process that is killed in the middle of a check leaves the next one to run it, with the same baseline', async () => {
  const { agent, root, tests } = project();
  const program = `
    import { checklist, createAgent } from '@bridle/core';
    import { scriptedModel } from '@bridle/core/testing';
    import { sqliteStore } from '@bridle/sqlite';
    import { workspace } from '@bridle/workspace';
    const [root, steps] = process.argv.slice(1);
    const ws = workspace({ root, sandbox: 'off' });
    const items = [
      { id: 'first', description: 'Holds.', check: () => process.kill(process.pid, 'SIGKILL') },
      { id: 'tests', description: 'Pass.', check: ws.command('sh run-tests.sh', { protect: ['test'] }) },
    ];
    const model = scriptedModel(JSON.parse(steps));
    const store = sqliteStore(root + '/build/db');
    await createAgent({ model, store, autonomy: 'act', plugins: [ws, checklist({ items })] }).thread('t').run('Go.');`;
  mkdirSync(join(root, 'build'));
  const steps = JSON.stringify([shell('rm test/sum.sh'), 'Done.']);
  const flags = ['--conditions=bridle-source', '--input-type=module', '-e', program, root, steps];
  const killed = promisify(execFile)(process.execPath, flags, { cwd: import.meta.dirname });
  await expect(killed).rejects.toMatchObject({ signal: 'SIGKILL' });

  const store = sqliteStore(join(root, 'build/db'));
  onTestFinished(() => store.close());
  const items = [{ id: 'first', description: 'Holds.', check: () => true }, tests(['test'])];
  const result = await agent([], { items }, { store }).thread('t').resume({ takeover: true });
  expect(result).toMatchObject({ status: 'unverified', steps: 2 });
  expect(itemOf(result, 'first').status).toBe('pass');
  expect(itemOf(result, 'tests').detail).toContain('test/sum.sh (deleted)');
});

test.each([
  ['has lost the item', { items: [] }, {}],
  ['has the item without its check', { items: [{ id: 'sent', description: 'Anything.' }], judge: judgeSaying() }, {}],
  ['has no checklist', {}, { plugins: [] }],
])('a process that %s cannot complete the task', async (_, list, more) => {
  const { agent } = mailbox();
  const store = await interrupted(agent, [send()]);
  const result = await agent(['Done.'], list, { store, ...more })
    .thread('t')
    .resume();
  expect(result).toMatchObject({ status: 'unverified', verified: false });
  expect(itemOf(result, 'sent')).toMatchObject({ status: 'open', description: 'The mail is sent.' });
});

test.each([
  [false, 'unverified'],
  [true, 'completed'],
])('a check that a deploy adds to an open task runs, and if it gives %s the task is %s', async (passes, status) => {
  const { agent, item } = mailbox();
  const store = await interrupted(agent, [send()]);
  const items = [item, { id: 'added', description: 'New.', check: () => passes }];
  const result = await agent(['Done.'], { items }, { store }).thread('t').resume();
  expect([result.status, itemOf(result, 'added').decidedBy]).toEqual([status, 'check']);
});

test('a process that has lost the judge cannot complete the task', async () => {
  const { agent } = mailbox();
  const store = await interrupted(agent, [send()], { judge: judgeSaying(), acceptance: true });
  const result = await agent(['Done.'], {}, { store }).thread('t').resume();
  expect(result).toMatchObject({ status: 'unverified', reason: expect.stringMatching(/final-claim.*judge/) });
});

test.each([
  ['nothing', [], /does not protect what it did/],
  ['less', ['run-tests.sh'], /Protected, but changed.*test\/sum\.sh/],
])('a process that protects %s cannot complete the task', async (_, protect, why) => {
  const { agent, tests } = project();
  const store = await interrupted(agent, [shell('rm test/sum.sh')]);
  const result = await agent(['Done.'], { items: [tests(protect)] }, { store })
    .thread('t')
    .resume();
  expect(result.status).toBe('unverified');
  expect(itemOf(result, 'tests').detail).toMatch(why);
});

test('protection that is added in the middle of a task does not bless what it has done', async () => {
  const { agent, ws } = project();
  const store = memoryStore();
  const bare = agent([shell('rm test/sum.sh'), lost], {}, { store, plugins: [ws], ...noRetries });
  await expect(bare.thread('t').run('Go.')).rejects.toThrow(/gone/);
  expect((await agent(['Done.'], {}, { store }).thread('t').resume()).status).toBe('unverified');
});

test('a second task gets its own items, attempts and evidence', async () => {
  const items = ({ input, data, metadata }) => [
    { id: input, description: `${data} ${metadata.user}`, check: () => false },
  ];
  const steps = [todo('Old.'), send(), 'Done.', 'Done.', todo('New.'), done('todo-1', 'send'), 'Done.', 'Done.'];
  const thread = mailbox()
    .agent(steps, { items, maxAttempts: 2 })
    .thread('t', { metadata: { user: 'u1' } });
  await thread.run('first', { data: 1 });
  const second = await thread.run('second', { data: 2 });
  expect(second.steps).toBe(4);
  expect(second.verdict.items).toMatchObject([
    { id: 'second', description: '2 u1' },
    { id: 'todo-1', description: 'New.', status: 'fail' },
  ]);
});

test('a fork has the items and the baselines', async () => {
  const { agent } = project();
  const store = await interrupted(agent, [todo('Explain.'), shell('rm test/sum.sh')]);
  const fork = await agent(['Done.'], {}, { store }).thread('t').fork();
  const result = await fork.resume();
  expect(itemOf(result, 'tests').detail).toContain('test/sum.sh (deleted)');
  expect(itemOf(result, 'todo-1').status).toBe('fail');
});

test('after a summary the model still sees the list, and can cite a call from before it', async () => {
  const { agent } = mailbox();
  const store = await interrupted(agent, [todo('Tell Bo.'), send(), look('a'.repeat(9_000)), look('b')]);
  const forget = { name: 'forget', compact: () => ({ summary: 'Some work.', through: 3 }) };
  const worker = agent([done('todo-1', 'send'), 'Done.'], {}, { store, compaction: [forget] });
  await worker.thread('t').compact();
  const result = await worker.thread('t').resume();

  const [request] = worker.options.model.requests;
  expect(JSON.stringify(request.prompt)).not.toContain('checklist_add');
  expect(userTexts(request).join()).toMatch(/sent \[open\].*todo-1 \[open\]: Tell Bo\./s);
  expect(result.status).toBe('completed');
});

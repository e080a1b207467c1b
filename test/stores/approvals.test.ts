import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { ledger, scratch, start } from './support.ts';

test("a grandchild's approvals are answered at the root, in any order, with a new process for every move", async () => {
  const folder = scratch(onTestFinished);
  const files = { path: join(folder, 'db'), effects: join(folder, 'effects') };
  const done = ledger(files.effects).lines;
  async function inNewProcess(method, ...args) {
    const { ready, exited } = start(new URL('approver.ts', import.meta.url), { ...files, method, args });
    return (await Promise.all([ready, exited]))[0];
  }

  const { status, pending } = await inNewProcess('run', 'task: settle up');
  const [baker, grocer] = ['baker', 'grocer'].map((to) => pending.find(({ input }) => input.to === to));
  expect([status, pending.length, baker.path, done()]).toEqual(['waiting', 2, ['manager', 'clerk'], ['office']]);
  expect(await inNewProcess('answer', 'other', { approved: true })).toEqual({ code: 'unknown-pending' });

  expect(await inNewProcess('answer', grocer.id, { approved: true })).toEqual({});
  expect(await inNewProcess('resume')).toMatchObject({ status: 'waiting', pending: [baker] });
  expect(await inNewProcess('answer', grocer.id, { approved: true })).toEqual({});
  expect(await inNewProcess('answer', baker.id, { approved: false, reason: 'Paid already.' })).toEqual({});
  expect(await inNewProcess('resume')).toMatchObject({ status: 'completed' });
  expect(done()).toEqual(['office', 'grocer']);

  const db = new DatabaseSync(files.path);
  onTestFinished(() => db.close());
  expect(db.prepare('SELECT status FROM threads').all()).toMatchObject(Array(3).fill({ status: 'completed' }));
  expect(db.prepare(`SELECT body FROM entries WHERE body LIKE '%"status":"denied"%'`).all()).toMatchObject([
    { body: expect.stringContaining('Paid already.') },
  ]);
}, 300_000);

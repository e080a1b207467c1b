import { join } from 'node:path';
import { tool } from '@bridle/core';
import { sqliteStore } from '@bridle/sqlite';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { judgeSaying, mailbox, project, ruling, send, shell } from './support.ts';

const no = ruling(false, []);

test("the agent's own store in the root is not a write", async () => {
  const { agent, tests, root } = project();
  const store = sqliteStore(join(root, 'data/threads.db'));
  const list = { items: [tests([], 'true')], judge: judgeSaying(no) };
  const result = await agent([shell('ls'), 'I wrote it.'], list, { store }).run('Go.');
  await store.close();
  expect(result).toMatchObject({ status: 'unverified', changes: [] });
});

test('a claim that the judge refused goes back to it, even though a check has since written a file', async () => {
  const { agent, tests } = project();
  const judge = judgeSaying(no, no);
  const list = { items: [tests([], 'echo ok > report.txt')], judge, maxAttempts: 2 };
  expect((await agent([shell('ls'), 'I wrote it.', 'I did.'], list).run('Go.')).status).toBe('unverified');
  judge.assertDone();
});

test.each([undefined, 'write'])('with effects %s, another job does not make a failed one good', async (effects) => {
  const { agent, tools } = mailbox();
  const plain = tool({ inputSchema: z.object({ to: z.string() }), effects, execute: tools.send.execute });
  const worker = agent([send('bo'), send(), 'Sent both.'], { judge: judgeSaying(no) }, { tools: { send: plain } });
  expect((await worker.run('Go.')).status).toBe('unverified');
});

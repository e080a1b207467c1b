import { constants } from 'node:buffer';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { sqliteStore } from '@bridle/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { diskUse } from './disk-use.ts';
import { delivered, logOf, scratch } from './support.ts';

const newPath = () => join(scratch(onTestFinished), 'threads.db');
const returning = (value) => ({ get: tool({ inputSchema: { type: 'object' }, execute: () => value }) });
const GET = { calls: [{ toolName: 'get' }] };

function open(path, script, options = {}) {
  const store = sqliteStore(path);
  onTestFinished(() => store.close());
  const model = scriptedModel(script);
  return { store, model, thread: createAgent({ store, model, ...options }).thread('t') };
}

test('1,000 steps with results of 1 KB take at most 2.5 MB, and twice the steps take twice the space', async () => {
  const [short, long] = [await diskUse(scratch(onTestFinished), 1000), await diskUse(scratch(onTestFinished), 2000)];
  expect([short.steps, long.steps]).toEqual([1001, 2001]);
  expect(Math.max(short.open, short.closed)).toBeLessThanOrEqual(2_500_000);
  expect(long.closed / short.closed).toBeCloseTo(2, 1);
});

test('a thread whose last write was torn inside a character goes on from the write before', async () => {
  const [path, copy] = [newPath(), newPath()];
  await open(path, ['Kept.', 'Torn 😀 here.']).thread.run('One.');
  await open(path, ['Torn 😀 here.']).thread.run('Two.');
  const wal = readFileSync(`${path}-wal`);
  copyFileSync(path, copy);
  writeFileSync(`${copy}-wal`, Buffer.concat([wal.subarray(0, wal.indexOf('Torn ') + 7), Buffer.alloc(9000)]));

  const { thread, store } = open(copy, ['Again.']);
  expect(await thread.resume({ takeover: true })).toMatchObject({ status: 'completed', text: 'Again.' });
  await store.close();
  const log = await logOf(open(copy, []).thread);
  expect(delivered(log)).toEqual(['One.', 'Two.']);
  expect(log.filter(({ type }) => type === 'step').map(({ content }) => content[0].text)).toEqual(['Kept.', 'Again.']);
});

test('a damaged thread is an error, never an empty or missing thread, and its log is left alone', async () => {
  const path = newPath();
  await open(path, ['First answer.']).thread.run('One.');
  const db = new DatabaseSync(path);
  onTestFinished(() => db.close());
  db.exec("UPDATE entries SET body = replace(body, 'First', 'Fir?t')");
  const rows = () => db.prepare('SELECT body FROM entries').all();
  const before = rows();

  const { thread, model } = open(path, ['Never.']);
  for (const use of [() => thread.inspect(), () => thread.resume(), () => thread.run('Two.'), () => logOf(thread)]) {
    await expect(use()).rejects.toMatchObject({ code: 'store-damaged' });
  }
  expect(model.requests).toEqual([]);
  expect(rows()).toEqual(before);
});

test('line separators, NUL and emoji in a result reach the model unchanged after a reload', async () => {
  const [path, text] = [newPath(), 'a\u2028b\u2029c\r\nd\0e😀'];
  const first = open(path, [GET, 'Done.'], { tools: returning(text) });
  await first.thread.run(text);
  await first.store.close();
  const { thread, model } = open(path, ['Again.'], { tools: returning(text) });
  await thread.run('More.');
  const { prompt } = model.requests[0];
  expect(prompt.find(({ role }) => role === 'tool').content[0].output.value).toBe(text);
  expect(prompt.find(({ role }) => role === 'user').content[0].text).toBe(text);
});

test('a large output is kept beside the log, which stays small', async () => {
  const { thread, store } = open(newPath(), [GET, 'Done.'], { tools: returning('a line\n'.repeat(1_000_000)) });
  await thread.run('Go.');
  const log = await logOf(thread);
  expect(JSON.stringify(log).length).toBeLessThan(100_000);
  expect(await store.getBlob('t', log.find(({ blob }) => blob).blob)).toHaveLength(7_000_000);
});

test.runIf(process.env.CI)(
  'a log longer than the longest string opens and continues',
  async () => {
    const { store, thread } = open(newPath(), ['First.', 'Second.']);
    await thread.run('One.');
    const entry = JSON.stringify({ v: 1, at: 0, type: 'plugin', plugin: 'gone', data: 'x'.repeat(50_000) });
    const batch = Array(500).fill(entry);
    let position = (await logOf(thread)).length;
    await store.claim('t', { owner: 'test', ms: 600_000 });
    for (let size = 0; size <= constants.MAX_STRING_LENGTH; size += entry.length * batch.length) {
      expect(await store.append('t', batch, { owner: 'test', position })).toBe('ok');
      position += batch.length;
    }
    await store.release('t', 'test');
    expect(await thread.run('Two.')).toMatchObject({ status: 'completed', text: 'Second.' });
  },
  300_000,
);

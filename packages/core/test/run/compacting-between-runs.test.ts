import { getEventListeners } from 'node:events';
import { memoryStore } from '@bridle/core';
import { expect, it } from 'vitest';
import { collect, never, ofType, promptText, scripted, spy } from '../support.ts';

async function answered(compact, options = {}) {
  const strategy = spy({ execute: compact });
  const compaction = [{ name: 'mine', compact: strategy.execute }];
  const { agent, model } = scripted(['a long answer', 'ok'], { compaction, ...options });
  const thread = agent.thread('t');
  await thread.run('go');
  return { thread, model, asked: strategy.ran };
}
const summary = () => ({ summary: 'In short.', through: 1 });

it('compacts as far as it can, however short the history, and lets the thread go', async () => {
  const { thread, model, asked } = await answered(summary);
  await thread.compact();
  expect(asked.map(({ target }) => target)).toEqual([0]);
  await thread.run('more');
  expect(promptText(model.requests[1])).toContain('In short.');
  expect(promptText(model.requests[1])).not.toContain('a long answer');
});

it('asks no strategy about a thread whose only task was rewound', async () => {
  const { thread, asked } = await answered(summary);
  await thread.rewind();
  await thread.compact();
  expect(asked).toEqual([]);
});

it('does nothing to a thread that no model has seen', async () => {
  const thread = scripted([]).agent.thread();
  await thread.run('go', { signal: AbortSignal.abort() });
  await thread.compact();
  expect((await collect(thread.entries())).at(-1).type).toBe('run-end');
});

it("rejects with the signal's reason, and asks no strategy, if it has already aborted", async () => {
  const { thread, asked } = await answered(summary);
  const reason = new Error('the user left');
  await expect(thread.compact({ signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
  expect(asked).toEqual([]);
});

it('says that the thread was cancelled, without waiting for the strategy', async () => {
  const { thread } = await answered(() => thread.cancel().then(never));
  await thread.enqueue('later');
  await expect(thread.compact()).rejects.toMatchObject({
    code: 'thread-busy',
    threadId: 't',
    message: expect.stringContaining('Thread t was cancelled during the compaction'),
    cause: { name: 'AbortError' },
  });
  expect(ofType(await collect(thread.entries()), 'compaction')).toEqual([]);
});

it("passes on the store's failure", async () => {
  const store = memoryStore();
  const append = (id, texts, expected) =>
    texts[0].includes('"compaction"') ? Promise.reject(new Error('disk full')) : store.append(id, texts, expected);
  const { thread } = await answered(summary, { store: { ...store, append } });
  await expect(thread.compact()).rejects.toMatchObject({ code: 'store-failed' });
});

it('leaves no listener on a signal that the host uses again', async () => {
  const { thread } = await answered(summary);
  const { signal } = new AbortController();
  await thread.compact({ signal });
  await thread.run('more', { signal });
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

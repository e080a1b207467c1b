import { getEventListeners } from 'node:events';
import { memoryStore } from '@bridle/core';
import { afterEach, expect, it, vi } from 'vitest';
import { LogCache } from '../../src/log/cache.ts';
import { readEntries } from '../../src/log/follow.ts';
import { collect, tick } from '../support.ts';
import { added, cancel } from './entries.ts';

afterEach(() => vi.useRealTimers());

/** A thread with these entries. `counts.entries` is how many the store has sent. */
async function threadWith(bodies, more = {}) {
  const store = memoryStore();
  await store.create({ id: 't', metadata: {} });
  let keys = 0;
  const post = (body) => store.post('t', JSON.stringify({ ...body, v: 1, at: 0 }), `${keys++}`);
  for (const body of bodies) await post(body);
  const counts = { entries: 0, reads: 0 };
  const read = async (...args) => {
    const page = await store.read(...args);
    counts.reads++;
    counts.entries += page.length;
    return page;
  };
  const cache = new LogCache({ ...store, read, ...more });
  return { cache, post, counts, entries: (options = {}) => readEntries(cache, 't', options) };
}

const positions = async (entries) => (await collect(entries)).map(({ seq }) => seq);
const three = [cancel(), cancel(), cancel()];

it('says that a thread does not exist', async () => {
  const entries = readEntries(new LogCache(memoryStore()), 'none', {});
  await expect(entries.next()).rejects.toMatchObject({ code: 'thread-not-found', threadId: 'none' });
});

it('reads only the tail of a log that it does not know, and keeps one that it read whole', async () => {
  const { entries, counts, cache } = await threadWith(three);
  expect([await positions(entries({ after: 2 })), counts.entries, cache.has('t')]).toEqual([[3], 1, false]);
  expect([await positions(entries()), cache.has('t')]).toEqual([[1, 2, 3], true]);
  expect(await positions(entries({ after: 1 }))).toEqual([2, 3]);
});

it('follows new entries, whether they come while it waits or while its reader is busy', async () => {
  const { entries, post, counts } = await threadWith([cancel()]);
  const following = entries({ follow: true });
  await following.next();
  await post(cancel());
  expect((await following.next()).value.seq).toBe(2);
  const waiting = following.next();
  const { reads } = counts;
  await tick();
  expect(counts.reads).toBe(reads);
  await post(cancel());
  expect((await waiting).value.seq).toBe(3);
  await following.return();
});

it('does not read again for a report of a position that it has reached', async () => {
  const listeners = new Set();
  const watch = (_, listener) => listeners.add(listener) && (() => listeners.delete(listener));
  const { entries, counts } = await threadWith(three, { watch });
  const abort = new AbortController();
  const read = positions(entries({ follow: true, signal: abort.signal }));
  await tick();
  for (const listener of listeners) listener(3);
  await tick();
  abort.abort();
  expect([await read, counts.reads, listeners.size]).toEqual([[1, 2, 3], 1, 0]);
});

it('polls a store that cannot be watched, and leaves no timer or listener when it is aborted', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const { entries, post } = await threadWith([cancel()], { watch: undefined });
  const abort = new AbortController();
  const read = positions(entries({ follow: true, signal: abort.signal }));
  await tick();
  await post(cancel());
  vi.advanceTimersByTime(250);
  await tick();
  abort.abort();
  expect([await read, vi.getTimerCount(), getEventListeners(abort.signal, 'abort')]).toEqual([[1, 2], 0, []]);
});

it('reads nothing once its signal is aborted', async () => {
  const { entries } = await threadWith(three);
  expect(await positions(entries({ signal: AbortSignal.abort() }))).toEqual([]);
});

const adds = (path, length) => ({
  type: 'plugin',
  plugin: 'bridle/changes',
  data: { from: 2, pieces: [[0, length], added(path)] },
});
const lists = [cancel(), { type: 'changes', changes: [added('a')] }, adds('b', 1), adds('c', 2), adds('d', 3)];
const paths = ({ changes }) => changes.map(({ path }) => path).join('');

it('reads lists of changes whole from the middle of a log, and goes back for them once', async () => {
  const { entries, counts } = await threadWith(lists);
  expect([(await collect(entries({ after: 3 }))).map(paths), counts.entries]).toEqual([['abc', 'abcd'], 4]);
});

it('names the right entry when one that it goes back for is damaged', async () => {
  const { entries } = await threadWith(lists.with(2, {}));
  await expect(entries({ after: 3 }).next()).rejects.toThrow('Entry 3 of thread t is damaged');
});

it('builds later lists unharmed by a reader that changes the ones it is given', async () => {
  const { entries } = await threadWith(lists);
  const read = [];
  for await (const entry of entries({ after: 1 })) {
    read.push(paths(entry));
    entry.changes[0].path = 'spoilt';
  }
  expect(read).toEqual(['a', 'ab', 'abc', 'abcd']);
});

import { memoryStore } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { cacheOf, LogCache, takeState } from '../../src/log/cache.ts';
import { initialState } from '../../src/log/state.ts';

const MEBIBYTE = 'x'.repeat(2 ** 20);
const mebibytes = (count) => Array(count).fill(MEBIBYTE);
const task = (id) => JSON.stringify({ type: 'task', id });

/** A cache on logs that the test can change at will. `read` has every entry that the cache was sent. */
function cacheOn(logs) {
  const read = [];
  const store = {
    async read(threadId, after, limit) {
      const page = (logs[threadId] ?? []).slice(after, after + limit);
      read.push(...page);
      return page;
    },
  };
  const cache = new LogCache(store);
  const kept = () => Object.keys(logs).filter((id) => cache.has(id));
  return { cache, read, kept };
}

describe('loading', () => {
  it('shares one cache for each store', () => {
    const store = memoryStore();
    expect(cacheOf(store)).toBe(cacheOf(store));
    expect(cacheOf(store)).not.toBe(cacheOf(memoryStore()));
  });

  it('reads a log of several pages whole, and each entry once', async () => {
    const t = Array.from({ length: 4001 }, (_, n) => `${n}`);
    const { cache, read } = cacheOn({ t });
    expect([(await cache.load('t')).texts.join(), read.length]).toEqual([t.join(), 4001]);
  });

  it('reads again only the latest task, the last entry and what is new', async () => {
    const t = [task('one'), 'a', task('two'), 'b', 'c'];
    const { cache, read } = cacheOn({ t });
    await cache.load('t');
    t.push('d');
    read.length = 0;
    expect([(await cache.load('t')).texts, read]).toEqual([t, [task('two'), 'c', 'd']]);
  });

  it.each([
    ['another task', ['a', task('two'), 'b', 'c']],
    ['another last entry', ['a', task('one'), 'other', 'c']],
    ['fewer entries', ['a', task('one')]],
    ['no entries', []],
  ])('starts again when the store has %s', async (_, replaced) => {
    const logs = { t: ['a', task('one'), 'b'] };
    const { cache } = cacheOn(logs);
    await cache.load('t');
    logs.t = replaced;
    expect((await cache.load('t')).texts).toEqual(replaced);
  });

  it('adds what a run stored, with no entry twice and no gap', async () => {
    const { cache } = cacheOn({ t: ['a', 'b'] });
    const log = await cache.load('t');
    expect(cache.extend(log, 1, ['b', 'c'])).toBe(true);
    cache.extend(log, 4, ['e']);
    expect(log.texts).toEqual(['a', 'b', 'c']);
  });

  it('does not add to a log that it has let go', async () => {
    const { cache } = cacheOn({ t: ['a'] });
    const log = await cache.load('t');
    cache.forget('t');
    expect([cache.extend(log, 1, ['b']), log.texts]).toEqual([false, ['a']]);
  });

  it('reports a damaged entry each time, and keeps no state that was folded halfway', async () => {
    const t = ['{"v":1,"type":"cancel"}'];
    const { cache } = cacheOn({ t });
    await cache.state('t');
    t.push('{"v":1,"type":"input"}', '{');
    await expect(cache.state('t')).rejects.toMatchObject({ code: 'store-damaged' });
    await expect(cache.state('t')).rejects.toMatchObject({ code: 'store-damaged' });
    expect((await cache.load('t')).plain).toBeUndefined();
  });
});

describe('limits', () => {
  it('keeps 500 threads, and lets go of the one that was used longest ago', async () => {
    const { cache } = cacheOn({});
    for (let id = 0; id < 500; id++) await cache.load(`${id}`);
    expect(cache.has('0')).toBe(true);
    await cache.load('0');
    await cache.load('new');
    expect(['0', '1', '2', 'new'].map((id) => cache.has(id))).toEqual([true, false, true, true]);
  });

  it('keeps 32 MiB of text however often it is loaded, and no more', async () => {
    const { cache, kept } = cacheOn({ a: mebibytes(16), b: mebibytes(16) });
    for (const id of ['a', 'b', 'a']) await cache.load(id);
    const log = await cache.load('b');
    expect(kept()).toEqual(['a', 'b']);
    cache.extend(log, 16, ['x']);
    expect(kept()).toEqual(['b']);
  });

  it.each([
    [32, ['large']],
    [33, ['small']],
  ])('makes room for a log of %i MiB only if it can keep it', async (size, left) => {
    const { cache, kept } = cacheOn({ small: ['a'], large: mebibytes(size) });
    await cache.load('small');
    expect([(await cache.load('large')).texts.length, kept()]).toEqual([size, left]);
  });
});

describe('the state that a run left', () => {
  const [a, b] = ['a', 'b'].map((name) => ({ name, state: { initial: 0, reduce: (n) => n + 1 } }));
  const leftBy = (plugins, more) => ({ left: { plugins, state: { ...initialState(plugins), position: 7, ...more } } });

  it.each([
    ['the same reducers', [a, { ...b }], 7],
    ['another reducer', [a, { ...b, state: { ...b.state } }], 0],
    ['another name', [a, { ...b, name: 'c' }], 0],
    ['a plugin more', [a, b, { name: 'c' }], 0],
    ['a plugin fewer', [a], 0],
  ])('is reused only if it fits, by a run with %s', (_, plugins, position) => {
    expect(takeState(leftBy([a, b]), plugins).position).toBe(position);
  });

  it('is given out once, with the data of its task as it was stored', () => {
    const log = leftBy([], { task: { data: { changed: true }, storedData: '{"user":7}' } });
    expect([takeState(log, []).task.data, takeState(log, []).position]).toEqual([{ user: 7 }, 0]);
  });
});

import { memoryStore } from '@bridle/core';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { LogCache } from '../../src/log/cache.ts';
import { Journal } from '../../src/log/journal.ts';
import { withErrorCodes } from '../../src/log/store-calls.ts';
import { down, tick } from '../support.ts';
import { answer, cancel, end, input, note, start, task, used } from './entries.ts';

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] }));
afterEach(() => vi.useRealTimers());

/** An open journal on a store whose methods can be swapped. It learns of the inbox only by `report`, or by appending. */
async function opened(plugins = []) {
  const inner = memoryStore();
  await inner.create({ id: 't', metadata: {} });
  const watchers = new Set();
  const store = { ...inner, watch: (_, listener) => watchers.add(listener) && (() => watchers.delete(listener)) };
  const [cache, heard] = [new LogCache(withErrorCodes(store)), []];
  const journal = new Journal(cache, 't', plugins, {
    committed: ({ seq, type }) => heard.push(`${seq} ${type}`),
    caughtUp: () => heard.push('caught up'),
    failed: ({ code }) => heard.push(`failed: ${code}`),
    lost: ({ code }) => heard.push(`lost: ${code}`),
  });
  await journal.open();
  let keys = 0;
  const post = (body) => inner.post('t', JSON.stringify({ ...body, v: 1, at: 0 }), `${keys++}`);
  const report = (...positions) => {
    for (const position of positions) for (const watcher of watchers) watcher(position);
    return tick();
  };
  const stored = async (key = 'type') => (await inner.read('t', 0, 99)).map((text) => JSON.parse(text)[key]);
  return { inner, store, cache, journal, heard, watchers, post, report, stored };
}

const codeOf = (promise) => promise.catch(({ code }) => code);

describe('committing', () => {
  it('stores batches in the order given, and then reports each entry', async () => {
    const { journal, heard, stored } = await opened();
    const batches = [[start(), task('a')], [], [note()], () => [end('completed')]];
    expect(await Promise.all(batches.map((batch) => journal.commit(batch)))).toEqual([true, false, true, true]);
    expect(await stored()).toEqual(['run-start', 'task', 'note', 'run-end']);
    expect(heard).toEqual(['1 run-start', '2 task', '3 note', '4 run-end']);
  });

  it.each([
    ['running', [start(), task('a')]],
    ['waiting', [start(), task('a'), end('waiting')]],
    ['aborted', [task('a'), { type: 'rewind', task: 'a', status: 'aborted' }]],
    ['idle', [task('a')]],
  ])("sets the thread's status to %s with the batch that makes it so", async (status, batch) => {
    const { journal, inner } = await opened();
    await journal.commit(batch);
    expect((await inner.get('t')).status).toBe(status);
  });

  it('stores usage in format 2 only before the first task', async () => {
    const { journal, stored } = await opened();
    for (const body of [{ type: 'usage', usage: used(1) }, task('a'), { type: 'usage', usage: used(1) }])
      await journal.commit([body]);
    expect(await stored('v')).toEqual([2, 1, 1]);
  });

  it('decides again on the latest state when the inbox grew first', async () => {
    const { journal, post, heard, stored } = await opened();
    for (const body of [input('a'), answer('p', {}), { type: 'autonomy' }, cancel()]) await post(body);
    await journal.commit(() => [journal.state.cancelledAt ? end('aborted') : start()]);
    expect([heard, (await stored()).length]).toEqual([['caught up', '5 run-end'], 5]);
  });

  it('goes on after a batch that could not be made, but not after a store that failed', async () => {
    const { journal, store, inner, stored } = await opened();
    await expect(journal.commit(() => JSON.parse('{'))).rejects.toThrow(SyntaxError);
    await journal.commit([start()]);
    store.append = down;
    expect(await codeOf(journal.commit([task('a')]))).toBe('store-failed');
    store.append = inner.append;
    expect([await codeOf(journal.commit([task('a')])), await stored()]).toEqual(['store-failed', ['run-start']]);
  });

  it('says that entries are lost when the log is shorter than it knew', async () => {
    const { journal, store } = await opened();
    store.append = async () => 'behind';
    const message = 'Thread t has lost entries.';
    await expect(journal.commit([start()])).rejects.toMatchObject({ code: 'store-damaged', message });
  });

  it('stops at an entry that does not fit the log', async () => {
    const { journal, heard } = await opened();
    expect([await codeOf(journal.commit([note()])), heard]).toEqual(['store-damaged', []]);
  });
});

describe('the inbox', () => {
  it('is read once more for all the reports that come during a read, and never for its own entries', async () => {
    const { journal, store, post, report, heard } = await opened();
    const read = vi.spyOn(store, 'read');
    await journal.commit([start(), task('a')]);
    await report(2);
    expect(read).not.toHaveBeenCalled();
    await post(cancel());
    await report(3, 3, 3, 3);
    expect([read.mock.calls.length, journal.state.cancelledAt]).toEqual([2, 3]);
    await report(Infinity);
    await post(cancel());
    await report(4);
    expect(heard).toEqual(['1 run-start', '2 task', 'caught up', 'caught up']);
  });

  it.each([
    ['store-failed', ({ store }) => Object.assign(store, { read: down })],
    ['claim-lost', ({ post }) => post(start())],
  ])('ends all reading and writing when reading it fails with %s', async (code, spoil) => {
    const open = await opened();
    await spoil(open);
    await open.report(1);
    await open.report(2);
    expect([open.heard, await codeOf(open.journal.commit([start()]))]).toEqual([[`failed: ${code}`], code]);
  });

  it('is not read once the journal is closing', async () => {
    const { journal, post, report, heard, watchers } = await opened();
    const [watcher] = watchers;
    await post(cancel());
    await journal.close();
    watcher(1);
    await report();
    expect([heard, journal.state.position]).toEqual([[], 0]);
  });
});

describe('letting go', () => {
  it('closes after the commits under way, frees the thread and takes no more', async () => {
    const { journal, inner, store, watchers, stored } = await opened();
    await Promise.all([journal.commit([start()]), journal.commit([task('a')]), journal.close()]);
    expect([await stored(), (await inner.get('t')).claimed, watchers.size]).toEqual([['run-start', 'task'], false, 0]);
    store.append = down;
    expect(await codeOf(journal.commit([note()]))).toBe('claim-lost');
  });

  it('gives up when a renewal finds the thread taken over', async () => {
    const { journal, inner, heard, watchers } = await opened();
    await inner.claim('t', { owner: 'other', ms: 60_000, takeover: true });
    await vi.advanceTimersByTimeAsync(5000);
    expect([heard, watchers.size, vi.getTimerCount()]).toEqual([['lost: claim-lost'], 0, 0]);
    expect(await codeOf(journal.commit([]))).toBe('claim-lost');
  });

  it('leaves its state and its entries to the next journal, which need not read or fold them again', async () => {
    const { journal, cache, store, post, report } = await opened();
    await journal.commit([start(), task('a')]);
    await post(cancel());
    await report(3);
    await journal.commit([end('aborted')]);
    await journal.close();
    await post(input('b'));
    const [next, read] = [new Journal(cache, 't'), vi.spyOn(store, 'read')];
    await next.open();
    expect(next.state).toBe(journal.state);
    expect([next.state.position, read.mock.calls.map(([, after]) => after)]).toEqual([5, [1, 3]]);
  });

  it('leaves no state behind after the store failed', async () => {
    const { journal, cache, store } = await opened();
    store.append = down;
    await codeOf(journal.commit([start()]));
    await journal.close();
    const next = new Journal(cache, 't');
    await next.open();
    expect(next.state).not.toBe(journal.state);
  });

  it('reports a reducer that throws once, stores on without it, and leaves the next journal to find it again', async () => {
    const plugins = [{ name: 'broken', state: { initial: 0, reduce: () => JSON.parse('{') } }];
    const { journal, cache, heard } = await opened(plugins);
    await journal.commit([start(), end('failed')]);
    await journal.close();
    expect(heard).toEqual(['failed: plugin-failed', '1 run-start', '2 run-end']);
    const failed = vi.fn();
    await new Journal(cache, 't', plugins, { failed }).open();
    expect(failed).toHaveBeenCalledOnce();
  });
});

it('works with nobody listening, whatever there is to hear', async () => {
  const { inner, post, cache, report, journal: first } = await opened();
  await first.close();
  const journal = new Journal(cache, 't', [{ name: 'broken', state: { initial: 0, reduce: () => JSON.parse('{') } }]);
  await journal.open();
  await post(cancel());
  expect(await journal.commit([start()])).toBe(true);
  await post(start());
  await report(3);
  await inner.claim('t', { owner: 'other', ms: 60_000, takeover: true });
  await vi.advanceTimersByTimeAsync(5000);
  expect(await codeOf(journal.commit([note()]))).toBe('claim-lost');
  await journal.close();
});

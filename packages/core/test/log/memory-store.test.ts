// What `storeConformance` leaves open or cannot time: the exact clock, the optional features and the warning.
import { memoryStore } from '@bridle/core';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';

let store;
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'], now: 1000 });
  store = memoryStore();
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const create = (id, more = {}) => store.create({ id, metadata: {}, ...more });
const listed = async (query) => (await store.list({ limit: 9, ...query })).threads.map(({ id }) => id).join('');

async function write(id, entries, status) {
  await store.claim(id, { owner: 'a', ms: 1 });
  await store.append(id, entries, { owner: 'a', position: (await store.read(id, 0, 999)).length, status });
}

it('tells when a thread was made and when its log last grew', async () => {
  const info = { id: 't', metadata: {}, status: 'idle', claimed: false, createdAt: 1000, updatedAt: 1000 };
  expect(await create('t')).toStrictEqual(info);
  vi.setSystemTime(2000);
  await store.post('t', '1', 'key');
  expect(await store.post('t', '2', 'key')).toBe(false);
  expect(await create('t', { parentId: 'other' })).toStrictEqual({ ...info, updatedAt: 2000 });
});

it('lets a lease lapse at the very millisecond, counted from its last renewal', async () => {
  await create('t');
  const claim = (owner) => store.claim('t', { owner, ms: 100 });
  expect([await claim('a'), await claim('a')]).toEqual([true, true]);
  vi.setSystemTime(1050);
  expect(await store.renew('t', { owner: 'a', ms: 100 })).toBe(true);
  vi.setSystemTime(1149);
  await store.release('t', 'b');
  expect(await claim('b')).toBe(false);
  vi.setSystemTime(1150);
  expect([await claim('b'), await store.renew('t', { owner: 'a', ms: 100 })]).toEqual([true, false]);
});

it('orders and pages threads by creation or by use, even within one millisecond', async () => {
  for (const id of 'abcd') await create(id);
  await create('child', { parentId: 'a' });
  for (const id of 'ba') await store.post(id, '1', 'key');
  for (const [order, first, second] of [
    [undefined, 'dcb', 'a'],
    ['updated', 'abd', 'c'],
  ]) {
    const { cursor } = await store.list({ order, limit: 3 });
    expect([await listed({ order, limit: 3 }), await listed({ order, cursor })]).toEqual([first, second]);
  }
  expect(await store.list({ limit: 4 })).not.toHaveProperty('cursor');
});

it.each([
  ['waiting', { cancels: true }, 'aborted'],
  ['failed', { cancels: true }, 'aborted'],
  ['running', { cancels: true }, 'running'],
  ['waiting', undefined, 'waiting'],
])('marks a thread that is %s, after a post with %j, as %s', async (before, options, after) => {
  await create('t');
  await write('t', ['1'], before);
  await store.post('t', '2', 'key', options);
  expect((await store.get('t')).status).toBe(after);
});

it("keeps a blob's first bytes, whatever is done to the arrays that went in and came out", async () => {
  await create('t');
  expect([await store.getBlob('t', 'x'), await store.listBlobs('t')]).toEqual([undefined, []]);
  const given = Uint8Array.of(1);
  await store.putBlob('t', 'x', given);
  await store.putBlob('t', 'x', given.fill(2));
  (await store.getBlob('t', 'x')).fill(3);
  expect([await store.getBlob('t', 'x'), await store.listBlobs('t')]).toEqual([Uint8Array.of(1), ['x']]);
});

it('goes on telling a watcher when others stop, even twice', async () => {
  await create('t');
  const heard = [];
  const watch = (name) => store.watch('t', (position) => heard.push(`${name} ${position}`));
  const stopFirst = watch('first');
  stopFirst();
  const stopSecond = watch('second');
  watch('third');
  stopFirst();
  await store.post('t', '1', 'one');
  stopSecond();
  await store.post('t', '2', 'two');
  expect(heard).toEqual(['second 1', 'third 1', 'third 2']);
});

it('warns once when what it still holds passes 256 MiB', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const full = Array(256).fill('x'.repeat(2 ** 20));
  await create('deleted');
  await write('deleted', full);
  await store.delete('deleted');
  await create('t');
  await write('t', full);
  expect(warn).not.toHaveBeenCalled();
  await store.putBlob('t', 'x', Uint8Array.of(1));
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/about 256 MiB.*sqliteStore.*thread\.delete/));
  await write('t', ['1']);
  expect(warn).toHaveBeenCalledOnce();
});

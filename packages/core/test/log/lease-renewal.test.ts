import { memoryStore } from '@bridle/core';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { LogCache } from '../../src/log/cache.ts';
import { Journal } from '../../src/log/journal.ts';
import { Lease } from '../../src/log/lease.ts';
import { down, never } from '../support.ts';
import { start } from './entries.ts';

let inner;
let store;
beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  inner = memoryStore();
  store = { ...inner };
  for (const id of ['t', 'child']) await store.create({ id, metadata: {} });
});
afterEach(() => vi.useRealTimers());

async function taken(threadId = 't', parent = undefined) {
  const [lease, lost] = [new Lease(store, threadId, parent), vi.fn()];
  await lease.take(false, lost);
  return { lease, lost };
}

const takeOver = (threadId) => inner.claim(threadId, { owner: 'other', ms: 60_000, takeover: true });
const othersHold = (threadId) => inner.renew(threadId, { owner: 'other', ms: 60_000 });

describe('a lease', () => {
  it('says what to do about a thread that another run holds', async () => {
    await takeOver('t');
    await expect(taken()).rejects.toMatchObject({
      code: 'thread-busy',
      threadId: 't',
      message: expect.stringMatching(/holds thread t\. .* within 15 s, or pass takeover: true/),
    });
  });

  it('is lost fifteen seconds after the last renewal that worked', async () => {
    const { lost } = await taken();
    await vi.advanceTimersByTimeAsync(10_000);
    store.renew = down;
    await vi.advanceTimersByTimeAsync(14_999);
    expect(lost).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1);
    expect(lost).toHaveBeenCalledOnce();
  });

  it('gives the store two more seconds when its process was frozen past the deadline', async () => {
    const { lost } = await taken();
    store.renew = never;
    await vi.advanceTimersByTimeAsync(5000);
    vi.setSystemTime(Date.now() + 600_000);
    await vi.advanceTimersByTimeAsync(11_999);
    expect(lost).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1);
    expect(lost).toHaveBeenCalledOnce();
  });

  it('is not reported lost by a renewal that ends after its release', async () => {
    const { lease, lost } = await taken();
    const reply = Promise.withResolvers();
    store.renew = () => reply.promise;
    await vi.advanceTimersByTimeAsync(5000);
    await lease.release();
    expect(vi.getTimerCount()).toBe(0);
    reply.resolve(false);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(lost).not.toHaveBeenCalled();
  });

  it('is released once, even on a store that fails', async () => {
    const { lease } = await taken();
    store.release = vi.fn(down);
    await Promise.all([lease.release(), lease.release()]);
    expect([store.release.mock.calls, vi.getTimerCount()]).toEqual([[['t', lease.owner]], 0]);
  });
});

describe("a child's lease", () => {
  it('is not given to a parent that has lost its own', async () => {
    const { lease: parent } = await taken();
    await Promise.all([takeOver('t'), takeOver('child')]);
    await expect(taken('child', parent)).rejects.toMatchObject({
      code: 'claim-lost',
      threadId: 't',
      message: expect.stringContaining('lost thread t: it was taken over or deleted'),
    });
    expect(await othersHold('child')).toBe(true);
  });

  it('is given back if the parent is lost while it is being taken', async () => {
    const { lease: parent } = await taken();
    store.claim = async (...args) => (await takeOver('t')) && inner.claim(...args);
    await expect(taken('child', parent)).rejects.toMatchObject({ code: 'claim-lost' });
    expect((await inner.get('child')).claimed).toBe(false);
  });

  it('is taken back from another run for as long as it is wanted and its thread exists', async () => {
    const { lease: parent } = await taken();
    const { lease } = await taken('child', parent);
    await takeOver('child');
    expect([await lease.isHeld(), await othersHold('child')]).toEqual([true, false]);
    await lease.release();
    expect(await lease.isHeld()).toBe(false);
    await inner.delete('child');
    expect(await lease.reclaim()).toBe(false);
  });

  it('is taken back by a journal whose append was refused, which then appends again', async () => {
    const journal = new Journal(new LogCache(store), 'child', [], {}, (await taken()).lease);
    await journal.open();
    await takeOver('child');
    await journal.commit([start()]);
    expect(await inner.read('child', 0, 9)).toEqual([expect.stringContaining('run-start')]);
  });
});

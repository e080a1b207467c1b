import { memoryStore } from '@bridle/core';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { call, down, held, never, scripted, spy, tick } from '../support.ts';

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] }));
afterEach(() => vi.useRealTimers());

/** A run that is in the middle of a tool, on a store whose methods can be swapped. */
async function inTool({ limits = {}, ...options } = {}) {
  const inner = memoryStore();
  const [store, work] = [{ ...inner }, held({ effects: 'write' })];
  const { agent } = scripted([call('work'), 'ok'], { store, tools: { work }, autonomy: 'act', limits });
  const ended = agent
    .thread('t')
    .run('go', options)
    .then(
      ({ status }) => status,
      ({ code }) => code,
    );
  const { abortSignal } = await work.started;
  const silence = (...names) => Object.assign(store, Object.fromEntries(names.map((name) => [name, never])));
  return { inner, store, work, ended, abortSignal, silence };
}

it('renews its lease for as long as a tool takes', async () => {
  const { inner, work, ended } = await inTool();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await inner.claim('t', { owner: 'other', ms: 1 })).toBe(false);
  work.release('done');
  expect(await ended).toBe('completed');
  expect([vi.getTimerCount(), (await inner.get('t')).claimed]).toEqual([0, false]);
});

it.each([
  ['goes silent', never],
  ['keeps failing', down],
])('stops its tool by its own timer when the lease lapses on a store that %s', async (_, broken) => {
  const { store, ended, abortSignal } = await inTool();
  Object.assign(store, { renew: broken, append: broken, release: broken, read: broken });
  await vi.advanceTimersByTimeAsync(14_900);
  expect(abortSignal.aborted).toBe(false);
  await vi.advanceTimersByTimeAsync(100);
  expect([abortSignal.aborted, await ended, vi.getTimerCount()]).toEqual([true, 'claim-lost', 0]);
});

it('rides out a store that fails for less than the lease', async () => {
  const { inner, store, work, ended } = await inTool();
  store.renew = down;
  await vi.advanceTimersByTimeAsync(9000);
  store.renew = inner.renew;
  await vi.advanceTimersByTimeAsync(60_000);
  work.release('done');
  expect(await ended).toBe('completed');
});

it('goes on after a freeze if nobody took the thread meanwhile', async () => {
  const { work, ended } = await inTool();
  vi.setSystemTime(Date.now() + 600_000);
  await vi.advanceTimersByTimeAsync(20_000);
  work.release('done');
  expect(await ended).toBe('completed');
});

it('stops its tool at the next renewal after a takeover', async () => {
  const { inner, ended, abortSignal } = await inTool();
  await inner.claim('t', { owner: 'other', ms: 60_000, takeover: true });
  await vi.advanceTimersByTimeAsync(5000);
  expect([abortSignal.aborted, await ended]).toEqual([true, 'claim-lost']);
});

it('settles after an abort even if only its appends hang', async () => {
  const abort = new AbortController();
  const { silence, ended } = await inTool({ signal: abort.signal });
  silence('append');
  abort.abort();
  await vi.advanceTimersByTimeAsync(15_000);
  expect([await ended, vi.getTimerCount()]).toEqual(['store-failed', 0]);
});

it('settles after its time limit even if only its appends hang', async () => {
  const { silence, ended, abortSignal } = await inTool({ limits: { durationMs: 5000 } });
  silence('append');
  await vi.advanceTimersByTimeAsync(20_000);
  expect([abortSignal.aborted, await ended, vi.getTimerCount()]).toEqual([true, 'store-failed', 0]);
});

it('goes on when a store repeats an append whose reply was lost', async () => {
  const inner = memoryStore();
  const append = async (...args) => (await inner.append(...args)) && inner.append(...args);
  const pay = spy();
  const { agent } = scripted([call('pay'), 'ok'], { store: { ...inner, append }, tools: { pay } });
  expect([(await agent.run('go')).status, pay.ran.length]).toEqual(['completed', 1]);
});

it('reports the failure of an append whose reply was lost, not a takeover', async () => {
  const { inner, store, work, ended } = await inTool();
  store.append = async (...args) => {
    await inner.append(...args);
    await inner.post('t', '{"type":"autonomy","autonomy":"act","v":1,"at":1}', 'key');
    throw new Error('no reply');
  };
  work.release('done');
  expect(await ended).toBe('store-failed');
});

it("reports a lost reply as the store's failure at every append of a parent and its child", async () => {
  const endings = [];
  while (!endings.includes('completed')) {
    const inner = memoryStore();
    let appends = 0;
    const append = async (...args) => {
      const reply = await inner.append(...args);
      if (appends++ === endings.length) throw new Error('no reply');
      return reply;
    };
    const child = scripted([call('look'), 'seen'], { tools: { look: spy() } }).agent;
    const tools = { order: spy({ execute: (_, { spawn }) => spawn(child, 'look') }) };
    const run = scripted([call('order'), 'ok'], { store: { ...inner, append }, tools }).agent.run('go');
    endings.push((await run.catch(({ code }) => ({ status: code }))).status);
    if (endings.at(-1) === 'completed') expect(appends).toBeLessThan(endings.length);
  }
  expect([...new Set(endings)]).toEqual(['store-failed', 'completed']);
});

it('says that a thread is gone, not damaged, if it is deleted between an append and a read', async () => {
  const { inner, store, work, ended } = await inTool();
  store.append = async () => (await inner.delete('t')) ?? 'behind';
  work.release('done');
  expect(await ended).toBe('claim-lost');
});

it('rejects with a BridleError when a compaction is cancelled', async () => {
  const compaction = [{ name: 'slow', compact: never }];
  const thread = scripted([call('pay')], { compaction, tools: { pay: spy({ effects: 'write' }) } }).agent.thread();
  await thread.run('go');
  const compacting = thread.compact().catch((error) => error);
  await tick();
  await thread.cancel();
  expect(await compacting).toMatchObject({ name: 'BridleError', message: expect.stringContaining('cancelled') });
});

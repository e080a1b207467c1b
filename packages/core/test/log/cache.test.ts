import { createAgent, memoryStore } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { afterEach, expect, it, vi } from 'vitest';
import { collect, promptText } from '../support.ts';

afterEach(() => vi.useRealTimers());

/** Another process's view of a store: it shares no cache with any other, and counts what it reads. */
function processOn(store, options = {}) {
  const reads = { entries: 0, blobs: 0 };
  const counted = {
    ...store,
    async read(...args) {
      const page = await store.read(...args);
      reads.entries += page.length;
      return page;
    },
    getBlob: (...args) => ++reads.blobs && store.getBlob(...args),
  };
  const model = scriptedModel(Array(2000).fill('ok'));
  const agent = createAgent({ model, store: counted, ...options });
  return { reads, model, agent, thread: agent.thread('t') };
}

it('reads a log once in a new process, and then only what is new', async () => {
  const store = memoryStore();
  const first = processOn(store);
  for (let turn = 0; turn < 100; turn++) await first.thread.run(`turn ${turn}`);
  const length = (await store.read('t', 0, 9999)).length;
  expect(first.reads.entries).toBeLessThanOrEqual(200);

  const { thread, reads, agent } = processOn(store);
  await thread.inspect();
  expect(reads.entries).toBe(length);
  await thread.run('hi');
  await agent
    .with({ plugins: [{ name: 'other', state: { initial: 0, reduce: (n) => n + 1 } }] })
    .thread('t')
    .run('hi');
  expect((await collect(thread.entries())).at(-1).type).toBe('run-end');
  expect(reads.entries - length).toBeLessThan(10);
});

it("sees another process's appends", async () => {
  const store = memoryStore();
  const [a, b] = [processOn(store), processOn(store)];
  await a.thread.run('one');
  await a.thread.inspect();
  await b.thread.run('two');
  expect((await a.thread.inspect()).messages).toHaveLength(4);
  await a.thread.run('three');
  expect(promptText(a.model.requests[1])).toMatch(/one.*two.*three/);
});

it.each([1, 2, 3])(
  'is not fooled by a thread of %i tasks that took the place of a deleted one, even on a stopped clock',
  async (tasks) => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const store = memoryStore();
    const [a, b] = [processOn(store), processOn(store)];
    await a.thread.run('secret');
    await a.thread.run('secret');
    await a.thread.inspect();
    await b.thread.delete();
    for (let task = 0; task < tasks; task++) await b.thread.run('public');
    expect(JSON.stringify([await collect(a.thread.entries()), await a.thread.inspect()])).not.toContain('secret');
    await a.thread.run('more');
    expect(promptText(a.model.requests[2]).match(/secret|public/g)).toEqual(Array(tasks).fill('public'));
  },
);

it('lets go of the threads that were used longest ago', async () => {
  const { agent, thread, reads } = processOn(memoryStore());
  await thread.run('hi');
  const readsOfInspect = async () => -reads.entries + ((await thread.inspect()) && reads.entries);
  expect(await readsOfInspect()).toBe(2);
  for (let other = 0; other < 500; other++) await agent.run('hi');
  expect(await readsOfInspect()).toBe(7);
  const readLarge = async (id, mebibytes) => {
    await agent.thread(id).enqueue('x'.repeat(mebibytes * 2 ** 20));
    await agent.thread(id).inspect({ messages: false });
  };
  await readLarge('too large to keep', 32);
  expect(await readsOfInspect()).toBe(2);
  for (const id of ['large', 'another']) await readLarge(id, 17);
  expect(await readsOfInspect()).toBe(7);
});

it('gives the host copies, so that changing them changes nothing later', async () => {
  const { thread } = processOn(memoryStore());
  const result = await thread.run('hi');
  const before = structuredClone(await thread.inspect());
  result.usage.totalTokens = 9;
  const snapshot = await thread.inspect();
  snapshot.usage.totalTokens = 9;
  snapshot.messages[1].content[0].text = 'changed';
  expect(await thread.inspect()).toEqual(before);
  expect((await thread.resume()).usage.totalTokens).toBe(0);
});

it('reads no blob that is not sent, and no entry for info()', async () => {
  const store = memoryStore();
  const first = processOn(store);
  await first.thread.run([{ type: 'file', mediaType: 'application/pdf', data: new Uint8Array(9) }]);
  await first.thread.run('and then?');
  await first.thread.compact();
  await first.thread.compact();

  const { thread, reads, agent } = processOn(store);
  expect([await thread.info(), await agent.thread('none').info()]).toEqual([await store.get('t'), undefined]);
  expect(reads.entries).toBe(0);
  expect(await thread.inspect({ messages: false })).not.toHaveProperty('messages');
  await thread.run('hi');
  expect(reads.blobs).toBe(0);
});

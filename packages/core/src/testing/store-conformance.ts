import { sameJson } from '../base/json.ts';
import type { Metadata, Store, ThreadQuery } from '../contracts/store.ts';

const LONG_LEASE = { owner: 'a', ms: 600_000 };
const PATIENCE_MS = 20_000;
/** Text that databases, drivers and line readers are known to change or refuse. */
const AWKWARD = 'nul \0 lone \ud800 \udfff lines \n\r\u2028\u2029 quotes \'"\\ {,} %_ $1 é e\u0301 😀';

const cases: Record<string, (store: Store) => Promise<void>> = {
  async 'a new thread is idle, unclaimed and empty'(store): Promise<void> {
    const id = unique();
    const metadata = { user: 'u1', nested: { list: [1, null, true] } };
    const created = await store.create({ id, metadata });
    const { createdAt, updatedAt } = created;
    same(created, { id, metadata, status: 'idle', claimed: false, createdAt, updatedAt }, 'create');
    same(Math.abs(createdAt - Date.now()) < 3_600_000, true, 'createdAt is about now, in milliseconds');
    same(await store.get(id), created, 'get');
    same(await store.read(id, 0, 10), [], 'read');
    same(await store.listBlobs(id), [], 'listBlobs');
  },

  async 'creating a thread again returns the stored one'(store): Promise<void> {
    const id = unique();
    const results = await times(8, (n) => store.create({ id, metadata: { n } }));
    for (const result of results) same(result, await store.get(id), 'a racing create');
    await store.post(id, '1', 'key');
    const later = await store.create({ id, metadata: {}, parentId: 'other' });
    same({ ...later, updatedAt: 0 }, { ...results[0], updatedAt: 0 }, 'a later create');
    same(await store.read(id, 0, 10), ['1'], 'the log');
  },

  async 'an unknown thread reads as nothing and takes no writes'(store): Promise<void> {
    await isUnknown(store, unique());
  },

  async 'entries are read in order, in pages'(store): Promise<void> {
    const id = await claimed(store);
    const entries = Array.from({ length: 1200 }, (_, n) => `{"n":${n}}`);
    same(await store.append(id, entries.slice(0, 3), { owner: 'a', position: 0 }), 'ok', 'the first append');
    same(await store.append(id, entries.slice(3), { owner: 'a', position: 3 }), 'ok', 'the second append');
    same(await store.read(id, 0, 5000), entries, 'the whole log');
    same(await store.read(id, 8, 3), entries.slice(8, 11), 'a page');
    same(await store.read(id, 1199, 3), entries.slice(1199), 'the last page');
    same(await store.read(id, 1200, 3), [], 'past the end');
  },

  async 'entries come back character for character'(store): Promise<void> {
    const id = await claimed(store);
    const entries = [JSON.stringify(AWKWARD), '{"b":1.0, "a":1e400,"a":2}', 'null', `"${'é'.repeat(1_000_000)}"`];
    await store.append(id, entries, { owner: 'a', position: 0 });
    for (const [n, entry] of entries.entries()) await store.post(id, entry, `key${n}`);
    same(await store.read(id, 0, 10), [...entries, ...entries], 'read');
  },

  async 'ids, keys and metadata may hold any text'(store): Promise<void> {
    const scope = unique();
    for (const text of [AWKWARD, '\ud800', '\ud801', '\\ud800', 'a', 'A', 'a ', 'a\0']) {
      const [id, metadata] = [scope + text, { scope, [text]: text }];
      await store.create({ id, metadata });
      const info = await store.get(id);
      same([info?.id, info?.metadata], [id, metadata], 'get');
      same(await listed(store, { metadata }), [id], 'list');
      same(await store.post(scope + AWKWARD, '1', text), true, 'a post with a new key');
    }
  },

  async 'an append at the wrong position changes nothing'(store): Promise<void> {
    const id = await claimed(store);
    await store.append(id, ['1'], { owner: 'a', position: 0, status: 'running' });
    for (const position of [0, 2]) {
      same(await store.append(id, ['2', '3'], { owner: 'a', position, status: 'failed' }), 'behind', 'append');
    }
    same([await store.read(id, 0, 10), (await store.get(id))?.status], [['1'], 'running'], 'the log and status');
  },

  async 'a status lasts until an append sets another'(store): Promise<void> {
    const id = await claimed(store);
    await store.append(id, ['1'], { owner: 'a', position: 0, status: 'running' });
    await store.append(id, ['2'], { owner: 'a', position: 1 });
    same((await store.get(id))?.status, 'running', 'after an append with no status');
    same(await store.append(id, [], { owner: 'a', position: 2, status: 'waiting' }), 'ok', 'an empty append');
    await store.post(id, '3', 'key');
    await store.release(id, 'a');
    same((await store.get(id))?.status, 'waiting', 'after a post and a release');
  },

  async 'of racing appends at one position exactly one is stored, whole'(store): Promise<void> {
    const id = await claimed(store);
    const results = await times(8, (n) => store.append(id, [`${n}`, `${n}`], { owner: 'a', position: 0 }));
    same(results.toSorted(), [...Array(7).fill('behind'), 'ok'], 'the results');
    same(await store.read(id, 0, 20), Array(2).fill(`${results.indexOf('ok')}`), 'the log');
  },

  async 'a post needs no claim, and each thread takes a key once'(store): Promise<void> {
    const [id, other] = [await created(store), await created(store)];
    const results = await times(8, () => store.post(id, '1', 'key'));
    same(results.filter(Boolean).length, 1, 'racing posts that were accepted');
    same(await store.post(id, '2', 'key'), false, 'the same key with another entry');
    same(await store.post(other, '3', 'key'), true, 'the same key on another thread');
    same([await store.read(id, 0, 10), await store.read(other, 0, 10)], [['1'], ['3']], 'the logs');
  },

  async 'posts that race with appends are all kept, and never split a batch'(store): Promise<void> {
    const id = await claimed(store);
    await store.post(id, '"first"', 'first');
    same(await store.append(id, ['0'], { owner: 'a', position: 0 }), 'behind', 'an append that missed a post');
    const posts = times(20, (n) => store.post(id, `"post ${n}"`, `key${n}`));
    for (let done = 0, tries = 0; done < 10 && tries < 40; tries++) {
      const position = (await store.read(id, 0, 100)).length;
      if ((await store.append(id, ['1', '2'], { owner: 'a', position })) === 'ok') done++;
    }
    await posts;
    const log = await store.read(id, 0, 100);
    same([log.length, new Set(log).size], [41, 23], 'entries, and distinct entries');
    same(log.filter((entry, n) => entry === '1' && log[n + 1] === '2').length, 10, 'whole batches');
  },

  async 'of racing claims exactly one wins, and only the winner writes'(store): Promise<void> {
    const id = await created(store);
    await isShutOut(store, id, '0');
    const results = await times(8, (n) => store.claim(id, { ...LONG_LEASE, owner: `${n}` }));
    same(results.filter(Boolean).length, 1, 'claims that won');
    const [owner, loser] = [`${results.indexOf(true)}`, `${results.indexOf(false)}`];
    await isShutOut(store, id, loser);
    await store.release(id, loser);
    same((await store.get(id))?.claimed, true, 'claimed, after a release by another');
    same(await store.claim(id, { ...LONG_LEASE, owner }), true, 'a claim by its holder');
    same(await store.append(id, ['1'], { owner, position: 0 }), 'ok', "the winner's append");
  },

  async 'a release frees the thread and shuts its owner out'(store): Promise<void> {
    const id = await claimed(store);
    await store.release(id, 'a');
    same((await store.get(id))?.claimed, false, 'claimed');
    await isShutOut(store, id, 'a');
    same(await store.claim(id, { ...LONG_LEASE, owner: 'b' }), true, 'the next claim');
  },

  async 'a takeover shuts the former owner out for good'(store): Promise<void> {
    const id = await claimed(store);
    same(await store.claim(id, { ...LONG_LEASE, owner: 'b', takeover: true }), true, 'the takeover');
    await isShutOut(store, id, 'a');
    await store.release(id, 'b');
    await isShutOut(store, id, 'a');
  },

  async 'a lapsed lease serves its owner until another claims the thread'(store): Promise<void> {
    const id = await created(store);
    const lapse = (): Promise<void> => until(async () => !(await store.get(id))?.claimed, 'the lease lapses');
    await store.claim(id, { owner: 'a', ms: 20 });
    await lapse();
    same(await store.append(id, ['1'], { owner: 'a', position: 0 }), 'ok', 'an append on a lapsed lease');
    same(await store.renew(id, LONG_LEASE), true, 'renewing a lapsed lease');
    same(await store.claim(id, { ...LONG_LEASE, owner: 'b' }), false, 'a claim on a renewed lease');
    await store.release(id, 'a');
    await store.claim(id, { owner: 'b', ms: 20 });
    await lapse();
    same(await store.claim(id, { ...LONG_LEASE, owner: 'c' }), true, 'a claim on a lapsed lease');
    await isShutOut(store, id, 'b');
  },

  async 'blobs keep their bytes, belong to one thread and never change'(store): Promise<void> {
    const [id, other] = [await created(store), await created(store)];
    const bytes = Uint8Array.from({ length: 70_000 }, (_, n) => n % 256).subarray(5, 69_000);
    await store.putBlob(id, 'bytes', bytes);
    await store.putBlob(id, 'bytes', Uint8Array.of(1));
    await times(4, () => store.putBlob(id, 'empty', new TextEncoder().encode('')));
    same((await store.getBlob(id, 'bytes'))?.join(), bytes.join(), 'the bytes');
    same((await store.getBlob(id, 'empty'))?.length, 0, 'the length of an empty blob');
    same((await store.listBlobs(id)).toSorted(), ['bytes', 'empty'], 'listBlobs');
    same([await store.getBlob(other, 'bytes'), await store.listBlobs(other)], [undefined, []], "another's blobs");
  },

  async 'threads are listed newest first, in stable pages, without children'(store): Promise<void> {
    const metadata = { scope: unique() };
    const ids: string[] = [];
    for (let n = 0; n < 4; n++) ids.unshift(await created(store, metadata));
    const child = await created(store, metadata, ids[0]);
    same((await store.get(child))?.parentId, ids[0], 'parentId');
    const first = await store.list({ metadata, limit: 2 });
    same(first.threads, [await store.get(`${ids[0]}`), await store.get(`${ids[1]}`)], 'the first page');
    await created(store, metadata);
    await store.delete(`${ids[1]}`);
    const second = await store.list({ metadata, limit: 2, cursor: first.cursor });
    same([second.threads.map(({ id }) => id), second.cursor], [ids.slice(2), undefined], 'the last page and cursor');
  },

  async 'a list is filtered by status, and by metadata that is equal as JSON'(store): Promise<void> {
    const scope = unique();
    const values = [1, '1', true, null, [1], [1, 2], { a: 1 }, { a: 1, b: { c: 2, d: 3 } }, undefined];
    const ids = await times(values.length, (n) => created(store, { scope, 'a.b': values[n] }));
    // An undefined value must not switch its filter off: `{ userId }` would then list everyone's threads.
    for (const [n, value] of values.entries()) {
      same(await listed(store, { metadata: { scope, 'a.b': value } }), [ids[n]], `a filter on ${show(value)}`);
    }
    same(await listed(store, { metadata: { 'a.b': { b: { d: 3, c: 2 }, a: 1 }, scope } }), [ids[7]], 'reordered keys');
    await store.claim(`${ids[2]}`, LONG_LEASE);
    await store.append(`${ids[2]}`, ['1'], { owner: 'a', position: 0, status: 'waiting' });
    same(await listed(store, { metadata: { scope }, status: 'waiting', limit: 1 }), [ids[2]], 'a filter on status');
  },

  async 'updatedAt, where there is one, follows appends and posts, and orders a list'(store): Promise<void> {
    const metadata = { scope: unique() };
    const [a, b, c] = [await created(store, metadata), await created(store, metadata), await created(store, metadata)];
    const { createdAt = 0, updatedAt } = (await store.get(a)) ?? {};
    if (updatedAt === undefined) return;
    same(updatedAt, createdAt, 'updatedAt of a new thread');
    await store.post(b, '1', 'key');
    await store.claim(a, LONG_LEASE);
    await new Promise((resolve) => setTimeout(resolve, 5));
    await store.append(a, ['1'], { owner: 'a', position: 0 });
    await Promise.all([store.post(b, '1', 'key'), store.claim(c, LONG_LEASE), store.setMetadata?.(c, { title: 'c' })]);
    same(Number((await store.get(a))?.updatedAt) > createdAt, true, 'a later updatedAt after an append');
    const { threads, cursor } = await store.list({ metadata, order: 'updated', limit: 2 });
    const rest = await listed(store, { metadata, order: 'updated', cursor });
    same([threads.map(({ id }) => id), rest], [[a, b], [c]], 'the pages by last use');
  },

  async 'setMetadata, where there is one, merges keys and loses none in a race'(store): Promise<void> {
    if (!store.setMetadata) return;
    const scope = unique();
    const id = await created(store, { scope, gone: 1, nested: { a: 1 } });
    await times(4, async (n) => store.setMetadata?.(id, { [n]: AWKWARD, gone: undefined, nested: { b: null } }));
    const metadata = { scope, nested: { b: null }, ...Array<string>(4).fill(AWKWARD) } as object as Metadata;
    same((await store.get(id))?.metadata, metadata, 'the metadata');
    same(await listed(store, { metadata: { ...metadata, gone: undefined } }), [id], 'a filter on the new values');
    same(await store.setMetadata(unique(), {}).catch(({ code }) => code), 'thread-not-found', 'an unknown thread');
  },

  async 'a post that cancels may mark a waiting or failed thread as aborted, and no other'(store): Promise<void> {
    for (const status of ['waiting', 'failed', 'running', 'completed'] as const) {
      const id = await claimed(store);
      await store.append(id, ['1'], { owner: 'a', position: 0, status });
      await store.post(id, '2', 'key', { cancels: true });
      const after = (await store.get(id))?.status;
      if (after !== 'aborted' || (status !== 'waiting' && status !== 'failed')) same(after, status, 'the status');
    }
  },

  async 'deleting a thread removes its descendants, blobs and keys, and nothing else'(store): Promise<void> {
    const [root, other] = [await claimed(store), await created(store)];
    const child = await created(store, {}, root);
    const family = [root, child, await created(store, {}, child)];
    for (const id of [...family, other]) {
      await store.post(id, '1', 'key');
      await store.putBlob(id, 'blob', Uint8Array.of(1));
    }
    await store.delete(root);
    for (const id of family) {
      await isUnknown(store, id);
      same((await store.create({ id, metadata: {} })).claimed, false, 'claimed, when the id is used again');
      same(await store.post(id, '2', 'key'), true, 'an old key, when the id is used again');
      same([await store.read(id, 0, 10), await store.listBlobs(id)], [['2'], []], 'what the new thread holds');
    }
    same([await store.read(other, 0, 10), await store.listBlobs(other)], [['1'], ['blob']], 'the other thread');
  },

  async 'watch, where there is one, reports growth until it is stopped'(store): Promise<void> {
    if (!store.watch) return;
    const id = await claimed(store);
    const [early, late]: [number[], number[]] = [[], []];
    const stopEarly = store.watch(id, (position) => early.push(position));
    const stopLate = store.watch(id, (position) => late.push(position));
    try {
      await store.append(id, ['1', '2'], { owner: 'a', position: 0 });
      await until(async () => early.includes(2) && late.includes(2), 'both listeners hear of an append');
      stopEarly();
      await store.post(id, '3', 'key');
      await until(async () => late.includes(3), 'the listener hears of a post');
      same(early.includes(3), false, 'a report after stopping');
    } finally {
      stopEarly();
      stopLate();
    }
  },
};

/**
 * What every `Store` must do, as cases for any test runner. `run` rejects with what was expected and what came.
 * Each case makes threads of its own and leaves them behind, so one scratch store serves them all.
 *
 * @example
 * ```ts
 * import { test } from 'node:test';
 * import { memoryStore } from '@bridle/core';
 * import { storeConformance } from '@bridle/core/testing';
 *
 * const store = memoryStore();
 * for (const { name, run } of storeConformance) test(name, () => run(store));
 * ```
 */
export const storeConformance: readonly { readonly name: string; run(store: Store): Promise<void> }[] = Object.entries(
  cases,
).map(([name, run]) => ({ name, run }));

function unique(): string {
  return `conformance-${crypto.randomUUID()}`;
}

async function created(store: Store, metadata: Metadata = {}, parentId?: string): Promise<string> {
  return (await store.create({ id: unique(), metadata, parentId })).id;
}

async function claimed(store: Store): Promise<string> {
  const id = await created(store);
  same(await store.claim(id, LONG_LEASE), true, 'a claim on a new thread');
  return id;
}

async function listed(store: Store, query: ThreadQuery): Promise<string[]> {
  return (await store.list({ limit: 100, ...query })).threads.map(({ id }) => id);
}

async function isShutOut(store: Store, id: string, owner: string): Promise<void> {
  const log = await store.read(id, 0, 100);
  for (const position of [log.length, log.length + 1]) {
    same(await store.append(id, ['0'], { owner, position }), 'lost', 'an append without the claim');
  }
  same(await store.renew(id, { ...LONG_LEASE, owner }), false, 'a renewal without the claim');
  same(await store.read(id, 0, 100), log, 'the log after a refused append');
}

async function isUnknown(store: Store, id: string): Promise<void> {
  const code = (error: { code?: string }): unknown => error.code;
  same(await store.post(id, '1', 'key').catch(code), 'thread-not-found', 'a post to an unknown thread');
  same(await store.putBlob(id, 'new', Uint8Array.of(1)).catch(code), 'thread-not-found', 'putBlob on an unknown one');
  same(await store.claim(id, { ...LONG_LEASE, takeover: true }), false, 'a claim on an unknown thread');
  await isShutOut(store, id, 'a');
  await store.release(id, 'a');
  const found = [store.get(id), store.read(id, 0, 10), store.getBlob(id, 'blob'), store.listBlobs(id)];
  same(await Promise.all(found), [undefined, [], undefined, []], 'what an unknown thread holds');
  await store.delete(id);
}

function times<T>(count: number, work: (n: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, (_, n) => work(n)));
}

async function until(holds: () => Promise<boolean>, what: string): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Expected that ${what} within ${PATIENCE_MS} ms.`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

function same(actual: unknown, expected: unknown, what: string): void {
  if (!sameJson(actual, expected)) throw new Error(`${what}: expected ${show(expected)}, got ${show(actual)}`);
}

function show(value: unknown): string {
  return String(JSON.stringify(value)).slice(0, 300);
}

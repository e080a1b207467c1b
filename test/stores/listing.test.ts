// `storeConformance` lets a store lack what came after 0.1.0. Ours may not.
import { postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasPostgres, startPostgres } from '../support/postgres.ts';

const stores = {
  SQLite: async () => ({ store: sqliteStore(':memory:') }),
  PostgreSQL: async () => {
    const server = await startPostgres();
    return { server, store: postgresStore(server.url) };
  },
};

describe.each(hasPostgres() ? Object.keys(stores) : ['SQLite'])('%s', (name) => {
  let [store, server] = [];
  beforeAll(async () => {
    ({ store, server } = await stores[name]());
  });
  afterAll(() => store.close().then(server?.stop));

  test('pages by last use follow the order of the writes, however close together', async () => {
    const metadata = { owner: 'busy' };
    for (let n = 0; n < 20; n++) await store.create({ id: `${n}`, metadata });
    const used = Array.from({ length: 20 }, (_, n) => `${(n * 7) % 20}`);
    for (const id of used) await store.post(id, '1', 'key');
    const seen = [];
    let cursor: string | undefined;
    do {
      const page = await store.list({ metadata, order: 'updated', limit: 3, cursor });
      seen.push(...page.threads.map(({ id }) => id));
      ({ cursor } = page);
    } while (cursor);
    expect(seen).toEqual(used.toReversed());
  });

  test("one order refuses the other's cursor", async () => {
    for (const id of ['a', 'b']) await store.create({ id, metadata: {} });
    for (const [from, order] of [
      ['created', 'updated'],
      ['updated', 'created'],
    ]) {
      const { cursor } = await store.list({ order: from, limit: 1 });
      await expect(store.list({ order, limit: 1, cursor })).rejects.toMatchObject({ code: 'invalid-input' });
    }
  });

  test.each(['waiting', 'failed'])('a cancel marks a %s thread as aborted, and its repeat does not', async (status) => {
    await store.create({ id: status, metadata: {} });
    await store.claim(status, { owner: 'a', ms: 60_000 });
    for (const [position, after] of ['aborted', status].entries()) {
      await store.append(status, [], { owner: 'a', position, status });
      await store.post(status, '1', 'key', { cancels: true });
      expect((await store.get(status)).status).toBe(after);
    }
  });

  test('a key named __proto__ is metadata like any other', async () => {
    const patch = JSON.parse('{"__proto__":{"owner":"eve"}}');
    await store.create({ id: 'proto', metadata: {} });
    await store.setMetadata('proto', patch);
    expect(JSON.stringify((await store.get('proto')).metadata)).toBe(JSON.stringify(patch));
  });
});

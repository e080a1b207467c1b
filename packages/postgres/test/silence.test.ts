import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import pg from 'pg';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { hasPostgres, startPostgres } from '../../../test/support/postgres.ts';
import { postgresStore } from '../src/index.ts';
import { startProxy } from './proxy.ts';

// Each waits about 10 s and does little, so they wait together.
describe.runIf(hasPostgres({ own: true })).concurrent('behind a silent connection', { timeout: 40_000 }, () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres({ own: true });
  });
  afterAll(() => server.stop());

  async function open(onTestFinished, { hostPool = false, dripMs = 0 } = {}) {
    const proxy = await startProxy(server, { dripMs });
    const pool = hostPool ? new pg.Pool({ connectionString: proxy.url, max: 2 }).on('error', () => {}) : undefined;
    const store = postgresStore(pool ?? proxy.url);
    onTestFinished(async () => {
      proxy.close();
      await store.close();
      await pool?.end();
    });
    return { proxy, store };
  }

  function agentThatCalls(store, execute) {
    const model = scriptedModel([{ calls: [{ toolName: 'work', input: {} }] }, 'Done.']);
    return createAgent({ model, store, tools: { work: tool({ inputSchema: { type: 'object' }, execute }) } });
  }

  test.for([false, true])('a run fails (on the host’s pool: %s)', async (hostPool, { expect, onTestFinished }) => {
    const { proxy, store } = await open(onTestFinished, { hostPool });
    await expect(agentThatCalls(store, () => proxy.silence()).run('Go.')).rejects.toMatchObject({
      code: expect.stringMatching(/^(store-failed|claim-lost)$/),
    });
  });

  test('every call fails, and later ones work', async ({ expect, onTestFinished }) => {
    const { proxy, store } = await open(onTestFinished);
    await store.create({ id: 'kept', metadata: {} });
    proxy.silence();
    const calls = [store.setMetadata('kept', { a: 1 }), store.list({ limit: 1 }), store.post('kept', '1', 'key')];
    for (const { reason } of await Promise.allSettled(calls)) {
      expect([reason?.code, reason?.message]).toEqual(['store-failed', expect.stringMatching(/has not answered/)]);
    }
    proxy.restore();
    expect(await store.get('kept')).toMatchObject({ id: 'kept' });
  });

  test("a call that waits for the host's pool fails", async ({ expect, onTestFinished }) => {
    const { proxy, store } = await open(onTestFinished, { hostPool: true });
    await store.get('a');
    proxy.silence();
    const results = await Promise.allSettled(Array.from({ length: 20 }, () => store.get('a')));
    expect(results.map(({ reason }) => reason?.code)).toEqual(Array(20).fill('store-failed'));
  });

  test('an append goes on over a new connection when only the open one is dead', async ({ expect, onTestFinished }) => {
    const { proxy, store } = await open(onTestFinished);
    await store.create({ id: 'moved', metadata: {} });
    await store.claim('moved', { owner: 'a', ms: 60_000 });
    proxy.silence({ onlyOpen: true });
    expect(await store.append('moved', ['1'], { owner: 'a', position: 0 })).toBe('ok');
    expect(await store.read('moved', 0, 9)).toEqual(['1']);
  });

  test('a slow link is not taken for a silent one', async ({ expect, onTestFinished }) => {
    const { store } = await open(onTestFinished, { dripMs: 50 });
    await store.create({ id: 'slow', metadata: {} });
    // As hex, 220 pieces: 11 s.
    await store.putBlob('slow', 'b', new Uint8Array(110 * 1024));
    expect(await store.getBlob('slow', 'b')).toHaveLength(110 * 1024);
  });
});

import { storeConformance } from '@bridle/core/testing';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasPostgres, startPostgres } from '../../../test/support/postgres.ts';
import { postgresStore } from '../src/index.ts';

const patiently = { timeout: 20_000 };

describe.runIf(hasPostgres({ own: true }))('postgresStore', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres({ own: true });
  });
  afterAll(() => server.stop());

  function open(options?, connection = server.url) {
    const store = postgresStore(connection, options);
    onTestFinished(() => store.close());
    return store;
  }

  const listeners = async () =>
    (await server.query("SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%'")).map(({ pid }) => pid);

  for (const { name, run } of storeConformance) test(name, () => run(open()));

  test("works on a host's pool of one connection, and leaves it open", async () => {
    const pool = new pg.Pool({ connectionString: server.url, max: 1 });
    const store = postgresStore(pool, { schema: 'user' });
    for (const { run } of storeConformance) await run(store);
    await store.close();
    await expect(store.get('a')).rejects.toMatchObject({
      code: 'store-failed',
      message: expect.stringMatching(/was closed/),
    });
    expect((await pool.query('SHOW search_path')).rows).toEqual([{ search_path: '"$user", public' }]);
    expect(await server.query("SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
    await pool.end();
  });

  test('many stores that start together migrate once', async () => {
    const stores = Array.from({ length: 16 }, () => open({ schema: 'together' }));
    await Promise.all(stores.map((store, n) => store.create({ id: `${n}`, metadata: {} })));
    expect(await server.query('SELECT version FROM together.format')).toEqual([{ version: 1 }]);
    expect((await stores[0].list({ limit: 99 })).threads).toHaveLength(16);
  });

  test('a role that owns only its schema can migrate it', async () => {
    await server.query('CREATE ROLE modest LOGIN; CREATE SCHEMA modest AUTHORIZATION modest');
    const store = open({ schema: 'modest' }, server.url.replace('postgres@', 'modest@'));
    expect(await store.create({ id: 'a', metadata: {} })).toMatchObject({ id: 'a' });
  });

  test.each([
    ['whose role may not alter it', 'limited'],
    ['that a backup holds', 'held'],
  ])('a schema of 0.1.0 %s is used as it is, and dates threads by their entries', async (_, schema) => {
    const first = open({ schema });
    for (const id of ['a', 'b']) await first.create({ id, metadata: {} });
    await server.query(
      `DROP FUNCTION ${schema}.date_thread CASCADE; ALTER TABLE ${schema}.threads DROP COLUMN updated_at;
       CREATE ROLE ${schema} LOGIN; GRANT USAGE ON SCHEMA ${schema} TO ${schema};
       GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO ${schema}`,
    );
    const backup = new pg.Client(server.url);
    await backup.connect();
    onTestFinished(() => backup.end());
    if (schema === 'held') await backup.query('BEGIN; SELECT FROM held.threads');

    const store = open({ schema }, schema === 'held' ? server.url : server.url.replace('postgres@', 'limited@'));
    const at = Date.now() + 60_000;
    await store.post('a', JSON.stringify({ type: 'cancel', at }), 'key');
    expect((await store.list({ order: 'updated', limit: 9 })).threads).toMatchObject([
      { id: 'a', updatedAt: at },
      { id: 'b' },
    ]);
  });

  test('a newer schema is refused and left alone', async () => {
    await open({ schema: 'newer' }).get('a');
    await server.query('UPDATE newer.format SET version = 2');
    await expect(open({ schema: 'newer' }).create({ id: 'a', metadata: {} })).rejects.toMatchObject({
      code: 'store-too-new',
    });
    expect(await server.query('SELECT version FROM newer.format')).toEqual([{ version: 2 }]);
    expect(await server.query('SELECT FROM newer.threads')).toEqual([]);
  });

  test('a missing entry is reported, not skipped', async () => {
    const store = open({ schema: 'gap' });
    await store.create({ id: 'a', metadata: {} });
    for (const n of '123') await store.post('a', n, n);
    await server.query('DELETE FROM gap.entries WHERE position = 2');
    await expect(store.read('a', 0, 9)).rejects.toThrow('Entry 2 of thread "a" is missing');
  });

  test('a notification carries a change to another connection, again after its listener was cut off', async () => {
    const [writer, reader] = [open({ schema: 'heard' }), open({ schema: 'heard' })];
    await writer.create({ id: 'a', metadata: {} });
    const heard = [];
    await expect.poll(listeners, patiently).toEqual([]);
    reader.watch('a', (position) => heard.push(position));
    await expect.poll(listeners, patiently).toHaveLength(1);
    const [first] = await listeners();
    await server.query('SELECT pg_terminate_backend($1)', [first]);
    await expect.poll(async () => (await listeners()).filter((pid) => pid !== first), patiently).toHaveLength(1);
    // From here a poll finds nothing, since it looks the thread up by an id that is gone.
    await server.query(
      `CREATE FUNCTION heard.hide() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.id = 'hidden'; RETURN NEW; END $$;
       CREATE TRIGGER hide BEFORE UPDATE ON heard.threads FOR EACH ROW EXECUTE FUNCTION heard.hide()`,
    );
    await writer.post('a', '1', 'key');
    await expect.poll(() => heard, patiently).toContain(1);
  });

  test('polling carries a change when no notification comes', async () => {
    const [writer, reader] = [open({ notify: false }), open({ notify: false })];
    await writer.create({ id: 'polled', metadata: {} });
    const heard = [];
    reader.watch('polled', (position) => heard.push(position));
    await writer.post('polled', '1', 'key');
    await expect.poll(() => heard, patiently).toContain(1);
    expect(await listeners()).toEqual([]);
  });

  test('a store fails clearly while the server is down, and works once it is back', async () => {
    const [used, fresh] = [open(), open({ schema: 'late' }, server.url.replace('postgres@', 'postgres:s3cret@'))];
    await used.create({ id: 'kept', metadata: {} });
    await server.restart(async () => {
      for (const store of [used, fresh]) {
        const error = await store.get('kept').catch((error) => error);
        expect(error.code).toBe('store-failed');
        expect(error.message).not.toContain('s3cret');
      }
    });
    expect(await used.get('kept')).toMatchObject({ id: 'kept' });
    expect(await fresh.get('kept')).toBeUndefined();
  });

  test('an append, a blob and a read wait out a restart of the server', async () => {
    const store = open();
    await store.create({ id: 'patient', metadata: {} });
    await store.claim('patient', { owner: 'a', ms: 60_000 });
    let writes;
    await server.restart(async () => {
      writes = [
        store.append('patient', ['1'], { owner: 'a', position: 0 }),
        store.putBlob('patient', 'b', Buffer.of(1)),
        store.read('patient', 1, 9),
      ];
      await expect(store.get('patient')).rejects.toThrow();
    });
    expect(await Promise.all(writes)).toEqual(['ok', undefined, []]);
    expect([await store.read('patient', 0, 9), await store.listBlobs('patient')]).toEqual([['1'], ['b']]);
  });

  test.each([
    ['after', 'ok', ['1', '2', '"post"']],
    ['before', 'behind', ['"post"']],
  ])('an append whose connection breaks %s the commit is %s', async (when, outcome, log) => {
    const pool = new pg.Pool({ connectionString: server.url });
    onTestFinished(() => pool.end());
    const store = open({ notify: false }, pool);
    await store.create({ id: when, metadata: {} });
    await store.claim(when, { owner: 'a', ms: 60_000 });
    pool.once('acquire', (client) => {
      const query = client.query.bind(client);
      client.query = async (...args) => {
        if (when === 'after') await query(...args);
        await store.post(when, '"post"', 'key');
        throw new Error('Connection terminated unexpectedly');
      };
    });
    expect(await store.append(when, ['1', '2'], { owner: 'a', position: 0 })).toBe(outcome);
    expect(await store.read(when, 0, 9)).toEqual(log);
  });

  test('bad arguments are refused with their cause', async () => {
    for (const url of [undefined, '', 'mysql://host/db', new pg.Client()]) {
      expect(() => postgresStore(url)).toThrow('Give a URL');
    }
    expect(() => postgresStore(server.url, { schema: 'a"; --' })).toThrow('schema is up to 40');
    await expect(open().list({ limit: 1, cursor: 'x' })).rejects.toMatchObject({ code: 'invalid-input' });
    await expect(open().create({ id: 'x'.repeat(9000), metadata: {} })).rejects.toThrow('at most 2000 bytes');
  });
});

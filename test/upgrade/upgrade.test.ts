// Today's code beside release 0.1.0, built from git's history, on the same databases.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { createQueue, postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { until } from '../fleet/fleet.ts';
import { emptyFolder } from '../install/folder.ts';
import { callsOf, ledger, logOf, start } from '../stores/support.ts';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { buildRelease } from './release.ts';
import { clerk, METADATA, REPORT } from './threads.ts';

const folder = emptyFolder(afterAll);
const programs = { today: join(import.meta.dirname, 'program.ts') };
let server;
beforeAll(async () => {
  programs.release = await buildRelease(folder);
  if (hasPostgres()) server = await startPostgres();
});
afterAll(() => server?.stop());

const databases = {
  SQLite: () => ({ path: join(emptyFolder(), 'threads.db') }),
  PostgreSQL: () => ({ url: server.url, schema: `s${randomUUID().replaceAll('-', '')}` }),
};

function open({ path, url, schema }) {
  const store = path ? sqliteStore(path) : postgresStore(url, { schema });
  onTestFinished(() => store.close());
  return store;
}

async function launch(version, settings) {
  const program = start(programs[version], settings, { fromSource: version === 'today' });
  onTestFinished(() => program.kill());
  const { result, core } = await program.ready;
  expect(core.endsWith('/dist/index.js') && core.includes(folder)).toBe(version === 'release');
  return { ...program, result };
}

async function run(version, settings) {
  const { result, kill } = await launch(version, settings);
  await kill();
  return result;
}

const finished = (tool, ...ran) => ({ status: 'completed', text: `Finished ${tool}.`, ran });
const CONTINUED = {
  completed: finished('send', 'send'),
  waiting: finished('pay', 'pay'),
  'child-completed': finished('send', 'send'),
  'child-waiting': finished('delegate', 'pay'),
  compacted: finished('send after a summary', 'send'),
  queued: finished('send', 'send', 'send'),
  cancelled: finished('send', 'send'),
  // The call that had started is not made again.
  crashed: finished('send'),
  'child-crashed': finished('delegate'),
};

describe.each(hasPostgres() ? ['SQLite', 'PostgreSQL'] : ['SQLite'])('on %s', (kind) => {
  test.each([
    ['release', 'today'],
    ['today', 'release'],
  ])('threads that %s wrote are continued by %s', async (writer, reader) => {
    const database = databases[kind]();
    await run(writer, { job: 'write', ...database });
    expect(await run(reader, { job: 'continue', ...database })).toEqual(CONTINUED);

    const store = open(database);
    const agent = clerk(store, () => {});
    expect((await agent.threads({ metadata: METADATA })).threads).toMatchObject([{ id: 'completed' }]);
    const [{ blob }] = callsOf(await logOf(agent.thread('completed')))[0].results;
    expect(new TextDecoder().decode(await store.getBlob('completed', blob))).toBe(REPORT);
    expect(callsOf(await logOf(agent.thread('crashed')))[0].results).toMatchObject([{ status: 'unknown' }]);
  });

  test("the release's writes date a thread, before and after today's code has opened the database", async () => {
    const database = databases[kind]();
    await run('release', { job: 'open', ids: ['a', 'b', 'c', 'a'], ...database });
    const store = open(database);
    const byUse = async () => (await store.list({ order: 'updated', limit: 9 })).threads;
    const before = await byUse();
    expect(before.map(({ id }) => id)).toEqual(['a', 'c', 'b']);

    await run('release', { job: 'open', ids: ['d', 'b'], ...database });
    const after = await byUse();
    expect(after.map(({ id }) => id)).toEqual(['b', 'd', 'a', 'c']);
    expect(after[0].updatedAt).toBeGreaterThan(before[0].updatedAt);
    expect(after.slice(2)).toEqual(before.slice(0, 2));
  });
});

test.runIf(hasPostgres())('old and new workers share a queue, and take over from each other', async () => {
  const database = databases.PostgreSQL();
  const path = join(emptyFolder(), 'ledger');
  const calls = () =>
    ledger(path)
      .lines()
      .map((line) => JSON.parse(line));
  const worker = (version) => launch(version, { job: 'work', name: version, ledger: path, ...database });
  const ids = Array.from({ length: 12 }, (_, n) => `t${n}`);
  await run('release', { job: 'submit', ids, input: 'task pay', ...database });

  const store = open(database);
  const agent = clerk(store, () => {});
  const queue = await createQueue({ agent });
  onTestFinished(() => queue.close());
  const rest = (status) =>
    until(async () => (await store.list({ status, limit: 99 })).threads.filter((t) => !t.claimed).length === 12);
  async function approveAll() {
    await rest('waiting');
    for (const id of ids) await queue.answer(id, (await agent.thread(id).inspect()).pending[0].id, { approved: true });
  }

  // Each release in turn asks, and the other pays. SIGTERM hands back whatever a worker holds.
  let working = await worker('release');
  for (const next of ['today', 'release']) {
    await rest('waiting');
    await working.kill('SIGTERM');
    await approveAll();
    working = await worker(next);
    await rest('completed');
    if (next === 'today') for (const id of ids) await queue.submit(id, 'task pay');
  }
  const paidBy = (id) => calls().flatMap(({ threadId, worker }) => (threadId === id ? worker : []));
  expect(ids.map(paidBy)).toEqual(ids.map(() => ['today', 'release']));

  // Then both at once, until each has had a share of the tasks.
  await worker('today');
  const sent = () => calls().filter(({ tool }) => tool === 'send');
  let rounds = 0;
  while (new Set(sent().map(({ worker }) => worker)).size < 2) {
    expect(++rounds).toBeLessThan(20);
    for (const id of ids) await queue.submit(id, 'task send');
    await until(() => sent().length >= rounds * ids.length);
    await rest('completed');
  }
  const sends = Map.groupBy(sent(), ({ threadId }) => threadId);
  expect(ids.map((id) => sends.get(id).length)).toEqual(ids.map(() => rounds));
});

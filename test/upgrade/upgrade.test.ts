// Today's code beside release 0.1.0, built from git's history, on the same databases.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { tool } from '@bridle/core';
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

const sending = (agent, execute) => agent.with({ tools: { send: tool({ inputSchema: { type: 'object' }, execute }) } });

/** Each makes a thread that the release would misread. */
const NEW_FEATURES = {
  async rewind(agent, id) {
    await agent.thread(id).run('task send');
    await agent.thread(id).rewind();
  },
  async 'an approval with other arguments'(agent, id) {
    const { pending } = await agent.thread(id).run('task pay');
    await agent.thread(id).answer(pending[0].id, { approved: true, input: { euros: 1 } });
  },
  once: (agent, id) =>
    sending(agent, (_, ctx) => ctx.once('key', () => 1))
      .thread(id)
      .run('task send'),
  suspend: (agent, id) =>
    sending(agent, (_, ctx) => ctx.suspend({}))
      .thread(id)
      .run('task send'),
  beforeInput: (agent, id) =>
    agent
      .with({ plugins: [{ name: 'guard', beforeInput: () => ({ refuse: 'No.' }) }] })
      .thread(id)
      .run('task send'),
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

  test('the release refuses each thread that uses a new feature, and no other in the same database', async () => {
    const database = databases[kind]();
    const agent = clerk(open(database), () => {});
    for (const [id, use] of Object.entries(NEW_FEATURES)) await use(agent, id);
    // These store nothing that is new to the release.
    await agent.thread('imported').import([
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: 'Hello.' },
    ]);
    await agent.thread('titled').run('task send');
    await agent.thread('titled').setMetadata({ title: 'Sent' });

    const refused = Object.keys(NEW_FEATURES);
    const logs = () => Promise.all(refused.map((id) => logOf(agent.thread(id))));
    const before = await logs();
    expect(await run('release', { job: 'open', ids: [...refused, 'imported', 'titled'], ...database })).toEqual({
      ...Object.fromEntries(refused.map((id) => [id, ['store-too-new', 'store-too-new']])),
      imported: ['opened', 'opened'],
      titled: ['opened', 'opened'],
    });
    expect(await logs()).toEqual(before);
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

test.runIf(hasPostgres())('an old worker leaves a thread that is too new for it to a new one', async () => {
  const database = databases.PostgreSQL();
  const path = join(emptyFolder(), 'ledger');
  const agent = clerk(open(database), () => {});
  const queue = await createQueue({ agent });
  onTestFinished(() => queue.close());
  await NEW_FEATURES.rewind(agent, 'rewound');
  await queue.submit('rewound', 'task send');

  const old = await launch('release', { job: 'work', name: 'release', ledger: path, ...database });
  const refusals = `SELECT FROM ${database.schema}_queue.job WHERE state = 'retry'`;
  await until(async () => (await server.query(refusals)).length > 0, { everyMs: 100 });
  await old.kill('SIGTERM');
  await launch('today', { job: 'work', name: 'today', ledger: path, ...database });
  await until(() => ledger(path).lines().length > 0);
  expect(ledger(path).lines()).toEqual([JSON.stringify({ worker: 'today', tool: 'send', threadId: 'rewound' })]);
});

import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createQueue, postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../fleet/fleet.ts';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { frozenAgent, METADATA, REPORT } from './frozen-threads.ts';
import { callsOf, delivered, logOf, scratch } from './support.ts';

const FOLDER = join(import.meta.dirname, 'fixtures');
const fixtures = (extension) => readdirSync(FOLDER).filter((name) => name.endsWith(extension));

async function opensAndContinues(store) {
  const ran = [];
  const agent = frozenAgent(store, (name) => ran.push(name));
  const [finished, waiting, crashed] = ['finished', 'waiting', 'crashed'].map((id) => agent.thread(id));

  expect((await agent.threads({ metadata: METADATA })).threads).toMatchObject([
    { id: 'finished', status: 'completed', metadata: METADATA },
  ]);
  const before = await logOf(finished);
  const [{ blob }] = callsOf(before)[0].results;
  expect(new TextDecoder().decode(await store.getBlob('finished', blob))).toBe(REPORT);
  await finished.enqueue('task report', { key: 'first' });
  expect(await logOf(finished)).toEqual(before);
  expect(await finished.run('task send')).toMatchObject({ status: 'completed', text: 'Finished send.' });
  expect(delivered(await logOf(finished))).toEqual(['task report', 'task send']);

  const { pending } = await waiting.inspect();
  expect(pending).toMatchObject([{ toolName: 'pay', path: ['clerk'] }]);
  await waiting.answer(pending[0].id, { approved: true });
  expect(await waiting.resume()).toMatchObject({ status: 'completed', text: 'Finished delegate.' });
  // The same child went on: a new one would have asked again.
  const [{ threadId: child }] = callsOf(await logOf(waiting))[0].results[0].children;
  expect(await store.get(child)).toMatchObject({ parentId: 'waiting', status: 'completed' });

  expect(await crashed.resume({ takeover: true })).toMatchObject({ status: 'completed' });
  expect(callsOf(await logOf(crashed))[0].results).toMatchObject([{ status: 'unknown' }]);
  expect(ran).toEqual(['send', 'pay']);
  expect(await agent.run('task report')).toMatchObject({ status: 'completed' });
  return agent;
}

test.each(fixtures('.sqlite'))('the SQLite file %s opens and its threads continue', async (name) => {
  const path = join(scratch(onTestFinished), name);
  copyFileSync(join(FOLDER, name), path);
  const store = sqliteStore(path);
  onTestFinished(() => store.close());
  await opensAndContinues(store);
});

test.runIf(hasPostgres()).each(fixtures('.sql'))(
  'the PostgreSQL dump %s opens, and its threads and jobs continue',
  async (name) => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    await server.query(readFileSync(join(FOLDER, name), 'utf8'));
    const store = postgresStore(server.url);
    onTestFinished(() => store.close());
    const agent = await opensAndContinues(store);

    const queue = await createQueue({ agent });
    onTestFinished(() => queue.close());
    await queue.work();
    await until(async () => (await store.get('queued')).status === 'completed');
  },
);

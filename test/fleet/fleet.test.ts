import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { callsOf, ledger, logOf, scratch } from '../stores/support.ts';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { chaos } from './chaos.ts';
import { liveJobs, openFleet, until } from './fleet.ts';
import { longThreads } from './long-threads.ts';
import { statements } from './statements.ts';

// Concurrent, since most of their time goes in waiting for leases and heartbeats.
describe.runIf(hasPostgres({ own: true })).concurrent('a fleet of worker processes', { timeout: 300_000 }, () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.stop());

  test('finishes every thread through kills and a crash of PostgreSQL, with no effect repeated or input lost', async () => {
    const report = await chaos({ threads: 100, workers: 2, concurrency: 10, kills: 2 });
    expect(report).toMatchObject({ faults: [], completed: 100, steps: 1000 });
    expect(report.takeovers).toBeGreaterThan(0);
  });

  test('hands a thread over at a step boundary on SIGTERM, and then ends', async ({ onTestFinished }) => {
    const effects = join(scratch(onTestFinished), 'effects');
    const fleet = await openFleet(server.url, { schema: 'term', effects, delayMs: 50 });
    onTestFinished(fleet.close);
    const [world, thread] = [ledger(effects), fleet.agent.thread('t')];
    const first = fleet.startWorker();
    await fleet.queue.submit('t', 'task a 400');
    await until(() => world.lines().length > 0);
    expect(await first.kill('SIGTERM')).toBe('SIGTERM');
    expect(await thread.inspect()).toMatchObject({ status: 'waiting', claimed: false, pending: [] });

    fleet.startWorker({ delayMs: 0 });
    await until(async () => (await liveJobs(server, 'term')) === 0);
    expect(callsOf(await logOf(thread)).map(({ results }) => results[0].status)).toEqual(Array(400).fill('ok'));
    expect(world.lines()).toHaveLength(400);
  });

  test('parks a thread that keeps killing its worker, with its error', async ({ onTestFinished }) => {
    const fleet = await openFleet(server.url, { schema: 'poison' });
    onTestFinished(fleet.close);
    await fleet.queue.submit('t', 'task a 1 die');
    let deaths = 0;
    (async () => {
      // Any other end than the model's kill comes from `fleet.close`.
      while ((await fleet.startWorker().exited) && (await liveJobs(server, 'poison')) > 0) {
        deaths++;
        // What waiting out the lease and the heartbeat would come to.
        await server.query(
          `UPDATE poison.threads SET lease_until = now();
           UPDATE poison_queue.job SET state = 'retry' WHERE state = 'active'`,
        );
      }
    })().catch(() => {});
    await until(async () => (await liveJobs(server, 'poison')) === 0);
    expect(deaths).toBe(5);
    expect(await fleet.agent.thread('t').inspect()).toMatchObject({ status: 'failed', error: { code: 'crash-loop' } });

    await fleet.queue.submit('t', 'task b 1');
    await until(async () => (await fleet.agent.thread('t').inspect()).status === 'completed');
  });

  test('reads a thread of 10,000 entries once, and then at most 100 entries and no blob for a message', async () => {
    const report = await longThreads({ sizes: [10_000], messages: 2, server });
    expect(Object.keys(report)).toEqual(['direct', 'http', 'worker']);
    for (const [way, [cost]] of Object.entries(report)) {
      expect(cost.entriesReadCold - cost.entriesInThread, way).toBeLessThanOrEqual(100);
      expect(cost.entriesReadWarm, way).toBeLessThanOrEqual(100);
      expect(cost.blobsRead, way).toBe(0);
    }
  });

  test('sends three statements for a step with one call', async () => {
    expect((await statements(server)).eachFurtherStep).toBeCloseTo(3, 0);
  });
});

import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres } from '../support/postgres.ts';
import { forEach, liveJobs, openFleet, until, usageOf } from './fleet.ts';

/** A worker's memory, after garbage collection, as the threads that it has run up to an approval grow to `count`. */
export async function idleMemory(count) {
  const server = await startPostgres({ own: true });
  const fleet = await openFleet(server.url, { concurrency: 10 });
  const megabytes = (bytes) => Number((bytes / 1e6).toFixed(1));
  async function idle(worker) {
    await worker.ready;
    await sleep(5000);
    const { heapUsed, rss } = (await usageOf(worker)).memory;
    return { heapMB: megabytes(heapUsed), rssMB: megabytes(rss) };
  }
  async function newWorker() {
    const worker = fleet.startWorker();
    return idle(worker).finally(() => worker.kill());
  }

  try {
    const report = { 'a new worker, no threads': await newWorker() };
    const worker = fleet.startWorker();
    let made = 0;
    for (const total of [count / 10, count / 2, count]) {
      await forEach(total - made, () => fleet.queue.submit(`t${made++}`, 'task a 1 pay'));
      await until(async () => (await liveJobs(server)) === 0, { everyMs: 500, withinMs: 900_000 });
      const [{ waiting }] = await server.query(
        "SELECT count(*) AS waiting FROM bridle.threads WHERE status = 'waiting'",
      );
      report[`the worker that ran them, ${waiting} waiting`] = await idle(worker);
    }
    await worker.kill();
    report[`a new worker, ${count} waiting`] = await newWorker();
    const [{ bytes }] = await server.query(
      "SELECT pg_total_relation_size('bridle.threads') + pg_total_relation_size('bridle.entries') AS bytes",
    );
    return { ...report, databaseBytesPerThread: Math.round(bytes / count) };
  } finally {
    await fleet.close();
    await server.stop();
  }
}

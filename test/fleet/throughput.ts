import { startPostgres } from '../support/postgres.ts';
import { forEach, liveJobs, openFleet, until, usageOf } from './fleet.ts';

const WORKERS = 2;
const CONCURRENCY = 25;

const submit = ({ queue }, threads) => forEach(threads, (n) => queue.submit(`t${n}`, 'task a 9'));

/** Steps a second through the queue, on a server that syncs its disk, with a model and a tool that answer at once. */
export async function throughput({ threads = 2000, settings = {}, drive = submit } = {}) {
  const server = await startPostgres({ own: true, settings: { fsync: 'on' } });
  const fleet = await openFleet(server.url, { concurrency: CONCURRENCY, ...settings });
  try {
    const workers = Array.from({ length: WORKERS }, () => fleet.startWorker());
    await Promise.all(workers.map(({ ready }) => ready));
    async function totals() {
      const [{ wal, steps }] = await server.query(
        `SELECT pg_current_wal_lsn() - '0/0' AS wal, count(*) AS steps FROM bridle.entries WHERE body LIKE '%"type":"step",%'`,
      );
      const used = await Promise.all(workers.map(usageOf));
      return { wal, steps, cpuMs: used.reduce((sum, { cpu }) => sum + (cpu.user + cpu.system) / 1000, 0) };
    }

    const before = await totals();
    const began = performance.now();
    await drive(fleet, threads);
    await until(async () => (await liveJobs(server)) === 0, { everyMs: 250, withinMs: 900_000 });
    const seconds = (performance.now() - began) / 1000;
    const after = await totals();
    const [{ server_version: postgres }] = await server.query('SHOW server_version');
    const steps = Number(after.steps);
    return {
      postgres,
      steps,
      seconds: Number(seconds.toFixed(1)),
      stepsPerSecond: Math.round(steps / seconds),
      workerCpuMsPerStep: Number(((after.cpuMs - before.cpuMs) / steps).toFixed(2)),
      walBytesPerStep: Math.round((after.wal - before.wal) / steps),
    };
  } finally {
    await fleet.close();
    await server.stop();
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { createQueue, postgresStore } from '@bridle/postgres';
import { start } from '../stores/support.ts';
import { fleetAgent } from './agent.ts';

/** A queue to submit to, and the means to start worker processes for it. */
export async function openFleet(url, settings = {}) {
  const store = postgresStore(url, { schema: settings.schema });
  const agent = fleetAgent(store, { relay: settings.relay });
  const queue = await createQueue({ agent, onError() {} });
  const started = [];
  return {
    agent,
    queue,
    startWorker(more = {}) {
      const worker = start(
        new URL('worker.ts', import.meta.url),
        { url, ...settings, ...more },
        { execArgv: ['--expose-gc'] },
      );
      started.push(worker);
      return worker;
    },
    async close() {
      await Promise.all(started.map(({ kill }) => kill()));
      await queue.close();
      await store.close();
    },
  };
}

export function usageOf(worker) {
  const reply = worker.message();
  worker.child.send('usage');
  return reply;
}

export async function until(holds, { everyMs = 25, withinMs = 120_000 } = {}) {
  const deadline = Date.now() + withinMs;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Still false after ${withinMs} ms: ${holds}`);
    await sleep(everyMs);
  }
}

/** How many jobs are waiting or running. */
export async function liveJobs(server, schema = 'bridle') {
  return (await server.query(`SELECT count(*)::int FROM ${schema}_queue.job WHERE state < 'completed'`))[0].count;
}

/** Calls `work` for 0 to `count` - 1, `lanes` at a time. */
export async function forEach(count, work, lanes = 8) {
  let next = 0;
  const lane = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}

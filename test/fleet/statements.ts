import { createQueue, postgresStore } from '@bridle/postgres';
import pg from 'pg';
import { startPostgres } from '../support/postgres.ts';
import { fleetAgent } from './agent.ts';
import { liveJobs, until } from './fleet.ts';

/** What is sent on a timer, whatever the number of steps: renewals, polls and batches of notifications. */
const TIMED = /SET lease_until|id = ANY|pg_notify/;

/** Counts what the store sends for tasks of 1 and of 101 steps, each step but the last with one call. */
export async function statements(given = undefined) {
  const server = given ?? (await startPostgres());
  const sent = [];
  const pool = new pg.Pool({ connectionString: server.url }).on('connect', (client) => {
    const query = client.query.bind(client);
    client.query = (text, ...rest) => {
      sent.push(text);
      return query(text, ...rest);
    };
  });
  const store = postgresStore(pool, { schema: 'counted' });
  const queue = await createQueue({ agent: fleetAgent(store) });
  async function count(work) {
    sent.length = 0;
    await work();
    return sent.filter((text) => text.includes('"counted".') && !TIMED.test(text)).length;
  }
  const task = (calls) =>
    count(async () => {
      await queue.submit(`t${calls}`, `task a ${calls}`);
      await until(async () => (await liveJobs(server, 'counted')) === 0);
    });

  try {
    await queue.work({ concurrency: 1 });
    const [one, many] = [await task(0), await task(100)];
    return { taskOfOneStep: one, eachFurtherStep: (many - one) / 100 };
  } finally {
    await queue.close();
    await store.close();
    await pool.end();
    if (!given) await server.stop();
  }
}

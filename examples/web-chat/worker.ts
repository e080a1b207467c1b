// Runs threads for the web server. Start as many as you like, on any machine that reaches DATABASE_URL.
import { createQueue, postgresStore } from '@bridle/postgres';
import { createClerk } from './agent.ts';

const store = postgresStore(process.env.DATABASE_URL ?? '');
const queue = await createQueue({ agent: createClerk(store) });
await queue.work();

/** A worker that main.ts started ends with it. */
async function stop(): Promise<void> {
  await queue.close();
  await store.close();
}
if (process.send && !process.connected) await stop();
else process.on('disconnect', stop);

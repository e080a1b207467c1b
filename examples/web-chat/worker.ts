// Runs threads for the web server. Start as many as you like, on any machine that reaches DATABASE_URL.
import { createQueue } from '@bridle/postgres';
import { createClerk } from './agent.ts';
import { openPostgres } from './databases.ts';

const databases = await openPostgres(process.env.DATABASE_URL ?? '');
const queue = await createQueue({ agent: createClerk(databases) });
await queue.work();

/** A worker that main.ts started ends with it. */
async function stop(): Promise<void> {
  await queue.close();
  process.exit();
}
if (process.send && !process.connected) await stop();
else process.on('disconnect', stop);

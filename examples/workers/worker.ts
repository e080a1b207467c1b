import { createQueue } from '@bridle/postgres';
import { agent } from './agent.ts';

const queue = await createQueue({ agent });
// This runs until SIGTERM, which hands its threads to the other workers.
await queue.work({ concurrency: 2 });
console.log(`worker ${process.pid}: ready`);

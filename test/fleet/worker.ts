// A worker process. It answers any message with what it has used so far.
import { createQueue, postgresStore } from '@bridle/postgres';
import { startedWith } from '../stores/support.ts';
import { fleetAgent } from './agent.ts';

const { url, schema, concurrency, ...options } = startedWith();
const agent = fleetAgent(postgresStore(url, { schema }), options);
const queue = await createQueue({ agent, onError() {} });
await queue.work({ concurrency });
process.on('message', () => {
  globalThis.gc?.();
  process.send({ memory: process.memoryUsage(), cpu: process.cpuUsage() });
});
process.send('working');

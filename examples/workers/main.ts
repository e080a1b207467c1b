import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createQueue } from '@bridle/postgres';
import { agent, isScripted, store } from './agent.ts';

const WORKERS = 2;
const ORDERS = 8;

if (isScripted) console.log('Using a scripted model. Set ANTHROPIC_API_KEY for a real one.');
const queue = await createQueue({ agent });
const workers = Array.from({ length: WORKERS }, () => fork(new URL('worker.ts', import.meta.url)));
const exits = workers.map((worker) => once(worker, 'exit'));

/** What a web server would do: submit, then follow the thread's log, whichever worker writes it. */
async function fulfil(order: number): Promise<void> {
  const threadId = randomUUID();
  await queue.submit(threadId, `Fulfil order ${order}.`, { metadata: { order } });
  for await (const entry of agent.thread(threadId).entries({ follow: true })) {
    // `waiting` here is a worker that hands the thread back.
    if (entry.type !== 'run-end' || entry.status === 'waiting') continue;
    console.log(`order ${order}: ${entry.status}`);
    if (entry.status !== 'completed') process.exitCode = 1;
    return;
  }
}

try {
  const orders = Array.from({ length: ORDERS }, (_, index) => fulfil(index + 1));
  await Promise.race(orders);
  const signal = process.argv.includes('crash') ? 'SIGKILL' : 'SIGTERM';
  console.log(`Sending ${signal} to worker ${workers[0]?.pid}. The other takes over its orders.`);
  workers[0]?.kill(signal);
  await Promise.all(orders);
} finally {
  for (const worker of workers) worker.kill();
  await Promise.all(exits);
  await queue.close();
  await store.close();
}

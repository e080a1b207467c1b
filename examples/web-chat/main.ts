import { fork } from 'node:child_process';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import type { Hono } from 'hono';
import { createClerk, modelId } from './agent.ts';
import { createApp } from './app.ts';
import { openPostgres, openSqlite } from './databases.ts';

const WORKERS = 2;
const { DATABASE_URL, CHAT_DB = join(import.meta.dirname, '.bridle', 'chat.db'), PORT = '3000' } = process.env;

console.log(modelId ? `Model: ${modelId}.` : 'The model is scripted. Set ANTHROPIC_API_KEY for a real one.');

async function onSqlite(): Promise<Hono> {
  console.log(`Threads are in ${CHAT_DB}, and run in this process.`);
  return createApp(createClerk(await openSqlite(CHAT_DB)));
}

async function onPostgres(url: string): Promise<Hono> {
  const { createQueue } = await import('@bridle/postgres');
  const agent = createClerk(await openPostgres(url));
  const queue = await createQueue({ agent });
  for (let count = 0; count < WORKERS; count++) fork(join(import.meta.dirname, 'worker.ts'));
  console.log(`Threads are in PostgreSQL, and run on ${WORKERS} workers.`);
  return createApp(agent, queue);
}

const app = await (DATABASE_URL ? onPostgres(DATABASE_URL) : onSqlite());
serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(PORT) }, ({ port }) => {
  console.log(`Open http://127.0.0.1:${port}`);
}).on('error', (error) => {
  console.error(`Cannot listen on port ${PORT} (${error.message}). Set PORT to another.`);
  process.exit(1);
});

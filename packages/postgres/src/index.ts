export { createQueue, type Queue, type QueueOptions } from './queue.ts';
export { type PostgresOptions, type PostgresStore, postgresStore } from './store.ts';
export type { WorkOptions } from './worker.ts';

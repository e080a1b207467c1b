import { hash } from 'node:crypto';
import { type Db, PgBoss } from 'pg-boss';
import { type Connection, explain, type Queryable, SLOW_SILENCE_MS } from './connection.ts';
import { label } from './labels.ts';

const DAY_SECONDS = 86_400;
/** How often dead workers' jobs are looked for. */
const SUPERVISE_SECONDS = 2;

const JOB_SETTINGS = {
  // The least that pg-boss allows. With the retry delay and supervision, a dead worker's job moves on within 25 s.
  heartbeatSeconds: 10,
  retryDelay: 1,
  retryBackoff: true,
  retryDelayMax: 10,
  // About three hours of failures that could not be stored in the thread.
  retryLimit: 1_000,
  // A job expires whatever its heartbeats say. A worker hands the thread back long before this.
  expireInSeconds: 7 * DAY_SECONDS,
  retentionSeconds: 3_650 * DAY_SECONDS,
  deleteAfterSeconds: 60,
};

/** A job. It says only that a thread may have work: the work itself is in the log. Its shape is stored, so it only grows. */
export interface WakeUp {
  threadId: string;
  /** Resume even a thread that has stopped, unless a run has started after this position. */
  resumeAfter?: number;
}

/** One pg-boss queue of wake-ups. */
export interface Jobs {
  readonly boss: PgBoss;
  readonly name: string;
  /** An `urgent` one goes ahead of the backlog. One with the `id` of a job that is still kept is dropped. */
  send(
    wakeUp: WakeUp,
    options?: { db?: Queryable; delaySeconds?: number; urgent?: boolean; id?: string },
  ): Promise<void>;
}

/** Wrapped in a string, because pg-boss keeps data as jsonb, which refuses some ids. */
export interface JobData {
  json: string;
}

export async function startJobs(
  connection: Connection,
  { schema, name, onError }: { schema: string; name: string; onError(error: unknown): void },
): Promise<Jobs> {
  const boss = new PgBoss({
    db: adapt(connection.watched(SLOW_SILENCE_MS)),
    schema,
    schedule: false,
    registerInstance: false,
    superviseIntervalSeconds: SUPERVISE_SECONDS,
    monitorIntervalSeconds: SUPERVISE_SECONDS,
    maintenanceIntervalSeconds: 300,
  });
  boss.on('error', (error) => onError(explain(error)));
  try {
    await boss.start();
    // One active job for a thread. The log keeps the order, so this needs no FIFO policy, whose fetch reads the whole backlog.
    await boss.createQueue(name, { policy: 'singleton' });
  } catch (error) {
    await boss.stop({ graceful: false });
    throw explain(error);
  }
  return {
    boss,
    name,
    async send(wakeUp, { db, delaySeconds, urgent, id } = {}): Promise<void> {
      const data: JobData = { json: JSON.stringify(wakeUp) };
      const options = { ...JOB_SETTINGS, id, singletonKey: label(wakeUp.threadId), startAfter: delaySeconds };
      await connection.use((pool) =>
        boss.send(name, data, { ...options, priority: urgent ? 1 : 0, db: adapt(db ?? pool) }),
      );
    },
  };
}

/** A UUID that is the same for the same parts. */
export function jobId(...parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts)).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

function adapt(db: Queryable): Db {
  return { executeSql: (text, values) => db.query(text, values) };
}

import {
  type Agent,
  type Answer,
  BridleError,
  checkOptionNames,
  type Input,
  type Json,
  type Metadata,
  type Store,
} from '@bridle/core';
import { chooseAgent } from 'bridle-internal';
import type pg from 'pg';
import { Connection } from './connection.ts';
import { type Jobs, startJobs } from './jobs.ts';
import { readStoreId } from './schema.ts';
import { stopOnSigterm } from './sigterm.ts';
import { BACKING, type Backing, notFound, quote } from './store.ts';
import { Worker, type WorkOptions } from './worker.ts';

const DEFAULT_NAME = 'threads';

/** What `createQueue` takes. */
export interface QueueOptions {
  /** Its store must be a `postgresStore`. */
  agent: Agent;
  /**
   * Returns the agent for a thread, before each run and each answer. It must be on the store of `agent`, as
   * `agent.with()` leaves it. If it throws on a worker, the thread is tried again later.
   */
  agentFor?(thread: { threadId: string; metadata: Metadata }): Agent | PromiseLike<Agent>;
  /** For the queue's own statements, to the same database as the store. Default: the store's pool. */
  connection?: string | pg.Pool;
  /** Builds a run's `context` on the worker. It may be async. If it throws, the thread is tried again later. */
  context?(thread: { threadId: string; metadata: Metadata }): unknown;
  /** Workers take only their own queue's threads, so give each agent a name of its own. Default `threads`. */
  name?: string;
  /** Called with the error when a run on this worker, or the database, fails. Default: one line on stderr. */
  onError?(error: unknown, threadId?: string): void;
}

/** Runs an agent's threads on any number of workers. What a method acknowledges is committed together with a wake-up. */
export interface Queue {
  /**
   * Adds a task after those that the thread has, creating the thread with `metadata` if it is new.
   * A `key` that the thread has had adds nothing, so a submit whose outcome is unknown can be repeated.
   */
  submit(threadId: string, input: Input, options?: { key?: string; data?: Json; metadata?: Metadata }): Promise<void>;
  /** Adds input to the running task at its next step boundary. */
  steer(threadId: string, input: Input, options?: { key?: string }): Promise<void>;
  /** Answers a pending call. The same answer twice does nothing more. */
  answer(threadId: string, pendingId: string, answer: Answer): Promise<void>;
  /** Aborts the thread's task, on whichever worker runs it. */
  cancel(threadId: string): Promise<void>;
  /** Has a worker call `thread.resume()`: for a thread that failed, hit a limit, or was changed outside the queue. */
  resume(threadId: string): Promise<void>;
  /** Makes this process a worker until `close` or SIGTERM. Resolves once it has started. */
  work(options?: WorkOptions): Promise<void>;
  /** Stops each run at its next step boundary and hands its thread back. The agent's store stays open. */
  close(): Promise<void>;
}

/**
 * Makes a queue on pg-boss, in the schema `<the store's>_queue`, which it creates or migrates.
 *
 * @example
 * ```ts
 * import type { Agent } from '@bridle/core';
 * import { createQueue } from '@bridle/postgres';
 *
 * declare const agent: Agent; // on a postgresStore
 *
 * const queue = await createQueue({ agent });
 * await queue.work({ concurrency: 20 }); // on a worker
 * await queue.submit('support-42', 'Where is my order?'); // on a web server
 * ```
 */
export async function createQueue(options: QueueOptions): Promise<Queue> {
  checkOptionNames('createQueue', options, ['agent', 'agentFor', 'connection', 'context', 'name', 'onError']);
  const { agent, agentFor, context, name = DEFAULT_NAME } = options;
  const store: (Store & { [BACKING]?: Backing }) | undefined = agent?.options?.store;
  const backing = store?.[BACKING];
  if (!backing) {
    throw new BridleError('invalid-option', 'createQueue needs an agent with `store: postgresStore(...)`.');
  }
  if (agentFor !== undefined && typeof agentFor !== 'function') {
    throw new BridleError('invalid-option', 'agentFor is a function that returns the agent for a thread.');
  }
  if (!/^[\w-]{1,64}$/.test(name)) {
    throw new BridleError('invalid-option', `name is up to 64 letters, digits, - and _, not ${JSON.stringify(name)}.`);
  }
  const { notifications, schema } = backing;
  const onError = contain(options.onError ?? logError);
  await backing.ready();

  const own = options.connection === undefined ? undefined : new Connection(options.connection);
  let jobs: Jobs;
  try {
    if (own) await assertSameDatabase(own, backing);
    jobs = await startJobs(own ?? backing.connection, { schema: `${schema}_queue`, name, onError });
  } catch (error) {
    await own?.close();
    throw error;
  }

  // Every inbox method of a thread ends in one `post`, which here also sends the job.
  const waking = agent.with({
    store: {
      ...store,
      async post(threadId, entry, key, postOptions): Promise<boolean> {
        const added = await backing.postWith(
          threadId,
          entry,
          key,
          (db) => jobs.send({ threadId }, { db }),
          postOptions,
        );
        if (added) notifications.announce(name);
        return added;
      },
    },
  });

  let worker: Worker | undefined;
  let ignoreSigterm: (() => void) | undefined;
  let closing: Promise<void> | undefined;

  function assertOpen(): void {
    if (closing) throw new BridleError('store-failed', 'The queue was closed. Create another.');
  }

  function thread(threadId: string, metadata?: Metadata): ReturnType<Agent['thread']> {
    assertOpen();
    // `agent.thread(undefined)` would start a thread whose id nobody knows.
    if (typeof threadId !== 'string') throw new BridleError('invalid-input', 'The thread id must be a string.');
    return waking.thread(threadId, { metadata });
  }

  return {
    async submit(threadId, input, submitOptions = {}): Promise<void> {
      checkOptionNames('submit', submitOptions, ['key', 'data', 'metadata']);
      const { metadata, ...rest } = submitOptions;
      await thread(threadId, metadata).enqueue(input, rest);
    },
    steer: async (threadId, input, steerOptions) => thread(threadId).steer(input, steerOptions),
    cancel: async (threadId) => thread(threadId).cancel(),

    async answer(threadId, pendingId, answer): Promise<void> {
      const given = thread(threadId);
      const info = agentFor && (await given.info());
      if (!info) return given.answer(pendingId, answer);
      // An answer is checked against the tools of the thread's own agent.
      const chosen = await chooseAgent(options, { threadId, metadata: info.metadata });
      await chosen.with({ store: waking.options.store }).thread(threadId).answer(pendingId, answer);
    },

    async resume(threadId): Promise<void> {
      const { id } = thread(threadId);
      const { rows } = await backing.connection.use((db) =>
        db.query(`SELECT position FROM "${schema}".threads WHERE id = $1`, [quote(id)]),
      );
      if (!rows[0]) throw notFound(id);
      await jobs.send({ threadId, resumeAfter: rows[0].position });
      notifications.announce(name);
    },

    async work(workOptions = {}): Promise<void> {
      checkOptionNames('work', workOptions, ['concurrency', 'turnMs']);
      assertOpen();
      if (worker) throw new BridleError('invalid-option', 'work() was already called. Raise its concurrency instead.');
      const started = new Worker({ agent, agentFor, jobs, notifications, context, onError }, workOptions);
      worker = started;
      ignoreSigterm = stopOnSigterm(() => started.stop());
      await started.start();
    },

    close(): Promise<void> {
      closing ??= (async () => {
        await worker?.stop();
        await jobs.boss.stop();
        await own?.close();
        ignoreSigterm?.();
      })();
      return closing;
    },
  };
}

async function assertSameDatabase(own: Connection, { connection, schema }: Backing): Promise<void> {
  const [ours, theirs] = await Promise.all([own, connection].map((each) => each.use((db) => readStoreId(db, schema))));
  if (ours === theirs) return;
  throw new BridleError(
    'invalid-option',
    "The queue's connection leads to another database than the agent's store. Use the same one, or leave it out.",
  );
}

function logError(error: unknown, threadId?: string): void {
  const where = threadId === undefined ? '' : ` in thread ${quote(threadId)}`;
  console.error(`Bridle queue${where}: ${error instanceof Error ? error.message : String(error)}`);
}

/** A listener that fails must not end the worker. */
function contain(listener: NonNullable<QueueOptions['onError']>): NonNullable<QueueOptions['onError']> {
  return (error, threadId) => void (async () => listener(error, threadId))().catch(logError);
}

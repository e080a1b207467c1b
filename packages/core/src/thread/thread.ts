import { type Config, checkRunOptions } from '../config.ts';
import type { Input } from '../context/content.ts';
import { asBridleError, BridleError } from '../errors.ts';
import { mintId } from '../ids.ts';
import type { Json } from '../json.ts';
import { drive } from '../loop/drive.ts';
import { compactNow, withSession } from '../loop/open.ts';
import { type Run, startRun } from '../loop/run.ts';
import { Tree } from '../loop/tree.ts';
import { checkOptionNames } from '../names.ts';
import type { RunOptions } from '../options.ts';
import { postAnswer } from './answer.ts';
import type { Answer, Autonomy, Entry, InboxBody } from './entry.ts';
import { type EntriesOptions, readEntries } from './follow.ts';
import { fork } from './fork.ts';
import { inputEntry } from './input.ts';
import { encode, notFound } from './log.ts';
import { inspect, type ThreadSnapshot } from './snapshot.ts';
import type { Metadata, ThreadInfo } from './store.ts';

/** A cheap handle on one conversation. All its state is in the store, so any process can hold one. */
export interface Thread<Output = unknown> {
  readonly id: string;
  /** Begins a task, in place of any that is open. */
  run(input: Input, options?: RunOptions): Run<Output>;
  /** Goes on with the open task, or begins the next queued one. With neither, gives the last result again. */
  resume(options?: RunOptions): Run<Output>;
  /** Stores input as a task of its own, for a later `resume`. Input under a `key` that the thread has had is ignored. */
  enqueue(input: Input, options?: { key?: string; data?: Json }): Promise<void>;
  /** Adds input to the open task at its next step boundary. With no open task, it waits for the next run. */
  steer(input: Input, options?: { key?: string }): Promise<void>;
  /** A live run takes the answer up. Otherwise call `resume`. */
  answer(pendingId: string, answer: Answer): Promise<void>;
  /** Aborts the open task and whatever input is queued. */
  cancel(): Promise<void>;
  /** For the rest of the thread, from the next call on. */
  setAutonomy(autonomy: Autonomy): Promise<void>;
  /** A new thread with this one's history, through step `at` if given. */
  fork(options?: { at?: number }): Promise<Thread<Output>>;
  /** Runs the compaction strategies now, however short the history. */
  compact(options?: Pick<RunOptions, 'signal' | 'model' | 'context'>): Promise<void>;
  /** The thread as its log stands now. Rejects with `thread-not-found` if the store has no such thread. */
  inspect(): Promise<ThreadSnapshot>;
  /** The log, oldest entry first. */
  entries(options?: EntriesOptions): AsyncIterable<Entry>;
  /** Removes the thread, its children and their blobs. */
  delete(): Promise<void>;
}

export function openThread<Output>(config: Config, id: string, metadata: Metadata): Thread<Output> {
  const { store } = config;
  /** What is sent right after `run()` must land after the run's own input. */
  let starting: Promise<unknown> | undefined;

  const create = (): Promise<ThreadInfo> => store.create({ id, metadata });
  const find = async (): Promise<ThreadInfo> => (await store.get(id)) ?? Promise.reject(notFound(id));
  const post = async (entry: InboxBody, key?: string): Promise<void> => {
    await starting;
    await store.post(id, encode(entry, Date.now()), key === undefined ? mintId('post') : `input:${key}`);
  };

  const start = (options: RunOptions, given?: { input: Input }): Run<Output> => {
    const { promise, resolve: started } = Promise.withResolvers<void>();
    starting = promise;
    return startRun(id, options, async (tree) => {
      try {
        checkRunOptions(options);
        const input = given && (await inputEntry({ store, threadId: id, create }, 'now', given.input, options.data));
        return await withSession(config, tree, input ? create : find, (session) => drive(session, { input, started }));
      } catch (error) {
        throw asBridleError(error, 'internal', 'Bridle failed', id);
      } finally {
        started();
      }
    });
  };

  return {
    id,
    run: (input, options = {}) => start(options, { input }),
    resume: (options = {}) => start(options),
    async enqueue(input, options = {}) {
      checkOptionNames('enqueue', options, ['key', 'data']);
      const { key, data } = options;
      const entry = await inputEntry({ store, threadId: id, create }, 'next', input, data);
      await create();
      await post(entry, key);
    },
    async steer(input, options = {}) {
      checkOptionNames('steer', options, ['key']);
      await starting;
      await post(await inputEntry({ store, threadId: id }, 'steer', input), options.key);
    },
    answer: (pendingId, answer) => postAnswer(store, id, pendingId, answer),
    cancel: () => post({ type: 'cancel' }),
    async setAutonomy(autonomy) {
      if (autonomy === undefined) throw new BridleError('invalid-option', "setAutonomy takes 'ask', 'plan' or 'act'.");
      checkRunOptions({ autonomy });
      await create();
      await post({ type: 'autonomy', autonomy });
    },
    async fork(options = {}) {
      checkOptionNames('fork', options, ['at']);
      return openThread(config, await fork(store, id, options.at), metadata);
    },
    async compact(options = {}) {
      checkRunOptions(options);
      await withSession(config, new Tree(options, () => {}), find, compactNow);
    },
    async inspect() {
      await starting;
      return inspect(config, id);
    },
    async *entries(options = {}) {
      checkOptionNames('entries', options, ['after', 'follow', 'signal']);
      await starting;
      yield* readEntries(store, id, options);
    },
    async delete() {
      await starting;
      await store.delete(id);
    },
  };
}

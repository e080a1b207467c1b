import { checkOptionNames } from '../base/check-options.ts';
import { asBridleError, BridleError, invalidOption, notFound } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import { isRecord, toJson } from '../base/json.ts';
import type { Run } from '../contracts/agent.ts';
import type { InboxBody } from '../contracts/entry.ts';
import type { Config, OutputSchema, RunOptions } from '../contracts/options.ts';
import type { Metadata, ThreadInfo } from '../contracts/store.ts';
import type { Input, Thread, ThreadSnapshot } from '../contracts/thread.ts';
import { cacheOf } from '../log/cache.ts';
import { encode } from '../log/codec.ts';
import { readEntries } from '../log/follow.ts';
import { inputEntry, storable } from '../log/input.ts';
import { drive } from '../run/drive.ts';
import { fork } from '../run/fork.ts';
import { checkMessages, importMessages } from '../run/import.ts';
import { rewindThread } from '../run/rewind.ts';
import { compactNow, withRoot } from '../run/root.ts';
import { Tree, type TreeSetup } from '../run/tree.ts';
import { compile } from '../schemas/compile.ts';
import { postAnswer } from './answer.ts';
import { checkRunOptions, configOf } from './config.ts';
import { startRun } from './run.ts';
import { inspect } from './snapshot.ts';

const DATA_IGNORED =
  'resume() ignores data, which is stored only with a new task. Pass it to run() or enqueue(), or use context.';

export function openThread<Output>(config: Config, id: string, metadata: Metadata): Thread<Output> {
  const cache = cacheOf(config.store);
  const { store } = cache;
  /** What is sent right after `run()` must land after the run's own input. */
  let starting: Promise<unknown> | undefined;

  const create = (): Promise<ThreadInfo> => store.create({ id, metadata });
  const find = async (): Promise<ThreadInfo> => (await store.get(id)) ?? Promise.reject(notFound(id));
  const post = async (entry: InboxBody, key?: string): Promise<void> => {
    await starting;
    await store.post(
      id,
      encode(entry, Date.now()),
      key === undefined ? mintId('post') : `input:${key}`,
      ...(entry.type === 'cancel' ? [{ cancels: true }] : []),
    );
  };

  const treeFor = (options: RunOptions, listener: TreeSetup['listener']): Tree =>
    new Tree({ options, cache, listener, configOf: (agent) => configOf(agent.options) });

  const start = (options: RunOptions & { output?: OutputSchema }, given?: { input: Input }): Run<Output> => {
    const { promise, resolve: started } = Promise.withResolvers<void>();
    starting = promise;
    return startRun(
      id,
      (listener) => treeFor(options, listener),
      async (tree) => {
        try {
          checkRunOptions(options, given !== undefined);
          if (options.output)
            tree.setup.output = { schema: options.output, json: toJson(await compile(options.output).json()) };
          if (!given && options.data !== undefined)
            tree.setup.listener({ type: 'warning', message: DATA_IGNORED, threadId: id, path: [] });
          const input = given && (await inputEntry({ store, threadId: id, create }, 'now', given.input, options.data));
          if (input && tree.setup.output) input.output = tree.setup.output.json;
          return await withRoot(config, tree, input ? create : find, (run) => drive(run, { input, started }));
        } catch (error) {
          throw asBridleError(error, 'internal', 'Bridle failed', id);
        } finally {
          started();
        }
      },
    );
  };

  return {
    id,
    run: (input: Input, options: RunOptions = {}) => start(options, { input }),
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
    answer: (pendingId, answer) => postAnswer(cache, config, id, pendingId, answer),
    cancel: () => post({ type: 'cancel' }),
    async setAutonomy(autonomy) {
      if (autonomy === undefined) throw new BridleError('invalid-option', "setAutonomy takes 'ask', 'plan' or 'act'.");
      checkRunOptions({ autonomy });
      await create();
      await post({ type: 'autonomy', autonomy });
    },
    async fork(options = {}) {
      checkOptionNames('fork', options, ['at']);
      return openThread(config, await fork(cache, id, options.at), metadata);
    },
    async rewind(options = {}) {
      checkOptionNames('rewind', options, ['task', 'position']);
      await starting;
      await find();
      await rewindThread(cache, id, options);
    },
    async import(messages) {
      checkMessages(messages);
      await create();
      await importMessages(cache, id, messages, config.limits.toolOutputBytes);
    },
    async setMetadata(patch) {
      if (!isRecord(patch)) throw invalidOption('setMetadata takes an object.');
      if (!store.setMetadata) throw invalidOption('This store has no setMetadata, so its metadata cannot change.');
      const stored = storable(patch, 'metadata');
      await starting;
      await store.setMetadata(
        id,
        Object.fromEntries(
          Object.keys(patch).map((key) => [key, Object.hasOwn(stored, key) ? stored[key] : undefined]),
        ),
      );
    },
    async compact(options = {}) {
      checkRunOptions(options);
      await withRoot(
        config,
        treeFor(options, () => {}),
        find,
        compactNow,
      );
    },
    async inspect(options: { messages?: boolean } = {}) {
      checkOptionNames('inspect', options, ['messages']);
      await starting;
      const reading = inspect(cache, id, config.autonomy, options.messages !== false) as Promise<ThreadSnapshot>;
      return reading.catch((error) =>
        Promise.reject(asBridleError(error, 'store-damaged', `Thread ${id} cannot be read`, id)),
      );
    },
    async info() {
      await starting;
      return store.get(id);
    },
    async *entries(options = {}) {
      checkOptionNames('entries', options, ['after', 'follow', 'signal']);
      await starting;
      yield* readEntries(cache, id, options);
    },
    async delete() {
      await starting;
      await store.delete(id);
      cache.forget(id);
    },
  };
}

import { configOf, invalidOption } from './config.ts';
import type { Input } from './context/content.ts';
import { mintId } from './ids.ts';
import { isRecord } from './json.ts';
import type { Run } from './loop/run.ts';
import { checkOptionNames } from './names.ts';
import type { AgentOptions, RunOptions } from './options.ts';
import { storable } from './thread/input.ts';
import { memoryStore } from './thread/memory-store.ts';
import type { Metadata, Store, ThreadPage, ThreadQuery } from './thread/store.ts';
import { openThread, type Thread } from './thread/thread.ts';

const MAX_ID_LENGTH = 256;
const DEFAULT_PAGE = 50;

/** A model with its instructions, tools and plugins. It is immutable and holds no conversation. */
export interface Agent<Output = unknown> {
  /** As given, with the store filled in. */
  readonly options: Readonly<AgentOptions<Output> & { store: Store }>;
  /** Runs one task on a new thread. */
  run(input: Input, options?: RunOptions): Run<Output>;
  /** A handle on a thread, which is created by its first input. `metadata` is stored then and never changes. */
  thread(id?: string, options?: { metadata?: Metadata }): Thread<Output>;
  /** Newest first, without children, 50 to a page by default. */
  threads(query?: ThreadQuery): Promise<ThreadPage>;
  /** Another agent on the same store. Each option given replaces this agent's. */
  with<Next = Output>(overrides: Partial<AgentOptions<Next>>): Agent<Next>;
}

/** Makes an agent. Throws `invalid-option` for an option that cannot work. */
export function createAgent<Output = undefined>(given: AgentOptions<Output>): Agent<Output> {
  const options = Object.freeze({ ...given, store: given?.store ?? memoryStore() });
  const config = configOf(options as Agent['options']);

  const thread: Agent<Output>['thread'] = (id = mintId('thread'), threadOptions = {}) => {
    checkOptionNames('thread', threadOptions, ['metadata']);
    const { metadata = {} } = threadOptions;
    if (typeof id !== 'string' || !id || id.length > MAX_ID_LENGTH || /[\p{Cc}\p{Cs}]/u.test(id)) {
      throw invalidOption(
        `A thread id must be a string of 1 to ${MAX_ID_LENGTH} characters, with no control characters.`,
      );
    }
    if (!isRecord(metadata)) throw invalidOption('The option "metadata" must be an object.');
    return openThread(config, id, storable(metadata, 'metadata'));
  };
  return {
    options,
    thread,
    run: (input, runOptions) => thread().run(input, runOptions),
    async threads(query = {}) {
      checkOptionNames('threads', query, ['metadata', 'status', 'limit', 'cursor']);
      const { limit = DEFAULT_PAGE } = query;
      if (!Number.isSafeInteger(limit) || limit < 1)
        throw invalidOption('The option "limit" must be a whole number of 1 or more.');
      return config.store.list({ ...query, limit });
    },
    with: <Next>(overrides: Partial<AgentOptions<Next>>) =>
      createAgent({ ...options, ...overrides, store: overrides.store ?? options.store } as AgentOptions<Next>),
  };
}

import { ANY, checkOptionNames, checkOptions, type Rule } from '../base/check-options.ts';
import { invalidOption } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import { isRecord } from '../base/json.ts';
import type { Agent } from '../contracts/agent.ts';
import type { AgentOptions, RunOptions } from '../contracts/options.ts';
import type { ThreadQuery } from '../contracts/store.ts';
import type { Input } from '../contracts/thread.ts';
import { cacheOf } from '../log/cache.ts';
import { storable } from '../log/input.ts';
import { memoryStore } from '../log/memory-store.ts';
import { configOf } from './config.ts';
import { openThread } from './thread.ts';

const MAX_ID_LENGTH = 256;
const DEFAULT_PAGE = 50;

const QUERY_RULES: Record<keyof ThreadQuery, Rule> = {
  metadata: ANY,
  status: ANY,
  order: [(value) => value === 'created' || value === 'updated', "'created' or 'updated'"],
  limit: [(value) => Number.isSafeInteger(value) && (value as number) >= 1, 'a whole number of 1 or more'],
  cursor: ANY,
};

/**
 * Makes an agent. Throws `invalid-option` for an option that cannot work.
 *
 * @example
 * ```ts
 * import { createAgent } from '@bridle/core';
 *
 * const agent = createAgent({ model: 'anthropic/claude-sonnet-5.5', instructions: 'Be brief.' });
 * const { status, text } = await agent.run('Why is the sky blue?');
 * ```
 */
export function createAgent<Output = undefined, Context = unknown, Tools = unknown>(
  options: AgentOptions<Output>,
): Agent<Output, Context, Tools> {
  return newAgent(options) as Agent<Output, Context, Tools>;
}

function newAgent<Output>(given: AgentOptions<Output>): Agent<Output> {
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
    run: (input: Input, runOptions?: RunOptions) => thread().run(input, runOptions),
    async threads(query = {}) {
      checkOptions('threads', query, QUERY_RULES);
      const page = await cacheOf(config.store).store.list({ ...query, limit: query.limit ?? DEFAULT_PAGE });
      if (query.order === 'updated' && page.threads.some(({ updatedAt }) => updatedAt === undefined))
        throw invalidOption("This store keeps no updatedAt, so it cannot list by order: 'updated'.");
      return page;
    },
    with: <Next>(overrides: Partial<AgentOptions<Next>>) =>
      newAgent({ ...options, ...overrides, store: overrides.store ?? options.store } as AgentOptions<Next>),
  };
}

import type { RunEvent, RunEventFor } from './events.ts';
import type { AgentOptions, OutputSchema, RunOptions } from './options.ts';
import type { RunResult } from './result.ts';
import type { Metadata, Store, ThreadPage, ThreadQuery } from './store.ts';
import type { Input, Thread } from './thread.ts';

/**
 * A model with its instructions, tools and plugins. It is immutable and holds no conversation. Name `Context` to type the
 * `context` option of its runs, and `Tools` to narrow its events by `toolName`.
 */
// biome-ignore lint/suspicious/noExplicitAny: only `any` lets one with typed tools stand in for one without
export interface Agent<Output = unknown, Context = unknown, Tools = any> {
  /** As given, with the store filled in. */
  readonly options: Readonly<AgentOptions<Output> & { store: Store }>;
  /** Runs one task on a new thread, with a schema for its answer. */
  run<Value>(input: Input, options: RunOptions<Context> & { output: OutputSchema<Value> }): Run<Value, Tools>;
  /** Runs one task on a new thread. */
  run(input: Input, options?: RunOptions<Context>): Run<Output, Tools>;
  /** A handle on a thread, which is created by its first input. `metadata` is stored then. */
  thread(id?: string, options?: { metadata?: Metadata }): Thread<Output, Context, Tools>;
  /** Newest first, without children, 50 to a page by default. */
  threads(query?: ThreadQuery): Promise<ThreadPage>;
  /** Another agent on the same store. Each option given replaces this agent's. */
  with<Next = Output>(overrides: Partial<AgentOptions<Next>>): Agent<Next, Context, Tools>;
}

/**
 * A run under way. Await it for the result, and listen or iterate for its events.
 * It is a promise, so returning it from an async function awaits it.
 */
// biome-ignore lint/suspicious/noExplicitAny: only `any` lets one with typed tools stand in for one without
export interface Run<Output = unknown, Tools = any>
  extends Promise<RunResult<Output>>,
    AsyncIterable<RunEventFor<Tools>> {
  /** The thread that is being run. */
  readonly threadId: string;
  /** Calls `listener` with each event of a type. If it throws, the run goes on. */
  on<Type extends RunEvent['type']>(
    type: Type,
    listener: (event: Extract<RunEventFor<Tools>, { type: Type }>) => unknown,
  ): this;
  /** Removes a listener. */
  off<Type extends RunEvent['type']>(
    type: Type,
    listener: (event: Extract<RunEventFor<Tools>, { type: Type }>) => unknown,
  ): this;
  /** Stops before the next model call, as `waiting`. */
  pause(): void;
}

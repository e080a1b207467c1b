import type { RunEvent } from './events.ts';
import type { AgentOptions, OutputSchema, RunOptions } from './options.ts';
import type { RunResult } from './result.ts';
import type { Metadata, Store, ThreadPage, ThreadQuery } from './store.ts';
import type { Input, Thread } from './thread.ts';

/** A model with its instructions, tools and plugins. It is immutable and holds no conversation. */
export interface Agent<Output = unknown> {
  /** As given, with the store filled in. */
  readonly options: Readonly<AgentOptions<Output> & { store: Store }>;
  /** Runs one task on a new thread, with a schema for its answer. */
  run<Value>(input: Input, options: RunOptions & { output: OutputSchema<Value> }): Run<Value>;
  /** Runs one task on a new thread. */
  run(input: Input, options?: RunOptions): Run<Output>;
  /** A handle on a thread, which is created by its first input. `metadata` is stored then. */
  thread(id?: string, options?: { metadata?: Metadata }): Thread<Output>;
  /** Newest first, without children, 50 to a page by default. */
  threads(query?: ThreadQuery): Promise<ThreadPage>;
  /** Another agent on the same store. Each option given replaces this agent's. */
  with<Next = Output>(overrides: Partial<AgentOptions<Next>>): Agent<Next>;
}

export type Listener<Type> = (event: Extract<RunEvent, { type: Type }>) => unknown;

/**
 * A run under way. Await it for the result, and listen or iterate for its events.
 * It is a promise, so returning it from an async function awaits it.
 */
export interface Run<Output = unknown> extends Promise<RunResult<Output>>, AsyncIterable<RunEvent> {
  readonly threadId: string;
  /** A listener's failure is contained: it cannot change the run. */
  on<Type extends RunEvent['type']>(type: Type, listener: Listener<Type>): this;
  off<Type extends RunEvent['type']>(type: Type, listener: Listener<Type>): this;
  /** Stops before the next model call, as `waiting`. */
  pause(): void;
}

import type { ModelMessage } from '@ai-sdk/provider-utils';
import type { Input } from './context/content.ts';
import type { Json } from './json.ts';
import type { RunEvent } from './loop/events.ts';
import type { RunResult } from './loop/result.ts';
import type { AgentOptions, RunOptions } from './options.ts';
import type { Answer, Autonomy, Entry, Pending, Usage, Verdict } from './thread/entry.ts';
import type { Metadata, Store, ThreadPage, ThreadQuery, ThreadStatus } from './thread/store.ts';

export interface Run<Output = unknown> extends Promise<RunResult<Output>>, AsyncIterable<RunEvent> {
  readonly threadId: string;
  on<Type extends RunEvent['type']>(type: Type, listener: (event: Extract<RunEvent, { type: Type }>) => unknown): this;
  off<Type extends RunEvent['type']>(type: Type, listener: (event: Extract<RunEvent, { type: Type }>) => unknown): this;
  pause(): void;
}
export interface ThreadSnapshot {
  status: ThreadStatus;
  claimed: boolean;
  autonomy: Autonomy;
  /** The whole conversation with Bridle's call ids. A note is a user message with providerOptions.bridle.note === true. */
  messages: ModelMessage[];
  /** Unanswered only. */
  pending: Pending[];
  /** Whether a resume() has unprompted work: a run that died or paused, an answer, a cancel, queued input. */
  runnable: boolean;
  verdict?: Verdict;
  /** The whole thread's. */
  usage: Usage;
  metadata: Metadata;
  error?: { code: string; message: string };
}
export interface Thread<Output = unknown> {
  readonly id: string;
  run(input: Input, options?: RunOptions): Run<Output>;
  /** Goes on with the open task, or begins the next queued one. With neither, gives the last result again. */
  resume(options?: RunOptions): Run<Output>;
  /** Stores input as a task of its own, for a later resume(). Creates the thread. One store.post(). */
  enqueue(input: Input, options?: { key?: string; data?: Json }): Promise<void>;
  steer(input: Input, options?: { key?: string }): Promise<void>;
  answer(pendingId: string, answer: Answer): Promise<void>;
  cancel(): Promise<void>;
  setAutonomy(autonomy: Autonomy): Promise<void>;
  fork(options?: { at?: number }): Promise<Thread<Output>>;
  compact(options?: Pick<RunOptions, 'signal' | 'model' | 'context'>): Promise<void>;
  inspect(): Promise<ThreadSnapshot>;
  /** With follow, goes on with new entries until the signal aborts or the loop breaks. */
  entries(options?: { after?: number; follow?: boolean; signal?: AbortSignal }): AsyncIterable<Entry>;
  delete(): Promise<void>;
}
export interface Agent<Output = unknown> {
  /** As given, with the store filled in. */
  readonly options: Readonly<AgentOptions<Output> & { store: Store }>;
  run(input: Input, options?: RunOptions): Run<Output>;
  thread(id?: string, options?: { metadata?: Metadata }): Thread<Output>;
  threads(query?: ThreadQuery): Promise<ThreadPage>;
  with<Next = Output>(overrides: Partial<AgentOptions<Next>>): Agent<Next>;
}
export declare function createAgent<Output = undefined>(options: AgentOptions<Output>): Agent<Output>;

import type { ModelMessage, UserContent } from '@ai-sdk/provider-utils';
import type { ErrorCode } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import type { Run } from './agent.ts';
import type { Answer, Autonomy, Entry, Pending, Usage, Verdict } from './entry.ts';
import type { OutputSchema, RunOptions } from './options.ts';
import type { Metadata, ThreadInfo, ThreadStatus } from './store.ts';

/** What a user sends: a string, or AI SDK user content with text, images and files. */
export type Input = UserContent;

/** A cheap handle on one conversation. All its state is in the store, so any process can hold one. */
// biome-ignore lint/suspicious/noExplicitAny: only `any` lets one with typed tools stand in for one without
export interface Thread<Output = unknown, Context = unknown, Tools = any> {
  /** Give it to `agent.thread()` to open the thread again. */
  readonly id: string;
  /** Begins a task with a schema for its answer. A later `resume` checks the answer against the schema's JSON Schema. */
  run<Value>(input: Input, options: RunOptions<Context> & { output: OutputSchema<Value> }): Run<Value, Tools>;
  /** Begins a task, in place of any that is open. */
  run(input: Input, options?: RunOptions<Context>): Run<Output, Tools>;
  /** Goes on with the open task, or begins the next queued one. With neither, gives the last result again. */
  resume(options?: RunOptions<Context>): Run<Output, Tools>;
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
  fork(options?: { at?: number }): Promise<Thread<Output, Context, Tools>>;
  /**
   * Takes back a task, by default the latest, with all later ones and any queued input. The log keeps them, and what their
   * tools did stays done. Rejects with `thread-busy` during a run, or if the log's length is not `position`.
   */
  rewind(options?: { task?: string; position?: number }): Promise<void>;
  /** Fills an empty thread with messages that the AI SDK saved. It runs nothing, and skips system messages and approvals. */
  import(messages: readonly ModelMessage[]): Promise<void>;
  /** Merges keys into the metadata. One that is `undefined` is removed. */
  setMetadata(patch: Metadata): Promise<void>;
  /** Runs the compaction strategies now, however short the history. */
  compact(options?: Pick<RunOptions<Context>, 'signal' | 'model' | 'context'>): Promise<void>;
  /** The thread without its messages, so it loads no file and costs little however long the thread is. */
  inspect(options: { messages: false }): Promise<Omit<ThreadSnapshot, 'messages'>>;
  /** The thread as its log stands now. Rejects with `thread-not-found` if the store has no such thread. */
  inspect(): Promise<ThreadSnapshot>;
  /** The thread's status and metadata, or `undefined` if there is no such thread. It reads no entry. */
  info(): Promise<ThreadInfo | undefined>;
  /** The log, oldest entry first. */
  entries(options?: EntriesOptions): AsyncIterable<Entry>;
  /** Removes the thread, its children and their blobs. */
  delete(): Promise<void>;
}

/** What `thread.entries` takes. */
export interface EntriesOptions {
  /** The position to start after. Default 0. */
  after?: number;
  /** Go on with new entries, from any process, until the signal aborts or the loop is left. */
  follow?: boolean;
  /** Ends the iteration. */
  signal?: AbortSignal;
}

/** A thread as it stands. */
export interface ThreadSnapshot {
  /** How its last run ended, or that one is under way. */
  status: ThreadStatus;
  /** Whether a run holds it. `running` with no claim means that its process died. */
  claimed: boolean;
  /** The autonomy that its next call would have. */
  autonomy: Autonomy;
  /** The whole conversation under Bridle's call ids. A note is a user message with `providerOptions.bridle.note`. */
  messages: ModelMessage[];
  /** Oldest first, without those that were rewound. `input` is the text that began each. */
  tasks: { id: string; input: string; status: ThreadStatus }[];
  /** Those with no answer yet. */
  pending: Pending[];
  /** Whether work waits for a `resume()`: a run that died or paused, an answer, a cancel, queued input, a time that has come. */
  runnable: boolean;
  /** The latest task's. */
  verdict?: Verdict;
  /** The whole thread's. */
  usage: Usage;
  /** What the host attached to it. */
  metadata: Metadata;
  /** Why the last run failed. */
  error?: { code: ErrorCode; message: string };
}

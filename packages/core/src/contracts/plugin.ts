import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { LanguageModel } from 'ai';
import type { Json } from '../base/json.ts';
import type { Effect } from './effect.ts';
import type {
  Autonomy,
  CallOutput,
  CallStatus,
  ChildReport,
  ContentPart,
  Entry,
  FileChange,
  ModelName,
  RunStatus,
  Usage,
  Verdict,
} from './entry.ts';
import type { RunEvent } from './events.ts';
import type { Span, SpanEnd } from './span.ts';
import type { Metadata } from './store.ts';
import type { Input } from './thread.ts';
import type { ToolSet } from './tool.ts';

/** A hook's return: the value, a promise of it, or nothing. */
// biome-ignore lint/suspicious/noConfusingVoidType: a hook with nothing to say needs no return statement
export type Maybe<T> = T | undefined | void | PromiseLike<T | undefined | void>;

/** Options for every model call: temperature, maxOutputTokens, reasoning, providerOptions, headers and the like. */
export type Settings = Omit<
  LanguageModelV4CallOptions,
  'prompt' | 'tools' | 'toolChoice' | 'responseFormat' | 'includeRawChunks' | 'abortSignal'
>;

/** One tool call. */
export interface Call {
  /** Bridle's id for the call. */
  readonly id: string;
  /** The id that the model gave it, which need not be unique. */
  readonly providerId: string;
  /** The tool's real name. */
  readonly toolName: string;
  /** As the model sent it, or as an approval changed it. */
  readonly input: Json;
  /** As declared when it started. Undefined if it declares nothing or never started. */
  readonly effects?: Effect[];
  /** What the model was given, once the call has ended. */
  readonly result?: { readonly status: CallStatus; readonly output: CallOutput; readonly children?: ChildReport[] };
}

/** What one `thread.run(input)` asks for. */
export interface Task {
  /** The same as `result.taskId`. */
  readonly id: string;
  /** The text of the input that began it. */
  readonly input: string;
  /** The text of each input that steered it since. */
  readonly steering: readonly string[];
  /** The `data` that the task was given. */
  readonly data?: Json;
  /** How many model calls it has made in this thread. */
  readonly steps: number;
  /** Every call so far, in order. Compaction does not touch them. */
  readonly calls: readonly Call[];
  /** The latest state of its checklist. */
  readonly verdict?: Verdict;
  /** The files that it has changed so far. */
  readonly changes?: FileChange[];
}

/** What every hook is given. Its members are live: read them when needed rather than copying them. */
export interface PluginContext<State = unknown, Context = unknown> {
  /** The thread that the hook is called for. */
  readonly threadId: string;
  /** The thread that the host ran. It differs from `threadId` in a child. */
  readonly rootThreadId: string;
  /** The names of the children that lead to this thread; empty at the root. */
  readonly path: string[];
  /** The thread's metadata when the run began. */
  readonly metadata: Metadata;
  /** The task under way. */
  readonly task: Task;
  /** This plugin's state, folded from the log. */
  readonly state: State;
  /** The autonomy now. */
  readonly autonomy: Autonomy;
  /** The run's `context` option. */
  readonly context: Context;
  /** Aborts when the run does. */
  readonly abortSignal: AbortSignal;
  /** The run's model, then its fallbacks. */
  readonly models: readonly ModelName[];
  /** What the task has used of each limit. One that is not set is `Infinity`. */
  readonly budget: Record<'steps' | 'tokens' | 'cost' | 'durationMs', { used: number; limit: number }>;
  /** The thread's blobs, named by their content. Text is stored as UTF-8. */
  readonly blobs: {
    put(data: Uint8Array | string): Promise<string>;
    get(id: string): Promise<Uint8Array | undefined>;
  };
  /** Tells the host's listeners. The model does not see it. */
  emit(event: { type: 'warning'; message: string }): void;
  /** A model call with no tools, retried and counted like any other. The default model is the run's. */
  generate(
    request: { prompt: string; instructions?: string; model?: LanguageModel } & Settings,
  ): Promise<{ text: string; finishReason: string; usage: Usage }>;
  /** What the task has changed, as a unified diff, if a plugin has a `taskDiff` hook. */
  diff(): Promise<string | undefined>;
  /** Runs `work` in a span of kind `custom`. */
  trace<T>(name: string, work: () => Promise<T>): Promise<T>;
}

export type Blobs = PluginContext['blobs'];

/** What a hook may add to the log. */
export type PluginEntry =
  /** Text for the model, delivered before its next step. A note alone does not make a finished model go on. */
  | { type: 'note'; text: string }
  /** For this plugin's reducer only. */
  | { type: 'plugin'; data: Json }
  /** The task's verdict. A task that has one is `completed` only if `beforeFinish` returns one that passed. */
  | { type: 'verdict'; verdict: Verdict }
  /** Every file that the task has changed so far. */
  | { type: 'changes'; changes: FileChange[] };

/** What a hook returns. Bridle stores the entries in the same batch as the decision. */
export interface HookResult {
  /** What to add to the log. */
  entries?: PluginEntry[];
}

/** A plugin's answer at the gate. A denial's reason goes to the model, and an ask's to whoever answers. */
export type Decision = 'allow' | 'ask' | 'deny' | { decision: 'allow' | 'ask' | 'deny'; reason?: string };

// Every function here is typed as a method, which is what lets a `Plugin<number>` stand in a `Plugin[]`.
/** The one extension mechanism. Per-thread state lives in the log, never in a closure. `Context` types `ctx.context`. */
export interface Plugin<State = unknown, Context = unknown> {
  /** Unique in an agent, and stored with the plugin's entries. */
  name: string;
  /** A pure reducer over the log. It sees every entry but other plugins' own. */
  state?: { initial: State; reduce(state: State, entry: Entry): State };
  /** Keyed sections of the system prompt, asked for before each step. A change within an epoch becomes a note. */
  instructions?:
    | Record<string, string>
    | { get(ctx: PluginContext<State, Context>): Maybe<Record<string, string>> }['get'];
  /** Text to carry over a summary. */
  pinned?(ctx: PluginContext<State, Context>): Maybe<string>;
  /** A function is called once for each run. */
  tools?: ToolSet | { get(ctx: PluginContext<State, Context>): Maybe<ToolSet> }['get'];
  /** Asked before each step. When it gives another value, the `tools` functions are called again. */
  toolsVersion?(): unknown;
  /** What the task has changed, as a unified diff. Other plugins ask for it with `ctx.diff()`. */
  taskDiff?(ctx: PluginContext<State, Context>): Maybe<string>;
  /**
   * Before any model sees a new task's input or steering. `content` takes its place. `refuse` ends a new task as
   * `aborted`, and drops steering with a warning. The log keeps what was sent. A throw fails the run.
   */
  beforeInput?(
    input: { text: string; content: ContentPart[] },
    ctx: PluginContext<State, Context>,
  ): Maybe<{ content: Input | ContentPart[] } | { refuse: string }>;
  /** Before each model call. `stop` ends the run as `aborted`, with that reason. */
  beforeStep?(ctx: PluginContext<State, Context>): Maybe<HookResult & { stop?: string }>;
  /**
   * Answers at the gate, for this thread's calls and its descendants' (`call.path`), perhaps more than once for a call.
   * `input` has passed the tool's schema. A throw denies.
   */
  beforeTool?(
    call: { id: string; toolName: string; input: unknown; effects: Effect[] | undefined; path: string[] },
    ctx: PluginContext<State, Context>,
  ): Maybe<Decision>;
  /**
   * After a tool ran or was answered, before the size limit. A throw withholds the output. It also sees the calls of
   * descendants that lack this plugin (`call.path`), and any entries that it returns for those are ignored.
   */
  afterTool?(
    call: Call & Required<Pick<Call, 'result'>> & { path?: string[] },
    ctx: PluginContext<State, Context>,
  ): Maybe<HookResult & { output?: CallOutput | string; status?: 'ok' | 'error' }>;
  /** Once all of a step's calls are settled, and for a step with none. */
  afterStep?(step: { text: string; calls: readonly Call[] }, ctx: PluginContext<State, Context>): Maybe<HookResult>;
  /** When the model stops. `note` sends it back to work. `stop`, or a throw, ends the run as `unverified`. */
  beforeFinish?(
    answer: { text: string; output?: unknown },
    ctx: PluginContext<State, Context>,
  ): Maybe<HookResult & { note?: string; stop?: string }>;
  /** Just before a run's end is stored, however it ends. After an abort it has 5 s. A throw is a warning. */
  afterRun?(end: { status: RunStatus | 'failed' }, ctx: PluginContext<State, Context>): Maybe<HookResult>;
  /** Sees every event, descendants' included. Its failures are contained. */
  observe?(event: RunEvent): void;
  /**
   * Brackets a piece of work, descendants' included: call `start` at once, inside your async context, and return a
   * function to be called with how it ended. The work runs exactly once whatever this hook does.
   */
  trace?(span: Span, start: () => void): ((end: SpanEnd) => void) | undefined;
}

import type { SharedV4ProviderOptions } from '@ai-sdk/provider';
import type { Tool as AiTool, FlexibleSchema, ModelMessage, ToolResultOutput } from '@ai-sdk/provider-utils';
import type { Json } from '../base/json.ts';
import type { Agent } from './agent.ts';
import type { Effect, EffectKind } from './effect.ts';
import type { PluginContext } from './plugin.ts';
import type { RunResult } from './result.ts';
import type { Input } from './thread.ts';

/** A plain JSON Schema. It is not the AI SDK's `JSONSchema7`: without @types/json-schema that is `any`, which would end all inference. */
// biome-ignore lint/suspicious/noExplicitAny: only `any` lets a value of an interface type through
export type JsonSchema = { '~standard'?: never; [keyword: string]: any };

/** A zod schema, any Standard Schema, an AI SDK schema or plain JSON Schema. */
export type Schema<Value = unknown> = FlexibleSchema<Value> | JsonSchema;

/** What a tool is given beside its input. For a plugin's tool, `state` and `record` are that plugin's. */
export interface ToolContext<Context = unknown, State = unknown> extends PluginContext<State> {
  /** Bridle's id for the call. It is unique and stable across recovery, so it serves as an idempotency key. */
  readonly toolCallId: string;
  /** The conversation before the step that made the call. */
  readonly messages: ModelMessage[];
  /** The run's `context` option, checked by `contextSchema` if the tool has one. */
  readonly context: Context;
  /** The size past which the model is given only the head and tail of a result. */
  readonly maxOutputBytes: number;
  /** Emits a `tool-progress` event. */
  progress(data: unknown): void;
  /** Adds an entry for the tool's plugin, committed with the call's result. */
  record(data: Json): void;
  /**
   * Runs another agent in a child thread that shares this run's store, budget, abort and gates.
   * If the child has to wait, the call is parked: the promise never settles, and `execute` later starts again from the
   * top, where `spawn` finds the same child. So spawn in a fixed order with the same input, and put any side effect
   * that comes before the last child ends in `once`.
   */
  spawn<Output>(
    agent: Agent<Output>,
    input: Input,
    options?: { name?: string; data?: Json },
  ): Promise<RunResult<Output>>;
  /**
   * Does `work` at most once for this call, and stores its JSON result or its error. When `execute` starts again, that is
   * given in its place. If the work began and has no result, this throws and says so.
   */
  once<Value>(key: string, work: () => Value | PromiseLike<Value>): Promise<Value>;
  /**
   * Ends `execute`, so return it. The call waits as a pending of kind `input`. Its result is the `output` that it is
   * answered with or, at `until` (milliseconds since 1970), a line that says the time has come.
   */
  suspend(options?: { until?: number; data?: Json }): Promise<never>;
}

/** A tool. Members named as in the AI SDK mean the same. */
export interface Tool<Args = unknown, Output = unknown, Context = unknown, State = unknown> {
  /** Tells the model what the tool does, and when to use it. */
  description?: string | ((options: { context: Context }) => string);
  /** The arguments are checked against it before the gate sees them. */
  inputSchema: Schema<Args>;
  /** Without it, the call is a pending of kind `input`. What a generator yields is progress, and its last value the result. */
  execute?(input: Args, ctx: ToolContext<Context, State>): AsyncIterable<Output> | PromiseLike<Output> | Output;
  /**
   * What the call will do, for the gate and the scheduler. A tool that declares nothing runs without asking, except in
   * `plan`. A throw becomes the call's error. It may be called more than once for a call.
   */
  effects?:
    | EffectKind
    | readonly Effect[]
    | ((input: Args, ctx: ToolContext<Context, State>) => readonly Effect[] | PromiseLike<readonly Effect[]>);
  /** Safe to run again after a crash. */
  idempotent?: boolean;
  /** It waits for something, so the same result again and again is not taken for a loop. */
  polls?: boolean;
  /** Asks before each call, in every autonomy. */
  needsApproval?: boolean | ((input: Args, ctx: ToolContext<Context, State>) => boolean | PromiseLike<boolean>);
  /** What an approval shows, such as a diff. If it throws, the approval shows none. */
  preview?(input: Args, ctx: ToolContext<Context, State>): string | undefined | PromiseLike<string | undefined>;
  /** An `error-text` or `error-json` output marks the call as failed. */
  toModelOutput?(call: {
    toolCallId: string;
    input: Args;
    output: NoInfer<Output>;
  }): ToolResultOutput | PromiseLike<ToolResultOutput>;
  /** Called when the model begins a call. A throw is ignored. */
  onInputStart?(options: Pick<ToolContext<Context>, 'toolCallId' | 'messages' | 'abortSignal' | 'context'>): unknown;
  /** Called with each piece of the arguments as the model writes them. A throw is ignored. */
  onInputDelta?(
    options: Pick<ToolContext<Context>, 'toolCallId' | 'messages' | 'abortSignal' | 'context'> & {
      inputTextDelta: string;
    },
  ): unknown;
  /** Show only the name and one line until the model loads the tool with `search_tools`. */
  deferLoading?: boolean;
  /** Checks the answer to a tool with no `execute`. */
  outputSchema?: Schema<Output>;
  /** Checks the run's `context` before the tool sees it. */
  contextSchema?: Schema<Context>;
  /** Shown to the model, by providers that take them. */
  inputExamples?: { input: NoInfer<Args> }[];
  /** Asks the provider to hold the model to the schema. */
  strict?: boolean;
  /** Sent with the tool's definition. */
  providerOptions?: SharedV4ProviderOptions;
}

/** Tools by name: Bridle's, the AI SDK's, or a provider's with `effects` added. */
// biome-ignore lint/suspicious/noExplicitAny: a set holds tools of every input and output type
export type ToolSet = Record<string, Tool<any, any, any, any> | (AiTool & Pick<Tool, 'effects' | 'idempotent'>)>;

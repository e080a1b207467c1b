import type { LanguageModel } from 'ai';
import type { Json } from '../base/json.ts';
import type { Answer, Autonomy, ModelName, Pending, Usage } from './entry.ts';
import type { Plugin, Settings } from './plugin.ts';
import type { Store } from './store.ts';
import type { CompactionStrategy } from './strategy.ts';
import type { Schema, ToolSet } from './tool.ts';

/** Limits on one task. Steps, tokens, cost and time include its children's. */
export interface Limits {
  /** Default 500. */
  steps?: number;
  /** Input and output tokens, checked before each step. No default. */
  tokens?: number;
  /** In the unit of `modelInfo`'s `cost`, checked before each step. A model with no price is an error. No default. */
  cost?: number;
  /** Time spent in runs, not between them. No default. */
  durationMs?: number;
  /** Retries of one model call, for each model. Default 5, or 10 under a rate limit when no fallback is left. */
  retries?: number;
  /** How long a model may send nothing. Default 300,000. */
  idleMs?: number;
  /** How much of one result the model is given. Default 50,000. */
  toolOutputBytes?: number;
  /** How deep children may nest. Default 3. */
  depth?: number;
}

/** What is known of a model: its window in tokens, and the price of one call. `@bridle/models` has one for hosted models. */
export type ModelInfo = (model: ModelName) => { contextWindow?: number; cost?(usage: Usage): number } | undefined;

/** A schema for a final answer, or one of the AI SDK's `Output` values, such as `Output.object()`. */
export type OutputSchema<Value = unknown> = Schema<Value> | { parseCompleteOutput(...args: never[]): Promise<Value> };

/** What `createAgent` takes. Only `model` is required. */
export interface AgentOptions<Output = unknown> {
  /** A provider's model (specification v2 to v4) or a gateway id. */
  model: LanguageModel;
  /** The start of the system prompt. A change opens an epoch, so put text that changes in a plugin's section. */
  instructions?: string;
  /** By the name that the model calls. A tool made with the AI SDK's `tool()` works unchanged. */
  tools?: ToolSet;
  /** Their hooks run in this order. */
  // biome-ignore lint/suspicious/noExplicitAny: with `unknown`, a plugin written in place could not use its state
  plugins?: readonly Plugin<any>[];
  /** Narrows all tools, plugins' included. `read_output` and `search_tools` stay where they are needed. */
  activeTools?: readonly string[];
  /** Default `memoryStore()`. */
  store?: Store;
  /** Default `ask`. A child that sets none has its parent's. */
  autonomy?: Autonomy;
  /** The final answer must be JSON that passes this schema. */
  output?: OutputSchema<Output>;
  /** As in the AI SDK. `required` and a named tool bind only a task's first step. */
  toolChoice?: 'auto' | 'none' | 'required' | { type: 'tool'; toolName: string };
  /** In tokens. With `modelInfo`, the smaller of the two holds. Default 128,000. An overflow error lowers it for the thread. */
  contextWindow?: number;
  /** Gives each model its own window and price. A child that sets none has its parent's. */
  modelInfo?: ModelInfo;
  /** Tried in order when the prompt nears the window. By default Bridle clears and summarises, also when that lowers the bill. */
  compaction?: readonly CompactionStrategy[];
  /** Tried in order once retries are spent, for the rest of the run. */
  fallbackModels?: readonly LanguageModel[];
  /** Sent with every model call: `temperature`, `maxOutputTokens`, `providerOptions` and the like. */
  settings?: Settings;
  /** Limits on each task. */
  limits?: Limits;
  /** More wordings by which a server says that the prompt is too long. */
  overflowPatterns?: readonly RegExp[];
}

/** What `run` and `resume` take. */
export interface RunOptions<Context = unknown> {
  /** Ends the run as `aborted`. The run resolves, and the thread can be resumed. */
  signal?: AbortSignal;
  /** For this run. */
  model?: LanguageModel;
  /** For this task, resumes included. */
  autonomy?: Autonomy;
  /** Stored with the task that `run` begins. */
  data?: Json;
  /** Reaches tools and plugins, and is never stored. */
  context?: Context;
  /** Answers in process. Returning nothing leaves the call pending. */
  onPending?(pending: Pending): Answer | undefined | PromiseLike<Answer | undefined>;
  /** Claim the thread without waiting for a dead run's lease to lapse. */
  takeover?: boolean;
}

/** An agent's options, checked and with their defaults. */
export interface Config extends AgentOptions {
  store: Store;
  plugins: readonly Plugin[];
  compaction: readonly CompactionStrategy[];
  settings: Settings;
  limits: Required<Limits>;
  /** The retries under a rate limit, when no fallback is left. */
  throttledRetries: number;
}

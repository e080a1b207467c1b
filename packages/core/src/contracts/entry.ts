import type {
  LanguageModelV4Citation,
  LanguageModelV4FunctionTool,
  LanguageModelV4ProviderTool,
  LanguageModelV4Source,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import type { ErrorCode } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import type { Effect } from './effect.ts';

/** The newest stored format that this release reads. docs/reference/format.md describes it. */
export const FORMAT_VERSION = 2;

/** How much runs without asking: `plan` only reads, `ask` asks before changes, `act` runs them. */
export type Autonomy = 'ask' | 'plan' | 'act';

/** How a run stopped. */
export type RunStatus = 'completed' | 'unverified' | 'waiting' | 'limit' | 'aborted';

/** Tokens. `inputTokens` includes those read from and written to the cache, and `outputTokens` includes reasoning. */
export interface Usage {
  /** The whole prompt, cached or not. */
  inputTokens: number;
  /** The response, reasoning included. */
  outputTokens: number;
  /** Input and output together. */
  totalTokens: number;
  /** The part of the input that was read from the cache. */
  cacheReadTokens: number;
  /** The part of the input that was written to the cache. */
  cacheWriteTokens: number;
  /** The part of the output that was reasoning. */
  reasoningTokens: number;
  /** In the unit of `modelInfo`'s `cost`. It is absent unless every model call that it covers has a price. */
  cost?: number;
}

/** A model as the log names it. */
export interface ModelName {
  /** The provider package's name for its API, such as `anthropic.messages`. */
  provider: string;
  /** The id that the provider knows the model by. */
  modelId: string;
}

/** Stored text or a stored file. A file has one of `blob`, `url` and `reference` (a provider's file ids). */
export type ContentPart = (
  | { type: 'text'; text: string; citations?: LanguageModelV4Citation[] }
  | {
      type: 'file';
      mediaType: string;
      filename?: string;
      blob?: string;
      /** For a blob that is text, an estimate of its size. */
      tokens?: number;
      url?: string;
      reference?: Record<string, string>;
    }
) & { providerOptions?: SharedV4ProviderMetadata };

/** One part of a model's response, in order. `providerOptions` is replayed only to the model that produced it. */
export type StepPart =
  | ContentPart
  /** `tags` were around it, where the model wrote it as text. */
  | ((
      | { type: 'reasoning'; text: string; tags?: [open: string, close: string] }
      | { type: 'reasoning-file'; mediaType: string; blob?: string; url?: string }
      /** With `approvalId`, the provider runs the tool, and asks only whether it may. */
      | { type: 'call'; id: string; providerId: string; toolName: string; input: Json; approvalId?: string }
      | { type: 'provider-call'; providerId: string; toolName: string; input: Json }
      | { type: 'provider-result'; providerId: string; toolName: string; result: Json; isError?: boolean }
      | { type: 'custom'; kind: `${string}.${string}` }
    ) & { providerOptions?: SharedV4ProviderMetadata });

/** A page or a document that a model's answer draws on, as the AI SDK gives it. */
export type Source = LanguageModelV4Source;

/** What the model is given for a call. */
export type CallOutput =
  { type: 'text'; value: string } | { type: 'json'; value: Json } | { type: 'content'; value: ContentPart[] };

/** `denied` and `skipped` calls never started. An `unknown` one started, and was cut short by a crash or an abort. */
export type CallStatus = 'ok' | 'error' | 'denied' | 'skipped' | 'unknown';

/** A call that waits for an answer from outside. */
export interface Pending {
  /** What `thread.answer` takes. */
  id: string;
  /** `approval` is answered with `{ approved }`, and `input` with `{ output }`. */
  kind: 'approval' | 'input';
  /** The call that waits, in the thread that `path` leads to. */
  callId: string;
  /** The tool that was called. */
  toolName: string;
  /** The call's arguments. */
  input: Json;
  /** What the call declares that it will do. */
  effects: Effect[];
  /** The names of the children that lead to the call; empty for the thread's own. */
  path: string[];
  /** What the call would do, such as a diff. */
  preview?: string;
  /** Why a plugin asks. */
  reason?: string;
  /** Set if the tool has run, and called `ctx.suspend`. */
  suspended?: true;
  /** When a suspended call goes on without an answer, in milliseconds since 1970. */
  until?: number;
  /** What the tool gave `ctx.suspend`. */
  data?: Json;
}

/** A pending with what its answer is held to. Hosts are shown it without that. */
export interface StoredPending extends Pending {
  terms?: {
    /** The JSON Schema that other arguments, or the output, must fit. */
    schema?: Json;
    /** The arguments as the tool would get them, where its schema changes them. */
    parsed?: Json;
    /** It asks again, because those arguments had changed. */
    again?: true;
  };
}

/**
 * `remember` also approves, for the rest of the thread, calls with the same tool, arguments, effects and path.
 * `input` approves the call with other arguments, which must fit the tool's schema.
 */
export type Answer = { approved: boolean; reason?: string; remember?: boolean; input?: unknown } | { output: unknown };

/** What a remembered approval covers. */
export type Grant = Pick<Pending, 'toolName' | 'input' | 'effects' | 'path'>;

/** One fact behind a checklist item's status. */
export interface Evidence {
  /** Whether it comes from a check, a tool call or a changed file. */
  kind: 'check' | 'call' | 'file';
  /** What it shows. */
  text: string;
  /** The tool call that it comes from. */
  callId?: string;
}

/** One checklist item and how it was decided. */
export interface VerdictItem {
  /** Unique in the checklist. */
  id: string;
  /** What must be true. */
  description: string;
  /** Only the model's own items can be `superseded`, which does not count against the verdict. */
  status: 'pass' | 'fail' | 'open' | 'blocked' | 'superseded';
  /** The model has said that it is working on this open item. */
  active?: boolean;
  /** Who put the item on the checklist. */
  source: 'host' | 'model' | 'harness';
  /** Who gave it this status. */
  decidedBy?: 'check' | 'judge' | 'model' | 'harness';
  /** Why, such as a failing check's output. */
  detail?: string;
  /** The facts behind the status. */
  evidence: Evidence[];
}

/** The state of every checklist item. */
export interface Verdict {
  /** Whether every item that counts has passed. */
  passed: boolean;
  /** The host's items, then the model's. */
  items: VerdictItem[];
}

/** A file that differs from how the task found it. */
export interface FileChange {
  /** As the plugin that tracks files names it. The workspace gives it relative to its root. */
  path: string;
  /** How it differs. */
  kind: 'added' | 'modified' | 'deleted';
}

/** A child thread as its parent's call last saw it, with the effects of the calls that it and its descendants started. */
export interface ChildReport {
  /** The child's own thread. */
  threadId: string;
  /** The name that it was spawned under. */
  name: string;
  /** How its last run ended. */
  status: RunStatus | 'failed';
  /** Each distinct effect, once. */
  effects: Effect[];
}

/** A tool as a provider is told of it. */
export type ToolDefinition = LanguageModelV4FunctionTool | LanguageModelV4ProviderTool;

/** Why the loop wrote a note: repeated calls, a cut-off answer, an answer that fails `output`, a plugin's objection. */
export type NoteCause = 'loop' | 'continue' | 'output' | 'objection';

/** Why an epoch opened. */
export type EpochReason = 'start' | 'model' | 'instructions' | 'tools' | 'compaction' | 'repair' | 'rewind';

/** What any process may append. */
export type InboxBody =
  /** `now` replaces the open task, `next` waits for it to stop, and `steer` joins it. */
  | {
      type: 'input';
      when: 'now' | 'next' | 'steer';
      content: ContentPart[];
      data?: Json;
      autonomy?: Autonomy;
      output?: Json;
    }
  | { type: 'answer'; pendingId: string; answer: Answer; grant?: Grant }
  | { type: 'cancel' }
  | { type: 'autonomy'; autonomy: Autonomy };

/** An entry without its format, time and position. */
export type EntryBody =
  | InboxBody
  | { type: 'run-start'; autonomy?: Autonomy }
  | {
      type: 'run-end';
      status: RunStatus | 'failed';
      reason?: string;
      verified?: boolean;
      error?: { code: ErrorCode; message: string };
    }
  /** Both give the model the `input` entries at these positions. `task` also begins a task. */
  | { type: 'task'; id: string; inputs: number[] }
  | { type: 'deliver'; inputs: number[] }
  /** A `beforeInput` hook replaced or refused the queued input at this position. */
  | { type: 'screen'; input: number; content?: ContentPart[]; refused?: string }
  /** That task, later ones and the queued input are taken back. `status` is the thread's without them. */
  | { type: 'rewind'; task: string; status: RunStatus | 'idle' }
  | {
      type: 'epoch';
      reason: EpochReason;
      model: ModelName;
      instructions: string;
      sections: Record<string, string>;
      system: string;
      tools: ToolDefinition[];
    }
  /** `sections` are the changed sections that it announces; an empty one was removed. `cause` marks the loop's own notes. */
  | { type: 'note'; text: string; sections?: Record<string, string>; cause?: NoteCause }
  | {
      type: 'step';
      model: ModelName;
      content: StepPart[];
      finishReason: string;
      usage: Usage;
      /** Nothing came of it: it was cut off or, with `flawed`, its text is no answer. */
      cutOff?: boolean;
      flawed?: true;
      sources?: Source[];
      providerMetadata?: SharedV4ProviderMetadata;
    }
  | { type: 'pending'; pending: Pending }
  | { type: 'call-start'; callId: string; effects?: Effect[]; idempotent?: boolean; polls?: true }
  /** Work under `ctx.once` has begun or, with `outcome`, ended. */
  | { type: 'once'; callId: string; key: string; outcome?: { value?: Json; error?: string } }
  /** What the call's descendants wait for. With `call-park` they have all stopped, for these or after a pause. */
  | { type: 'call-wait' | 'call-park'; callId: string; pending: Pending[] }
  | {
      type: 'call-result';
      callId: string;
      status: CallStatus;
      output: CallOutput;
      /** The whole text, where `output` has only its head and tail. */
      blob?: string;
      /** Deferred tools that this call loaded. */
      loaded?: string[];
      children?: ChildReport[];
      /** The call's arguments could not be read, so the step has `{}` in their place. */
      unreadable?: true;
    }
  | { type: 'step-end' }
  /** One model call outside a step or, with `child`, that child's running total. */
  | { type: 'usage'; usage: Usage; model?: ModelName; child?: { threadId: string; steps: number } }
  /** Blanks the results of `cleared`, or puts `text` in place of the first `items` inputs, notes and steps. */
  | {
      type: 'compaction';
      strategy: string;
      cleared?: string[];
      /** The calls whose long arguments are blanked. */
      clearedInputs?: string[];
      summary?: string;
      text?: string;
      through?: number;
      items?: number;
    }
  | {
      type: 'repair';
      kind: 'reasoning' | 'media' | 'overflow';
      message: string;
      model: ModelName;
      contextWindow?: number;
      /** All the files that this model is no longer sent. Without it, `media` leaves out every earlier file for all models. */
      files?: string[];
    }
  | { type: 'verdict'; verdict: Verdict }
  | { type: 'changes'; changes: FileChange[] }
  | { type: 'plugin'; plugin: string; data: Json };

/** One fact in a thread's log: its format version, its time in milliseconds since 1970, and its position from 1. */
export type Entry = EntryBody & { v: number; at: number; seq: number };

export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

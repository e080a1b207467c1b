import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { Json } from '../base/json.ts';
import type { CallOutput, ModelName, StepPart, Usage } from './entry.ts';

/** A piece of work that a plugin's `trace` hook brackets. A `model` span is one attempt. */
export type Span = { threadId: string; path: string[] } & (
  | { kind: 'run'; model: ModelName }
  | { kind: 'model'; model: ModelName; request: Readonly<LanguageModelV4CallOptions> }
  | { kind: 'tool'; callId: string; toolName: string; input: Json }
  | { kind: 'compaction'; strategy: string }
  | { kind: 'custom'; name: string }
);

/** How a span ended. Work that an abort left behind ends with the abort's reason as its `error`. */
export interface SpanEnd {
  /** What was thrown. */
  error?: unknown;
  /** A run's status, a model's finish reason or a call's status. */
  status?: string;
  /** For a run or a model call. */
  usage?: Usage;
  /** A model's response. */
  content?: StepPart[];
  /** The provider's id for a response, and the model that it says gave it. */
  response?: { id?: string; modelId?: string };
  /** A call's result. */
  output?: CallOutput;
}

import type { SharedV4ProviderMetadata } from '@ai-sdk/provider';
import type { Json } from '../base/json.ts';
import type { CallOutput, CallStatus, EpochReason, ModelName, Pending, Source, Usage, Verdict } from './entry.ts';
import type { RunResult } from './result.ts';
import type { Schema } from './tool.ts';

/** An event without the thread that it comes from. */
export type EventBody =
  /** `callId`, on a child's run, is the parent's call. */
  | { type: 'run-start'; callId?: string }
  /** An input has reached the model's history. */
  | { type: 'input'; text: string }
  | { type: 'epoch'; reason: EpochReason; model: ModelName }
  /** `step` counts from 1 through the whole thread. `contextTokens` estimates the prompt. */
  | { type: 'step-start'; step: number; model: ModelName; contextTokens: number; contextWindow: number }
  /** `commentary` marks text that is not part of the answer, such as OpenAI's remarks between calls. */
  | { type: 'text-delta'; text: string; commentary?: true; providerMetadata?: SharedV4ProviderMetadata }
  /** As much of a structured answer as has come. It is not validated. */
  | { type: 'output-delta'; output: unknown }
  | { type: 'source'; source: Source }
  | { type: 'reasoning-delta'; text: string }
  | { type: 'tool-input-delta'; callId: string; toolName: string; text: string }
  | { type: 'tool-call'; callId: string; toolName: string; input: Json; providerExecuted?: boolean }
  | { type: 'tool-progress'; callId: string; toolName: string; data: unknown }
  | {
      type: 'tool-result';
      callId: string;
      toolName: string;
      status: CallStatus;
      output: CallOutput;
      /** What the tool threw. It is not enumerable, so it is left out when the event is copied or serialised. */
      readonly error?: unknown;
      providerExecuted?: boolean;
    }
  | { type: 'pending'; pending: Pending }
  /** Drop the deltas since `step-start`: the step begins again, on `model`. */
  | { type: 'retry'; attempt: number; delayMs: number; message: string; model: ModelName }
  | { type: 'compaction'; strategy: string; tokensBefore: number; tokensAfter: number }
  | { type: 'verdict'; verdict: Verdict }
  | { type: 'warning'; message: string }
  /** The step's calls are settled. `usage` is its model call's. */
  | {
      type: 'step-end';
      step: number;
      text: string;
      finishReason: string;
      usage: Usage;
      providerMetadata?: SharedV4ProviderMetadata;
    }
  /** Not emitted by a run that rejects. */
  | { type: 'run-end'; result: RunResult };

/** Something that happened in a run. `path` names the children that lead to it, and is empty for the run's own. */
export type RunEvent = EventBody & { threadId: string; path: string[] };

/**
 * Events whose `toolName` is one of `Tools`, so that testing it gives the type of `input`. List every tool that can be
 * called, plugins' too. `input` is as the model sent it: it is checked afterwards.
 */
export type RunEventFor<Tools> = unknown extends Tools
  ? RunEvent
  :
      | Exclude<RunEvent, { toolName: string }>
      | {
          [Name in keyof Tools & string]: { toolName: Name } & (
            | Exclude<Extract<RunEvent, { toolName: string }>, { type: 'tool-call' }>
            | (Extract<RunEvent, { type: 'tool-call' }> & {
                input: Tools[Name] extends { inputSchema: Schema<infer Args> } ? Args : unknown;
              })
          );
        }[keyof Tools & string];

// The inner entry point: the public API without `createAgent` and the built-in plugins, which import only this.
export { checkOptionNames } from '../base/check-options.ts';
export { BridleError, type ErrorCode } from '../base/errors.ts';
export type { Json } from '../base/json.ts';
export type { Agent, Run } from './agent.ts';
export { tool } from './define-tool.ts';
export type { Effect, EffectKind } from './effect.ts';
export type {
  Answer,
  Autonomy,
  CallOutput,
  CallStatus,
  ChildReport,
  ContentPart,
  Entry,
  EntryBody,
  EpochReason,
  Evidence,
  FileChange,
  Grant,
  InboxBody,
  ModelName,
  NoteCause,
  Pending,
  RunStatus,
  Source,
  StepPart,
  ToolDefinition,
  Usage,
  Verdict,
  VerdictItem,
} from './entry.ts';
export type { EventBody, RunEvent, RunEventFor } from './events.ts';
export type { AgentOptions, Limits, ModelInfo, OutputSchema, RunOptions } from './options.ts';
export type {
  Call,
  Decision,
  HookResult,
  Maybe,
  Plugin,
  PluginContext,
  PluginEntry,
  Settings,
  Task,
} from './plugin.ts';
export type { RunResult } from './result.ts';
export type { Span, SpanEnd } from './span.ts';
export type { Metadata, Store, ThreadInfo, ThreadPage, ThreadQuery, ThreadStatus } from './store.ts';
export type { Compaction, CompactionContext, CompactionStrategy, HistoryItem } from './strategy.ts';
export type { EntriesOptions, Input, Thread, ThreadSnapshot } from './thread.ts';
export type { JsonSchema, Schema, Tool, ToolContext, ToolSet } from './tool.ts';

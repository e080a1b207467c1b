export { type Agent, createAgent, type Run, type Thread, type ThreadSnapshot } from './agent.ts';
export type { Input } from './context/content.ts';
export type { Compaction, CompactionContext, CompactionStrategy, HistoryItem } from './context/strategy.ts';
export { BridleError, type ErrorCode } from './errors.ts';
export type { Json } from './json.ts';
export type { RunEvent } from './loop/events.ts';
export type { RunResult } from './loop/result.ts';
export type { AgentOptions, Limits, RunOptions } from './options.ts';
export type {
  Call,
  Decision,
  HookResult,
  Plugin,
  PluginContext,
  PluginEntry,
  Settings,
  Task,
} from './plugins/plugin.ts';
export type { Span, SpanEnd } from './plugins/span.ts';
export type {
  Answer,
  Autonomy,
  CallOutput,
  CallStatus,
  ChildReport,
  ContentPart,
  Entry,
  Evidence,
  FileChange,
  ModelName,
  Pending,
  RunStatus,
  StepPart,
  Usage,
  Verdict,
  VerdictItem,
} from './thread/entry.ts';
export type { Metadata, Store, ThreadInfo, ThreadPage, ThreadQuery, ThreadStatus } from './thread/store.ts';
export type { Effect, EffectKind } from './tools/effect.ts';
export { type Schema, type Tool, type ToolContext, type ToolSet, tool } from './tools/tool.ts';

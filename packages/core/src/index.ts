export { type Agent, createAgent } from './agent.ts';
export { clearToolResults } from './compaction/clear-tool-results.ts';
export { summarize } from './compaction/summarize.ts';
export type { Input } from './context/content.ts';
export type { Compaction, CompactionContext, CompactionStrategy, HistoryItem } from './context/strategy.ts';
export { BridleError, type ErrorCode } from './errors.ts';
export type { Json } from './json.ts';
export type { RunEvent } from './loop/events.ts';
export type { RunResult } from './loop/result.ts';
export type { Run } from './loop/run.ts';
export { checkOptionNames } from './names.ts';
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
export { subagents } from './subagents/subagents.ts';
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
export { memoryStore } from './thread/memory-store.ts';
export type { ThreadSnapshot } from './thread/snapshot.ts';
export type { Metadata, Store, ThreadInfo, ThreadPage, ThreadQuery, ThreadStatus } from './thread/store.ts';
export type { Thread } from './thread/thread.ts';
export type { Effect, EffectKind } from './tools/effect.ts';
export { type Schema, type Tool, type ToolContext, type ToolSet, tool } from './tools/tool.ts';
export {
  type Check,
  type CheckContext,
  type ChecklistItem,
  type ChecklistOptions,
  type CheckResult,
  checklist,
  type Fingerprints,
} from './verdict/index.ts';

import type { Call, PluginContext } from './plugin.ts';

/** One piece of what the model now sees, with an estimate of its size. */
export type HistoryItem = { tokens: number } & (
  | { kind: 'input' | 'note' | 'summary'; text: string }
  /** A call's `tokens` are what clearing its result would free. */
  | { kind: 'step'; step: number; text: string; calls: (Call & { tokens: number; cleared: boolean })[] }
);

/** What a compaction strategy is given. */
export interface CompactionContext extends PluginContext {
  /** Oldest first. */
  readonly history: readonly HistoryItem[];
  /** The size of the prompt now, and the size to get it under. */
  readonly tokens: number;
  readonly target: number;
  readonly contextWindow: number;
}

/** The ids of calls whose results to blank, or a summary of the history through a step (0 if it has none). */
export type Compaction = { clear: string[] } | { summary: string; through: number };

/** A way to shrink the prompt. Core validates and commits what it returns; the log is never rewritten. */
export interface CompactionStrategy {
  name: string;
  compact(ctx: CompactionContext): Compaction | undefined | PromiseLike<Compaction | undefined>;
}

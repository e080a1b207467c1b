import type { Call, PluginContext } from './plugin.ts';

/** One piece of what the model now sees, with an estimate of its size. */
export type HistoryItem = { tokens: number } & (
  | { kind: 'input' | 'note' | 'summary'; text: string }
  /** A call's `tokens` are what clearing its result would free, and `inputTokens` the same for its arguments. */
  | {
      kind: 'step';
      step: number;
      text: string;
      /** A call is `answered` if its result came from `thread.answer`. */
      calls: (Call & { tokens: number; inputTokens?: number; cleared: boolean; answered?: boolean })[];
    }
);

/** What a compaction strategy is given. */
export interface CompactionContext extends PluginContext {
  /** Oldest first. */
  readonly history: readonly HistoryItem[];
  /** The size of the prompt now. */
  readonly tokens: number;
  /** The size to get the prompt under. */
  readonly target: number;
  /** The model's window, in tokens. */
  readonly contextWindow: number;
  /**
   * The provider's prompt cache, if it has one. `ageMs` is the time since this prefix was last sent, or `Infinity` if it
   * never was. `read` and `write` are prices, as ratios to plain input.
   */
  readonly cache?: { ageMs: number; ttlMs: number; read: number; write: number };
}

/** The ids of calls whose results, or long arguments, to blank, or a summary of the history through a step (0 if it has none). */
export type Compaction = { clear: string[]; clearInputs?: string[] } | { summary: string; through: number };

/** A way to shrink the prompt. Core validates and commits what it returns; the log is never rewritten. */
export interface CompactionStrategy {
  /** Shown in events, and stored with what it does. */
  name: string;
  /** Asks to run before the window is full. It is asked at each step, so keep it cheap. */
  due?(ctx: CompactionContext): boolean;
  /** Proposes what to clear or summarise, or nothing. */
  compact(ctx: CompactionContext): Compaction | undefined | PromiseLike<Compaction | undefined>;
}

import { isFatal, messageOf } from '../base/errors.ts';
import type { EntryBody } from '../contracts/entry.ts';
import type { CompactionContext, CompactionStrategy, HistoryItem } from '../contracts/strategy.ts';
import type { Item } from '../log/state.ts';
import { cacheFor } from '../prompt/cache.ts';
import { clearingEntry } from '../prompt/cleared.ts';
import { historyOf, type Sizes } from '../prompt/history.ts';
import { emptyProjection, project } from '../prompt/project.ts';
import type { Projection } from '../prompt/projection.ts';
import { checkSummary, summaryEntry } from '../prompt/summary-entry.ts';
import { thresholdFor } from '../prompt/window.ts';
import type { ThreadRun } from './thread-run.ts';

/** The share of the window by which the prompt must grow to earn a fruitless compaction another try. */
const GROWTH = 0.1;
/** Going well under the threshold makes compactions, and so cache misses, rare. */
const TARGET = 0.6;

/** Runs the compaction strategies of one run, and stores what they propose. */
export class Compactor {
  readonly #run: ThreadRun;
  /** A prompt size that compaction could not reduce, so it is not tried again at each step. */
  #incompressible = 0;
  readonly #sizes: Map<Item, Sizes> = new Map();

  constructor(run: ThreadRun) {
    this.#run = run;
  }

  /** Compacts if the window is nearly full, and otherwise runs the strategies that ask to. False if nothing changed. */
  async compactIfDue(projection: Projection): Promise<boolean> {
    const { config } = this.#run;
    const { tokens } = projection;
    const window = this.#run.windowOf(projection.epoch.model);
    const full = tokens > thresholdFor(window, config.settings.maxOutputTokens);
    if (full && tokens > this.#incompressible + window * GROWTH) return this.compact(projection);
    let after = tokens;
    let changed = false;
    for (const strategy of config.compaction) {
      const ctx = strategy.due && this.#context(projection, after, false, changed);
      if (!ctx || !this.#isDue(strategy, ctx)) continue;
      const size = await this.#apply(strategy, ctx, projection);
      if (size !== undefined) [after, changed] = [size, true];
    }
    return changed;
  }

  /** Tries the strategies in order until the prompt is small enough or, with `all`, as small as they make it. False if none helped. */
  async compact(projection: Projection, all = false): Promise<boolean> {
    let ctx = this.#context(projection, projection.tokens, all, false);
    let changed = false;
    for (const strategy of this.#run.config.compaction) {
      const size = await this.#apply(strategy, ctx, projection);
      if (size === undefined) continue;
      [ctx, changed] = [this.#context(projection, size, all, true), true];
      if (size <= ctx.target) break;
    }
    this.#incompressible = ctx.tokens > ctx.target ? ctx.tokens : 0;
    return changed;
  }

  /** With `changed`, an earlier strategy has already broken the cached prefix. */
  #context(projection: Projection, tokens: number, all: boolean, changed: boolean): CompactionContext {
    const { state, config, hooks } = this.#run;
    const contextWindow = this.#run.windowOf(projection.epoch.model);
    const cache = cacheFor(state, projection, config.settings);
    const sizes = this.#sizes;
    let history: HistoryItem[] | undefined;
    return {
      ...hooks.contextFor(undefined),
      tokens,
      target: all ? 0 : Math.floor(this.#room(contextWindow)),
      contextWindow,
      ...(cache && { cache: changed ? { ...cache, ageMs: Infinity } : cache }),
      get history() {
        history ??= historyOf(state, scaleOf(projection), sizes);
        return history;
      },
    };
  }

  #room(window: number): number {
    return thresholdFor(window, this.#run.config.settings.maxOutputTokens) * TARGET;
  }

  #isDue(strategy: CompactionStrategy, ctx: CompactionContext): boolean {
    try {
      return strategy.due?.(ctx) === true;
    } catch (error) {
      this.#failed(strategy, error);
      return false;
    }
  }

  #failed({ name }: CompactionStrategy, error: unknown): undefined {
    this.#run.halt.throwIfHalted();
    if (isFatal(error)) throw error;
    this.#run.reporter.warn(`Compaction by "${name}" failed: ${messageOf(error)}`);
  }

  /** Returns the size of the prompt afterwards, if the strategy changed it. */
  async #apply(
    strategy: CompactionStrategy,
    ctx: CompactionContext,
    projection: Projection,
  ): Promise<number | undefined> {
    const { state, reporter, hooks } = this.#run;
    const scale = scaleOf(projection);
    const propose = async (): Promise<EntryBody | undefined> => {
      const proposal = await strategy.compact(ctx);
      if (!proposal) return undefined;
      if ('clear' in proposal) return clearingEntry(strategy.name, proposal, ctx.history);
      checkSummary(proposal, ctx.history);
      const room = this.#room(ctx.contextWindow) / scale;
      return summaryEntry(state, {
        ...proposal,
        strategy: strategy.name,
        pinned: await hooks.pinned(),
        room,
        evenIfLarger: ctx.target === 0,
      });
    };
    const entry = await reporter
      .trace({ kind: 'compaction', strategy: strategy.name }, propose)
      .catch((error) => this.#failed(strategy, error));
    if (!entry) return undefined;
    await this.#run.commit([entry]);
    this.#sizes.clear();
    const after = { ...emptyProjection(state, projection.epoch, this.#run.config.settings), files: projection.files };
    const tokensAfter = Math.ceil(project(state, after).estimate * scale);
    reporter.emit({ type: 'compaction', strategy: strategy.name, tokensBefore: ctx.tokens, tokensAfter });
    return tokensAfter;
  }
}

/** The provider's own count corrects the estimate of every piece. */
function scaleOf({ tokens, estimate }: Projection): number {
  return tokens / Math.max(1, estimate);
}

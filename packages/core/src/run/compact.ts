import { isFatal, messageOf } from '../base/errors.ts';
import type { EntryBody } from '../contracts/entry.ts';
import type { Compaction, CompactionContext } from '../contracts/strategy.ts';
import { historyOf } from '../prompt/history.ts';
import { emptyProjection, type Projection, project } from '../prompt/project.ts';
import { summaryEntry } from '../prompt/summary-entry.ts';
import { thresholdFor, windowFor } from '../prompt/window.ts';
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

  constructor(run: ThreadRun) {
    this.#run = run;
  }

  isNeeded({ tokens, epoch }: Projection): boolean {
    const { config, state } = this.#run;
    if (config.compaction.length === 0) return false;
    const window = windowFor(config.contextWindow, state, epoch.model);
    return (
      tokens > thresholdFor(window, config.settings.maxOutputTokens) && tokens > this.#incompressible + window * GROWTH
    );
  }

  /** Tries the strategies in order until the prompt is small enough or, with `all`, as small as they make it. False if none helped. */
  async compact(projection: Projection, all = false): Promise<boolean> {
    const { state, config, reporter, hooks, halt } = this.#run;
    const contextWindow = windowFor(config.contextWindow, state, projection.epoch.model);
    const room = thresholdFor(contextWindow, config.settings.maxOutputTokens) * TARGET;
    const target = all ? 0 : Math.floor(room);
    // The provider's own count corrects the estimate of every piece.
    const scale = projection.tokens / Math.max(1, projection.estimate);
    let { tokens } = projection;
    let changed = false;

    for (const strategy of config.compaction) {
      const ctx = { ...hooks.contextFor(undefined), history: historyOf(state, scale), tokens, target, contextWindow };
      const propose = async (): Promise<EntryBody | undefined> => {
        const proposal = await strategy.compact(ctx);
        return proposal && this.#toEntry(strategy.name, proposal, ctx, room / scale);
      };
      const entry = await reporter.trace({ kind: 'compaction', strategy: strategy.name }, propose).catch((error) => {
        halt.throwIfHalted();
        if (isFatal(error)) throw error;
        reporter.warn(`Compaction by "${strategy.name}" failed: ${messageOf(error)}`);
      });
      if (!entry) continue;
      await this.#run.commit([entry]);
      const tokensAfter = Math.ceil(project(state, emptyProjection(state, projection.epoch)).estimate * scale);
      reporter.emit({ type: 'compaction', strategy: strategy.name, tokensBefore: tokens, tokensAfter });
      [tokens, changed] = [tokensAfter, true];
      if (tokens <= target) break;
    }
    this.#incompressible = tokens > target ? tokens : 0;
    return changed;
  }

  async #toEntry(
    strategy: string,
    proposal: Compaction,
    ctx: CompactionContext,
    room: number,
  ): Promise<EntryBody | undefined> {
    const steps = ctx.history.filter((item) => item.kind === 'step');
    if ('clear' in proposal) {
      const shown = new Map(steps.flatMap((step) => step.calls.map((call) => [call.id, call])));
      const stranger = proposal.clear.find((id) => !shown.has(id));
      if (stranger !== undefined) throw new Error(`the history has no call ${stranger}`);
      const cleared = [...new Set(proposal.clear)].filter((id) => !shown.get(id)?.cleared);
      return cleared.length > 0 ? { type: 'compaction', strategy, cleared } : undefined;
    }
    const { summary, through } = proposal;
    if (typeof summary !== 'string' || !summary.trim()) throw new Error('the summary is empty');
    if (!steps.some(({ step }) => step === through) && (steps.length > 0 || through !== 0))
      throw new Error(`the history has no step ${through}`);
    const pinned = await this.#run.hooks.pinned();
    return summaryEntry(this.#run.state, { strategy, summary, through, pinned, room, evenIfLarger: ctx.target === 0 });
  }
}

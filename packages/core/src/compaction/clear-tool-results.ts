import type { CompactionStrategy } from '../contracts/index.ts';

/** The newest results stay while they fit in this share of the target. The last step's always stay. */
export const KEPT_SHARE = 0.3;
/** Every clearing costs a cache miss, so one that frees less than this share of the window is not worth it. */
export const SMALLEST_GAIN = 0.1;

/**
 * Blanks old tool results in one large batch. The calls stay, and `read_output` still finds each result.
 *
 * @example
 * ```ts
 * import { clearToolResults, createAgent, summarize } from '@bridle/core';
 *
 * createAgent({ model: 'anthropic/claude-sonnet-5.5', compaction: [clearToolResults(), summarize()] });
 * ```
 */
export function clearToolResults(): CompactionStrategy {
  return {
    name: 'clear-tool-results',
    compact({ history, target, contextWindow }) {
      const steps = history.filter((item) => item.kind === 'step').reverse();
      let kept = 0;
      const old = steps.flatMap(({ calls }, age) => {
        kept += calls.reduce((sum, call) => sum + call.tokens, 0);
        if (age === 0 || kept <= target * KEPT_SHARE) return [];
        // A denial can hold the user's own words.
        return calls.filter((call) => call.tokens > 0 && call.result?.status !== 'denied');
      });
      const gain = old.reduce((sum, call) => sum + call.tokens, 0);
      return gain >= contextWindow * SMALLEST_GAIN ? { clear: old.map((call) => call.id).reverse() } : undefined;
    },
  };
}

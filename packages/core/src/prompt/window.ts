import type { ModelName } from '../contracts/entry.ts';
import { modelKey, type State } from '../log/state.ts';

const DEFAULT_WINDOW = 128_000;
/** The share of the window that is kept free for the response. */
const RESERVE = 0.2;
const SMALLEST_OUTPUT_BYTES = 500;

/** The smallest of the configured window, the model's own, and any that an overflow showed. */
export function windowFor(
  configured: number | undefined,
  own: number | undefined,
  { windows }: State,
  model: ModelName,
): number {
  const learnt = (windows.size > 0 && windows.get(modelKey(model))) || Infinity;
  return Math.min(configured ?? own ?? DEFAULT_WINDOW, own ?? Infinity, learnt);
}

/** The size of the prompt past which it is compacted. */
export function thresholdFor(window: number, maxOutputTokens = 0): number {
  return window - Math.max(window * RESERVE, Math.min(maxOutputTokens, window / 2));
}

/** One result may take about a quarter of the window at most. */
export function outputLimit(maxBytes: number, window: number, { windows }: State): number {
  const limit = Math.min(maxBytes, window);
  return Math.max(SMALLEST_OUTPUT_BYTES, windows.size > 0 ? Math.min(limit, ...windows.values()) : limit);
}

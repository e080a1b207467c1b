import type { ModelName } from '../contracts/entry.ts';
import { modelKey, type State } from '../log/state.ts';

/** The share of the window that is kept free for the response. */
const RESERVE = 0.2;
const SMALLEST_OUTPUT_BYTES = 500;

/** The configured window, or the lower one that an overflow showed. */
export function windowFor(configured: number, { windows }: State, model: ModelName): number {
  return Math.min(configured, (windows.size > 0 && windows.get(modelKey(model))) || Infinity);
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

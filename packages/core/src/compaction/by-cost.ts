import type { CompactionContext, CompactionStrategy } from '../contracts/index.ts';
import { KEPT_SHARE, SMALLEST_GAIN } from './clear-tool-results.ts';
import { type Piece, RECENT_STEPS, rankPieces } from './stale.ts';
import { summarize } from './summarize.ts';
import { resultText } from './transcript.ts';

/** Below either, a thread is left alone until its window is full. */
const SHORT = { tokens: 30_000, steps: 40 };
/** The run may end at any step, so a rewrite of the cache must pay for itself within this many. */
const PAYBACK_STEPS = 25;
/** And it may cost only what clearing has saved since the last one, plus this share of the bill so far. */
const STAKE = 0.05;
/** Weighing reads the whole history, so it is done once in this many steps, and when a cache has expired. */
const WEIGH_EVERY = 5;
/** A clearing opens an epoch, so it must free this share of the prompt. A server may have a cache and not report it. */
const SMALLEST_SHARE = { cached: 0.05, uncached: 0.2 };
/** Shares of the window, or of this one if that is smaller: for idle results, and for steps that cannot be cleared. */
const USUAL_WINDOW = 200_000;
const [IDLE_SHARE, RESIDUE_SHARE] = [0.13, 0.3];

const sizeOf = (items: readonly { tokens: number }[]): number => items.reduce((sum, { tokens }) => sum + tokens, 0);
const roomOf = (ctx: CompactionContext, share: number): number => Math.max(ctx.contextWindow, USUAL_WINDOW) * share;
const isCold = ({ cache }: CompactionContext): boolean => !cache || cache.ageMs > cache.ttlMs;
const weighs = (ctx: CompactionContext): boolean => ctx.task.steps % WEIGH_EVERY === 0 || (!!ctx.cache && isCold(ctx));

/** The default strategies. They act when that lowers the bill, as well as when the window is full. */
export function byCost(): CompactionStrategy[] {
  const clearing: CompactionStrategy = {
    name: 'clear-tool-results',
    due: (ctx) => weighs(ctx) && clearingPays(ctx),
    compact(ctx) {
      const due = clearingPays(ctx);
      let pieces = stalePieces(ctx);
      // The window is full, or would soon be again.
      if (!due || ctx.tokens - sizeOf(pieces) > ctx.target) {
        const fitting = beyond(rankPieces(ctx.history), ctx.target * KEPT_SHARE - sizeOf(lastCalls(ctx)));
        if (sizeOf(fitting) > sizeOf(pieces)) pieces = fitting;
      }
      if (!due && sizeOf(pieces) < ctx.contextWindow * SMALLEST_GAIN) return undefined;
      const ids = (part: Piece['part']): string[] => pieces.filter((each) => each.part === part).map(({ id }) => id);
      return { clear: ids('clear'), clearInputs: ids('clearInputs') };
    },
  };
  return [clearing, { ...summarize(), due: (ctx) => weighs(ctx) && summaryPays(ctx) }];
}

function lastCalls({ history }: CompactionContext): { tokens: number }[] {
  return history.findLast((item) => item.kind === 'step')?.calls ?? [];
}

function beyond(ranked: Piece[], room: number): Piece[] {
  let kept = 0;
  return ranked.filter(({ tokens }) => {
    kept += tokens;
    return kept > room;
  });
}

function stalePieces(ctx: CompactionContext): Piece[] {
  const ranked = rankPieces(ctx.history);
  const crowded = new Set(beyond(ranked, roomOf(ctx, IDLE_SHARE)));
  return ranked.filter((piece) => piece.staleness > 1 || (piece.idle > RECENT_STEPS && crowded.has(piece)));
}

function clearingPays(ctx: CompactionContext): boolean {
  const { tokens, cache } = ctx;
  if (tokens < SHORT.tokens) return false;
  const steps = ctx.history.filter((item) => item.kind === 'step');
  if ((steps.at(-1)?.step ?? 0) < SHORT.steps) return false;
  const gain = sizeOf(stalePieces(ctx));
  if (gain < tokens * SMALLEST_SHARE[cache ? 'cached' : 'uncached']) return false;
  if (!cache || isCold(ctx)) return true;
  // Results have gone stale one by one since the last clearing, so on average each was paid for over half of that time.
  const since = steps.length - steps.findLastIndex(({ calls }) => calls.some(({ cleared }) => cleared)) - RECENT_STEPS;
  // Anthropic finds an entry only near a marker, so all that stays is written again.
  const rewrite = (tokens - gain) * cache.write - tokens * cache.read;
  if (rewrite > gain * cache.read * Math.min(since / 2, PAYBACK_STEPS)) return false;
  // The bill is at least one write of the prompt, and a read of each step at every later one.
  const reads = steps.reduce((sum, step, at) => sum + step.tokens * (steps.length - at), 0);
  const cleared = steps.flatMap(({ calls }) => calls.filter((call) => call.cleared));
  const saved = cleared.reduce((sum, call) => sum + resultText(call).length / 4, 0) * cache.read * since;
  return rewrite <= saved + STAKE * (tokens * cache.write + reads * cache.read);
}

/** With no cache to read from, a summary costs about what the next request would. It must have room for the user's words. */
function summaryPays(ctx: CompactionContext): boolean {
  const room = roomOf(ctx, RESIDUE_SHARE);
  if (ctx.tokens < room || !isCold(ctx)) return false;
  const steps = ctx.history.filter((item) => item.kind === 'step');
  const clearable = steps.flatMap(({ calls }) => calls).reduce((sum, c) => sum + c.tokens + (c.inputTokens ?? 0), 0);
  const words = sizeOf(ctx.history.filter((item) => item.kind === 'input'));
  const residue = Math.min(ctx.tokens, sizeOf(steps)) - clearable;
  return steps.length >= SHORT.steps && residue > room && words < ctx.target * KEPT_SHARE;
}

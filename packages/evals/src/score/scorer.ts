import { BridleError, type Entry, type RunResult } from '@bridle/core';
import { refuse } from '../refuse.ts';
import type { Case } from '../run/options.ts';

const DETAIL_CHARS = 4000;

/** A trial once its run has stopped. */
export interface ScorerContext {
  /** The case that was run. */
  readonly case: Case;
  /** What the run returned. */
  readonly result: RunResult;
  /** The thread's log. */
  readonly entries: readonly Entry[];
  /** The trial's folder, as the agent and the scorers before this one left it. */
  readonly dir: string;
  /** Fires when the evaluation is aborted. */
  readonly abortSignal: AbortSignal;
}

/** Whether a trial passed, with or without a reason for the report. */
export type ScorerResult = boolean | Omit<Score, 'name'>;

/** Decides whether a trial did its task. A throw fails the trial, but a `BridleError` stops the evaluation. */
export type Scorer = (ctx: ScorerContext) => ScorerResult | PromiseLike<ScorerResult>;

/** What one scorer said of one trial. */
export interface Score {
  /** The scorer's key in `scorers`, or its function's name. */
  name: string;
  /** Whether the trial passed this scorer. */
  passed: boolean;
  /** Why, such as a command's output. */
  detail?: string;
}

export async function score(ctx: ScorerContext): Promise<Score[]> {
  const { scorers, id } = ctx.case;
  const scores: Score[] = [];
  for (const [key, scorer] of Object.entries<Scorer>({ ...(scorers as Record<string, Scorer>) })) {
    const name = Array.isArray(scorers) ? scorer.name || `scorer ${scores.length + 1}` : key;
    const outcome = await attempt(scorer, ctx);
    ctx.abortSignal.throwIfAborted();
    const { passed, detail } = typeof outcome === 'boolean' ? { passed: outcome, detail: '' } : { ...outcome };
    if (typeof passed !== 'boolean') {
      refuse('evaluate', `"${name}" of case "${id}" must return a boolean or { passed, detail }.`);
    }
    scores.push({ name, passed, ...(detail && { detail: clip(String(detail), DETAIL_CHARS) }) });
  }
  return scores;
}

async function attempt(scorer: Scorer, ctx: ScorerContext): Promise<ScorerResult> {
  try {
    return await scorer(ctx);
  } catch (error) {
    if (error instanceof BridleError) throw error;
    return { passed: false, detail: String(error) };
  }
}

/** Keeps the head and the tail, where a failure's cause and its summary are. */
export function clip(text: string, chars: number): string {
  if (text.length <= chars) return text;
  const half = Math.floor(chars / 2);
  return `${text.slice(0, half)}\n[${text.length - 2 * half} characters left out]\n${text.slice(-half)}`.toWellFormed();
}

import { isFatal, messageOf } from '../errors.ts';
import type { Session } from '../loop/session.ts';
import { contextFor } from '../plugins/context.ts';
import { traced } from '../plugins/trace.ts';
import type { EntryBody, ModelName } from '../thread/entry.ts';
import { modelKey } from '../thread/state.ts';
import { historyOf } from './history.ts';
import { emptyProjection, type Projection, project } from './project.ts';
import type { Compaction, CompactionContext } from './strategy.ts';
import { summaryEntry } from './summary-entry.ts';

/** Shares of the window: what is kept free for the response, and how much growth earns a fruitless compaction another try. */
const RESERVE = 0.2;
const GROWTH = 0.1;
/** Going well under the threshold makes compactions, and so cache misses, rare. */
const TARGET = 0.6;

export function windowFor({ config, state }: Session, model: ModelName): number {
  return Math.min(config.contextWindow, (state.windows.size > 0 && state.windows.get(modelKey(model))) || Infinity);
}

function thresholdFor(session: Session, window: number): number {
  return window - Math.max(window * RESERVE, Math.min(session.config.settings.maxOutputTokens ?? 0, window / 2));
}

export function needsCompaction(session: Session, { tokens, epoch }: Projection): boolean {
  if (session.config.compaction.length === 0) return false;
  const window = windowFor(session, epoch.model);
  return tokens > thresholdFor(session, window) && tokens > session.incompressible + window * GROWTH;
}

/** Tries the strategies in order until the prompt is small enough or, with `all`, as small as they make it. False if none helped. */
export async function compact(session: Session, projection: Projection, all = false): Promise<boolean> {
  const { state, threadId, path } = session;
  const contextWindow = windowFor(session, projection.epoch.model);
  const threshold = thresholdFor(session, contextWindow);
  const target = all ? 0 : Math.floor(threshold * TARGET);
  // The provider's own count corrects the estimate of every piece.
  const scale = projection.tokens / Math.max(1, projection.estimate);
  let { tokens } = projection;
  let changed = false;

  for (const strategy of session.config.compaction) {
    const ctx: CompactionContext = {
      ...contextFor(session, undefined),
      history: historyOf(state, scale),
      tokens,
      target,
      contextWindow,
    };
    const entry = await traced(session, { kind: 'compaction', strategy: strategy.name, threadId, path }, async () => {
      const proposal = await strategy.compact(ctx);
      return proposal && toEntry(session, strategy.name, proposal, ctx, (threshold * TARGET) / scale);
    }).catch((error) => {
      session.checkpoint();
      if (isFatal(error)) throw error;
      session.warn(`Compaction by "${strategy.name}" failed: ${messageOf(error)}`);
    });
    if (!entry) continue;
    await session.commit([entry]);
    const tokensAfter = Math.ceil(project(state, emptyProjection(state, projection.epoch)).estimate * scale);
    session.emit({ type: 'compaction', strategy: strategy.name, tokensBefore: tokens, tokensAfter });
    [tokens, changed] = [tokensAfter, true];
    if (tokens <= target) break;
  }
  session.incompressible = tokens > target ? tokens : 0;
  return changed;
}

async function toEntry(
  session: Session,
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
  return summaryEntry(session, { strategy, summary, through, room, evenIfLarger: ctx.target === 0 });
}

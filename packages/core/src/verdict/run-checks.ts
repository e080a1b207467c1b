import type { CheckContext, CheckedItem, Fingerprints, Outcome } from './check.ts';
import { byHarness, explain, timed } from './check.ts';
import { compare, differences, loadBaselines, type Prints } from './protection.ts';
import type { Context } from './state.ts';
import { clip, listed } from './text.ts';

const DETAIL_CHARS = 4_000;

type Claim = CheckContext['claim'];

interface Round {
  outcomes: Map<string, Outcome>;
  /** Voids a round that passed if anything watched has changed since it began, and says whether it did. */
  voidIfChanged(): Promise<boolean>;
}

/** Runs every check, in order. */
export async function runChecks(ctx: Context, items: CheckedItem[], claim: Claim, rounds: number = 2): Promise<Round> {
  const watchers = [...new Map(items.map((item) => [item.check.watch, item])).values()];
  const look = async ({ check }: CheckedItem): Promise<Prints> =>
    new Map(Object.entries(await timed(ctx, (inner) => check.watch?.(inner) ?? {})));
  const baselines = await loadBaselines(ctx, ctx.state.terms?.baselines);
  const before = await Promise.all(watchers.map(async (item) => ({ item, prints: await look(item) })));
  const outcomes = new Map<string, Outcome>();
  for (const item of items) {
    const outcome = await ctx
      .trace(`check ${item.id}`, () => runCheck(ctx, item, claim, baselines.get(item.id)))
      .catch((error) => byHarness('fail', `The check did not finish: ${explain(error, ctx)}`));
    outcomes.set(item.id, outcome);
  }

  async function voidIfChanged(): Promise<boolean> {
    if ([...outcomes.values()].some(({ status }) => status !== 'pass')) return false;
    const changed = await Promise.all(before.map(async ({ item, prints }) => differences(prints, await look(item))));
    if (changed.flat().length === 0) return false;
    const text = `Changed while the checks ran: ${listed(changed.flat())}`;
    const detail = `${text}. The pass is void. Stop whatever is still writing.`;
    for (const { id } of items) outcomes.set(id, byHarness('fail', detail, [{ kind: 'file', text }]));
    return true;
  }
  // A build or a formatter writes once and then settles, so the files as they now are get a round of their own.
  return (await voidIfChanged()) && rounds > 1 ? runChecks(ctx, items, claim, rounds - 1) : { outcomes, voidIfChanged };
}

async function runCheck(ctx: Context, item: CheckedItem, claim: Claim, baseline?: Fingerprints): Promise<Outcome> {
  const { check, timeoutMs } = item;
  if (Boolean(baseline) !== Boolean(check.baseline)) {
    return byHarness('open', 'This check does not protect what it did when the task started. Start a new task.');
  }
  const before = baseline && (await compare(ctx, item, baseline));
  if (before?.status === 'fail') return before;
  const snapshot = ctx.state.snapshots?.[item.id];
  const result = await timed(ctx, (inner) => check({ ...inner, claim, baseline, snapshot }), timeoutMs);
  const { passed, detail, evidence } = typeof result === 'boolean' ? { passed: result } : (result ?? {});
  if (typeof passed !== 'boolean') throw new Error('it returned neither a boolean nor { passed, detail }');
  // The check may have run the model's code.
  const after = baseline && (await compare(ctx, item, baseline));
  if (after?.status === 'fail') return after;
  const own = evidence ?? [{ kind: 'check', text: `The check ${passed ? 'passed' : 'failed'}.` }];
  return {
    status: passed ? 'pass' : 'fail',
    decidedBy: 'check',
    detail: detail ? clip(String(detail), DETAIL_CHARS) : undefined,
    evidence: [...own, ...(after?.evidence ?? [])],
  };
}

import type { CheckContext } from './check.ts';
import { byHarness, explain, extend, type Fingerprints, type Outcome, outcomeOf, timed } from './check.ts';
import { type CheckedItem, compare, differences, loadBaselines, measure } from './protection.ts';
import { listed } from './record.ts';
import type { Context } from './state.ts';

type Claim = CheckContext['claim'];

export interface Round {
  outcomes: Map<string, Outcome>;
  /** Voids the passes if anything watched has changed since the checks began, and says whether it did. */
  voidIfChanged(): Promise<boolean>;
}

/** Runs every check, in order. */
export async function runChecks(ctx: Context, items: CheckedItem[], claim: Claim): Promise<Round> {
  const first = await runRound(ctx, items, claim);
  if (!(await first.voidIfChanged())) return first;
  // A build or a formatter writes once and then settles, so the files as they now are get a round of their own.
  const second = await runRound(ctx, items, claim);
  await second.voidIfChanged();
  return second;
}

async function runRound(ctx: Context, items: CheckedItem[], claim: Claim): Promise<Round> {
  const watchers = new Map(items.filter(({ check }) => check.watch).map((item) => [item.check.watch, item]));
  const watch = (): Promise<Fingerprints[]> =>
    Promise.all(
      [...watchers.values()].map((item) => timed(ctx, item.timeoutMs, (inner) => item.check.watch?.(inner) ?? {})),
    );
  const baselines = await loadBaselines(ctx, ctx.state.terms?.baseline);
  const before = await watch();
  const outcomes = new Map<string, Outcome>();
  for (const item of items) {
    const outcome = await ctx
      .trace(`check ${item.id}`, () => runCheck(ctx, item, claim, baselines.get(item.id)))
      .catch((error) => byHarness('fail', `The check did not finish: ${explain(error, ctx)}`));
    outcomes.set(item.id, outcome);
  }
  return {
    outcomes,
    async voidIfChanged(): Promise<boolean> {
      if ([...outcomes.values()].some(({ status }) => status !== 'pass')) return false;
      const changed = (await watch()).flatMap((after, index) => differences(before[index] ?? {}, after));
      if (changed.length === 0) return false;
      const text = `Changed while the checks ran: ${listed(changed)}`;
      const detail = `${text}. The pass is void. Stop whatever is still writing.`;
      for (const id of outcomes.keys()) outcomes.set(id, byHarness('fail', detail, [{ kind: 'file', text }]));
      return true;
    },
  };
}

async function runCheck(ctx: Context, item: CheckedItem, claim: Claim, baseline?: Fingerprints): Promise<Outcome> {
  const { check, timeoutMs } = item;
  const run = async (): Promise<Outcome> =>
    outcomeOf(await timed(ctx, timeoutMs, (inner) => check(extend(inner, { claim, baseline }))));
  if (!baseline && !check.baseline) return run();
  if (!baseline) return byHarness('open', 'No baseline was taken when the task started. Start a new task.');
  if (!check.baseline) return byHarness('open', 'The task began with a baseline that this check no longer has.');
  const before = compare(baseline, await measure(ctx, item));
  if (before.status !== 'pass') return before;
  const outcome = await run();
  // The check may have run the model's code.
  const after = compare(baseline, await measure(ctx, item));
  return after.status === 'pass' ? { ...outcome, evidence: [...outcome.evidence, ...after.evidence] } : after;
}

import type { LanguageModel } from 'ai';
import type { VerdictItem } from '../index.ts';
import { byHarness, type CheckContext, type Outcome } from './check.ts';
import { judge } from './judge.ts';
import type { CheckedItem } from './protection.ts';
import { ADD_TOOL, asEvidence, describeCall, failedWrites, listed, UPDATE_TOOL, wroteSomething } from './record.ts';
import { runChecks } from './run-checks.ts';
import type { Context, Terms } from './state.ts';

export const CLAIM_ID = 'final-claim';
const CLAIM: VerdictItem = {
  id: CLAIM_ID,
  description: 'The task was done as asked, and the final answer claims nothing that did not happen.',
  status: 'open',
  source: 'harness',
  evidence: [],
};

export const settled = ({ status }: VerdictItem): boolean => status === 'pass' || status === 'superseded';

/**
 * Decides every item at a finish, cheapest layer first. An item that the model can still put right comes back as
 * `fail`. One that nothing in this process can decide comes back as `open`, decided by the harness.
 */
export async function decide(
  ctx: Context,
  terms: Terms,
  checks: CheckedItem[],
  model: LanguageModel | undefined,
  claim: CheckContext['claim'],
): Promise<VerdictItem[]> {
  let { items } = ctx.state;
  const fill = (outcomeOf: (item: VerdictItem) => Outcome | undefined | false): VerdictItem[] =>
    items.map((item) => {
      const outcome = outcomeOf(item);
      return outcome ? { id: item.id, description: item.description, source: item.source, ...outcome } : item;
    });

  const due = new Set(
    items.filter(({ id, status }) => status === 'open' && terms.checked.includes(id)).map(({ id }) => id),
  );
  const round = await runChecks(
    ctx,
    checks.filter(({ id }) => due.has(id)),
    claim,
  );
  const gone = byHarness('open', 'The task began with a check for this item, which this process does not have.');
  const left = byHarness('fail', `You left this open. Finish it and close it with ${UPDATE_TOOL}, or supersede it.`);
  items = fill(({ id, source, status }) =>
    due.has(id) ? (round.outcomes.get(id) ?? gone) : source === 'model' && status === 'open' && left,
  );
  if (items.some((item) => item.decidedBy && !settled(item))) return items;

  const claimItem = terms.judge === 'none' ? withoutJudge(ctx, items) : forJudge(ctx, terms);
  if (claimItem) items = [...items, claimItem];
  if (items.every(({ status }) => status !== 'open')) return items;
  if (!model) {
    const outcome = byHarness('open', 'Nothing can decide this item. Give it a check, or give checklist() a judge.');
    return fill(({ status }) => status === 'open' && outcome);
  }
  const answers = await judge(ctx, model, claim, items);
  await round.voidIfChanged();
  return fill(({ id }) => answers.get(id) ?? round.outcomes.get(id));
}

/** The claim itself goes before the judge if the host asks for that, or if the record does not bear it out. */
function forJudge(ctx: Context, terms: Terms): VerdictItem | undefined {
  const failed = failedWrites(ctx.task).map(describeCall);
  const doubts = [
    terms.checked.length === 0 && 'No check ran.',
    !wroteSomething(ctx.task) && 'Nothing was written.',
    failed.length > 0 && `These calls failed or were denied: ${listed(failed)}.`,
  ].filter(Boolean);
  if (doubts.length > 0) return { ...CLAIM, detail: doubts.join(' ') };
  return terms.judge === 'always' ? CLAIM : undefined;
}

/** With no judge the host's items have the last word. With none of those either, the model's own must carry the claim. */
function withoutJudge(ctx: Context, items: VerdictItem[]): VerdictItem | undefined {
  if (items.some(({ source }) => source === 'host')) return undefined;
  const failed = failedWrites(ctx.task);
  if (failed.length > 0) {
    const detail = `These calls failed or were denied: ${listed(failed.map(describeCall))}. Put that right, or say what is not done.`;
    return { ...CLAIM, ...byHarness('fail', detail, failed.slice(-20).map(asEvidence)) };
  }
  if (items.some(({ status }) => status === 'pass')) return undefined;
  const detail = `Nothing shows that the work is done. List it with ${ADD_TOOL}, do it, and close each item.`;
  return { ...CLAIM, ...byHarness('fail', detail) };
}

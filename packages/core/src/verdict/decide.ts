import type { LanguageModel } from 'ai';
import type { VerdictItem } from '../contracts/index.ts';
import { byHarness, type CheckContext, type CheckedItem, type Outcome } from './check.ts';
import { judge } from './judge.ts';
import { describe, failedWrites, UPDATE_TOOL, wroteSomething } from './record.ts';
import { runChecks } from './run-checks.ts';
import type { Context } from './state.ts';
import { listed } from './text.ts';
import { openItem } from './tools.ts';

export const CLAIM = openItem('final-claim', 'The task was done as asked, and the answer is true.', 'harness');

const NO_CHECK = byHarness('open', 'The task began with a check for this item, which this process does not have.');
const NO_JUDGE = byHarness('open', 'Nothing can decide this item. Give it a check, or give checklist() a judge.');
const LEFT_OPEN = byHarness('fail', `You left this open. Finish it and close it with ${UPDATE_TOOL}, or supersede it.`);

export const settled = ({ status }: VerdictItem): boolean => status === 'pass' || status === 'superseded';

/**
 * Decides every item at a finish, cheapest layer first. An item that the model can still put right comes back as
 * `fail`. One that nothing in this process can decide comes back as `open`, decided by the harness.
 */
export async function decide(
  ctx: Context,
  claim: CheckContext['claim'],
  checks: CheckedItem[],
  model?: LanguageModel,
): Promise<VerdictItem[]> {
  let items = ctx.state.items.map(({ active: _, ...item }): VerdictItem => item);
  const fill = (outcomeOf: (item: VerdictItem) => Outcome | undefined | false): VerdictItem[] =>
    items.map((item) => ({ ...item, ...outcomeOf(item) }));

  const open = new Set(items.filter(({ status }) => status === 'open').map(({ id }) => id));
  const due = (id: string): boolean => open.has(id) && Boolean(ctx.state.terms?.checked.includes(id));
  const runnable = checks.filter(({ id }) => due(id));
  const { outcomes, voidIfChanged } = await runChecks(ctx, runnable, claim);
  items = fill(({ id, source }) =>
    due(id) ? (outcomes.get(id) ?? NO_CHECK) : source === 'model' && open.has(id) && LEFT_OPEN,
  );
  if (items.some((item) => item.decidedBy && !settled(item))) return items;

  items = [...items, ...doubtClaim(ctx)];
  if (items.every(({ status }) => status !== 'open')) return items;
  if (!model) return fill(({ status }) => status === 'open' && NO_JUDGE);
  const answers = await judge(ctx, model, claim.text, items);
  await voidIfChanged();
  return fill(({ id }) => answers.get(id) ?? outcomes.get(id));
}

/** The claim itself goes before the judge if the host asks for that, or if the record does not bear it out. */
function doubtClaim({ task, state: { terms, refused } }: Context): VerdictItem[] {
  if (!terms || terms.judge === 'never') return [];
  const failed = failedWrites(task).map(describe);
  const doubts = [
    refused && 'An earlier claim was refused.',
    terms.checked.length === 0 && 'No check ran.',
    !wroteSomething(task) && 'Nothing was written.',
    failed.length > 0 && `These calls did not succeed: ${listed(failed)}.`,
  ].filter(Boolean);
  return doubts.length > 0 || terms.judge === 'always' ? [{ ...CLAIM, detail: doubts.join(' ') }] : [];
}

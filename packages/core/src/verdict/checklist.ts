import type { Plugin, PluginEntry, VerdictItem } from '../contracts/index.ts';
import { type CheckedItem, explain } from './check.ts';
import { CLAIM, decide, settled } from './decide.ts';
import { modelKey } from './judge.ts';
import { type ChecklistOptions, type Items, need, validItems } from './options.ts';
import { measureAltered, saveBaselines, takeSnapshots } from './protection.ts';
import { ADD_TOOL, UPDATE_TOOL } from './record.ts';
import { type Context, entry, initial, reduce, type State } from './state.ts';
import { render } from './text.ts';
import { add, openItem, update } from './tools.ts';

const DEFAULT_MAX_ATTEMPTS = 3;

function verdict(items: VerdictItem[], passed: boolean): PluginEntry {
  return { type: 'verdict', verdict: { passed, items } };
}

const checksOf = (items: Items): CheckedItem[] =>
  items.flatMap(({ id, check, timeoutMs }) => (check ? [{ id, check, timeoutMs }] : []));

/** A process with other options cannot ask for less than the task began with, but the items and checks that it adds count. */
function addedSince({ terms, items }: State, given: Items): Partial<State> | undefined {
  const fresh = given.filter(({ id }) => !items.some((item) => item.id === id));
  const checked = [...new Set([...(terms?.checked ?? []), ...checksOf(given).map(({ id }) => id)])];
  if (!terms || (fresh.length === 0 && checked.length === terms.checked.length)) return undefined;
  return { terms: { ...terms, checked }, items: fresh.map(({ id, description }) => openItem(id, description, 'host')) };
}

/**
 * A plugin that keeps a task from being `completed` until its items pass, and gives the model a to-do list.
 *
 * @example
 * ```ts
 * import { existsSync } from 'node:fs';
 * import { checklist, createAgent } from '@bridle/core';
 *
 * const items = [{ id: 'report', description: 'report.md exists', check: () => existsSync('report.md') }];
 * const agent = createAgent({ model: 'anthropic/claude-sonnet-5.5', plugins: [checklist({ items })] });
 * ```
 */
export function checklist(options: ChecklistOptions = {}): Plugin {
  const { items = [], judge, allowSameModel, acceptance, maxAttempts = DEFAULT_MAX_ATTEMPTS, ...unknown } = options;
  need(Object.keys(unknown).length === 0, `options such as { items, judge }, not "${Object.keys(unknown)}"`);
  need(Number.isInteger(maxAttempts) && maxAttempts >= 1, 'maxAttempts to be a whole number from 1');
  need(judge ? typeof judge === 'string' || judge.modelId : !acceptance, 'a model as its judge');
  if (typeof items !== 'function') validItems(items);

  const itemsOf = async ({ task: { input, data }, metadata }: Context): Promise<Items> =>
    typeof items === 'function' ? validItems(await items({ input, data, metadata })) : items;

  function needOtherJudge({ models, state }: Context): void {
    const same = judge && [...models, ...state.workers].map(modelKey).includes(modelKey(judge));
    need(!same || allowSameModel, 'a judge other than the worker and its fallbacks, or allowSameModel');
  }

  async function open(ctx: Context): Promise<PluginEntry[]> {
    const given = await itemsOf(ctx);
    const checks = checksOf(given);
    if (!judge && checks.length < given.length) {
      ctx.emit({ type: 'warning', message: 'A checklist item has no check and there is no judge: it cannot pass.' });
    }
    const [checked, baselines] = [checks.map(({ id }) => id), await saveBaselines(ctx, checks)];
    const terms: State['terms'] = { checked, baselines, judge: acceptance ? 'always' : judge ? 'doubts' : 'never' };
    const list = given.map(({ id, description }) => openItem(id, description, 'host'));
    const entries: PluginEntry[] = [entry({ terms, items: list, ...(await takeSnapshots(ctx, checks)) })];
    // From this verdict on, a process that resumes the task without the checklist cannot complete it.
    if (list.length > 0 || judge) entries.push(verdict(list, false));
    const text = `The task is done when these hold. They are checked for you when you stop.\n${render(list)}`;
    return list.length > 0 ? [...entries, { type: 'note', text }] : entries;
  }

  async function recordAltered(ctx: Context): Promise<PluginEntry[]> {
    if (!ctx.state.terms?.baselines) return [];
    try {
      return [entry({ altered: await measureAltered(ctx, checksOf(await itemsOf(ctx))), unsure: null })];
    } catch (error) {
      ctx.emit({ type: 'warning', message: `What the checklist protects could not be read: ${explain(error, ctx)}` });
      return [];
    }
  }

  const plugin: Plugin<State> = {
    name: 'checklist',
    state: { initial, reduce },
    tools: { [ADD_TOOL]: add, [UPDATE_TOOL]: update },
    pinned: ({ task }) => (task.verdict?.items.length ? `The checklist:\n${render(task.verdict.items)}` : undefined),

    async beforeStep(ctx) {
      needOtherJudge(ctx);
      if (!ctx.state.terms) return { entries: await open(ctx) };
      // If the task goes on after a pass, the pass no longer holds.
      return { entries: ctx.task.verdict?.passed ? [verdict(ctx.state.items, false)] : [] };
    },

    async afterStep({ calls }, ctx) {
      const entries = ctx.state.unsure ? await recordAltered(ctx) : [];
      const updated = calls.some(({ toolName }) => toolName === ADD_TOOL || toolName === UPDATE_TOOL);
      return {
        entries: updated && ctx.state.items.length > 0 ? [...entries, verdict(ctx.state.items, false)] : entries,
      };
    },

    async beforeFinish(claim, ctx) {
      if (!ctx.state.terms) return { entries: await open(ctx), note: 'See that the checklist holds, then finish.' };
      needOtherJudge(ctx);
      const given = await itemsOf(ctx);
      const added = addedSince(ctx.state, given);
      const state = { ...ctx.state, ...added, items: [...ctx.state.items, ...(added?.items ?? [])] };
      const decided = await decide({ ...ctx, state }, claim, checksOf(given), judge);
      if (decided.length === 0) return undefined;
      const entries = [...(await recordAltered(ctx)), verdict(decided, decided.every(settled))];
      if (added) entries.unshift(entry(added));
      const unmet = decided.filter((item) => item.decidedBy && !settled(item));
      if (unmet.length === 0) return { entries };
      const stuck = unmet.find(({ status }) => status !== 'fail');
      if (stuck) return { entries, stop: `"${stuck.id}" is ${stuck.status}: ${stuck.detail}` };

      const attempts = ctx.state.attempts + 1;
      const attempt = `attempt ${attempts} of ${maxAttempts}`;
      entries.push(entry(unmet.some(({ id }) => id === CLAIM.id) ? { attempts, refused: true } : { attempts }));
      if (attempts >= maxAttempts)
        return { entries, stop: `Failed on ${attempt}: ${unmet.map(({ id }) => id).join(', ')}.` };
      const advice = `Fix this, then finish again. If an item cannot be done, mark it blocked with ${UPDATE_TOOL}.`;
      return { entries, note: `The task is not done (${attempt}).\n${render(unmet)}\n${advice}` };
    },
  };
  return plugin as Plugin;
}

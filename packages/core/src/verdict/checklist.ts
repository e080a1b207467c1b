import type { LanguageModel } from 'ai';
import { BridleError, type Json, type Metadata, type Plugin, type PluginEntry, type VerdictItem } from '../index.ts';
import { type Check, explain } from './check.ts';
import { CLAIM_ID, decide, settled } from './decide.ts';
import { modelKey } from './judge.ts';
import { type CheckedItem, measureAltered, takeBaselines } from './protection.ts';
import { ADD_TOOL, clip, UPDATE_TOOL } from './record.ts';
import { type Context, entry, initial, PLUGIN_NAME, reduce, type State, type Terms } from './state.ts';
import { render, tools } from './tools.ts';

const DEFAULT_MAX_ATTEMPTS = 3;
const DEFAULT_TIMEOUT_MS = 600_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const NOTE_DETAIL_CHARS = 6_000;

/** One thing that must be true before a task is `completed`. */
export interface ChecklistItem {
  /** Unique in the list. A resumed process finds the item's check by it. */
  id: string;
  /** What the model and the judge are told. */
  description: string;
  /** Without one, the judge decides the item. */
  check?: Check;
  /** How long the check may take. Default 600,000. */
  timeoutMs?: number;
}

type Items = readonly ChecklistItem[];

/** What `checklist` takes. */
export interface ChecklistOptions {
  /** The items, or a function that gives them for a task. It is called more than once, in whichever process has the task. */
  items?: Items | ((task: { input: string; data: Json | undefined; metadata: Metadata }) => Items | PromiseLike<Items>);
  /** Decides what the checks leave open. It must be another model than the worker and its fallbacks. */
  judge?: LanguageModel;
  /** Lets a model judge its own work. */
  allowSameModel?: boolean;
  /** Has the judge accept every finish whose checks pass, even with nothing left open. */
  acceptance?: boolean;
  /** How many times the model may stop with the checklist failing before the run is `unverified`. Default 3. */
  maxAttempts?: number;
}

/** A plugin that keeps a task from being `completed` until its items pass, and gives the model a to-do list. */
export function checklist(options: ChecklistOptions = {}): Plugin {
  const { items = [], judge, allowSameModel, acceptance, maxAttempts = DEFAULT_MAX_ATTEMPTS } = options;
  if (Array.isArray(options)) refuse('takes options: write checklist({ items })');
  if (!Number.isInteger(maxAttempts) || maxAttempts < 1) refuse('needs maxAttempts to be a whole number from 1');
  if (acceptance && !judge) refuse('needs a judge for acceptance');
  if (typeof items !== 'function') validate(items);

  const itemsOf = async ({ task: { input, data }, metadata }: Context): Promise<Items> =>
    typeof items === 'function' ? validate(await items({ input, data, metadata })) : items;

  function requireOtherJudge({ models, state }: Context): void {
    if (!judge || allowSameModel || ![...models, ...state.workers].map(modelKey).includes(modelKey(judge))) return;
    refuse(`has a judge (${modelKey(judge)}) that also works on the task. Use another model, or set allowSameModel`);
  }

  async function open(ctx: Context): Promise<PluginEntry[]> {
    const given = await itemsOf(ctx);
    const checks = checksOf(given);
    if (!judge && checks.length < given.length) {
      ctx.emit({ type: 'warning', message: 'A checklist item has no check and there is no judge: it cannot pass.' });
    }
    const { blob, altered } = await takeBaselines(ctx, checks);
    const terms: Terms = {
      checked: checks.map(({ id }) => id),
      judge: acceptance ? 'always' : judge ? 'doubts' : 'none',
      baseline: blob,
    };
    const list = given.map(
      ({ id, description }): VerdictItem => ({ id, description, status: 'open', source: 'host', evidence: [] }),
    );
    // From this verdict on, a process that resumes the task without the checklist cannot complete it.
    const entries = [entry({ kind: 'open', terms, items: list, altered }), unfinished(list)];
    const text = `The task is done when these hold. They are checked for you when you stop.\n${render(list)}`;
    return list.length > 0 ? [...entries, { type: 'note', text }] : entries;
  }

  async function recordAltered(ctx: Context): Promise<PluginEntry[]> {
    if (!ctx.state.terms?.baseline) return [];
    try {
      return [entry({ kind: 'altered', altered: await measureAltered(ctx, checksOf(await itemsOf(ctx))) })];
    } catch (error) {
      ctx.emit({ type: 'warning', message: `What the checklist protects could not be read: ${explain(error, ctx)}` });
      return [];
    }
  }

  const plugin: Plugin<State> = {
    name: PLUGIN_NAME,
    state: { initial, reduce },
    tools,
    pinned: ({ state, task }) =>
      state.items.length > 0 ? `The checklist:\n${render(brief(task.verdict?.items ?? state.items))}` : undefined,

    async beforeStep(ctx) {
      requireOtherJudge(ctx);
      if (!ctx.state.terms) return { entries: await open(ctx) };
      // The task went on after a pass, which therefore no longer holds.
      return ctx.task.verdict?.passed ? { entries: [unfinished(ctx.state.items)] } : undefined;
    },

    async afterStep({ calls }, ctx) {
      const entries = ctx.state.protection?.stale ? await recordAltered(ctx) : [];
      const updated = calls.some(({ toolName }) => toolName === ADD_TOOL || toolName === UPDATE_TOOL);
      return { entries: updated ? [...entries, unfinished(ctx.state.items)] : entries };
    },

    async beforeFinish(claim, ctx) {
      const { terms, attempts } = ctx.state;
      if (!terms) return { entries: await open(ctx), note: 'See that the checklist holds, then finish.' };
      requireOtherJudge(ctx);
      const decided = await decide(ctx, terms, checksOf(await itemsOf(ctx)), judge, claim);
      const unmet = decided.filter((item) => !settled(item));
      const entries = await recordAltered(ctx);
      entries.push({ type: 'verdict', verdict: { passed: unmet.length === 0, items: decided } });
      if (unmet.length === 0) return { entries };

      const stuck = unmet.find(({ status, decidedBy }) => decidedBy && status !== 'fail');
      if (stuck) return { entries, stop: `"${stuck.id}" is ${stuck.status}: ${stuck.detail}` };
      const failed = unmet.filter(({ status }) => status === 'fail');
      const attempt = `attempt ${attempts + 1} of ${maxAttempts}`;
      entries.push(entry({ kind: 'attempt' }));
      if (attempts + 1 >= maxAttempts) {
        return { entries, stop: `The checklist failed on ${attempt}: ${failed.map(({ id }) => id).join(', ')}.` };
      }
      const advice = `Fix this, then finish again. If an item cannot be done, mark it blocked with ${UPDATE_TOOL}.`;
      return { entries, note: `The task is not done (${attempt}).\n${render(brief(failed))}\n${advice}` };
    },
  };
  return plugin as Plugin;
}

function unfinished(items: VerdictItem[]): PluginEntry {
  return { type: 'verdict', verdict: { passed: false, items } };
}

/** Shares one allowance among the details that the model needs. */
function brief(items: VerdictItem[]): VerdictItem[] {
  const share = Math.max(200, Math.floor(NOTE_DETAIL_CHARS / items.length));
  return items.map((item) => ({
    ...item,
    detail: item.status === 'pass' ? undefined : clip(item.detail ?? '', share),
  }));
}

function checksOf(items: Items): CheckedItem[] {
  return items.flatMap(({ id, check, timeoutMs = DEFAULT_TIMEOUT_MS }) => (check ? [{ id, check, timeoutMs }] : []));
}

function validate(items: Items): Items {
  if (!Array.isArray(items)) refuse('needs items to be a list, or a function that returns one');
  const seen = new Set<string>();
  for (const item of items) {
    const { id, description, check, timeoutMs = DEFAULT_TIMEOUT_MS } = item ?? {};
    if (![id, description].every((text) => typeof text === 'string' && text.trim())) {
      refuse('needs an id and a description for each item');
    }
    if (seen.has(id)) refuse(`has two items with the id "${id}"`);
    if (id === CLAIM_ID || /^todo-\d+$/.test(id)) refuse(`keeps the id "${id}" for itself. Choose another`);
    if (check !== undefined && typeof check !== 'function') {
      refuse(`needs the check of "${id}" to be a function. For a command, use workspace().command()`);
    }
    if (!(timeoutMs > 0 && timeoutMs <= LONGEST_TIMER_MS)) {
      refuse(`needs the timeoutMs of "${id}" to be from 1 to ${LONGEST_TIMER_MS}`);
    }
    seen.add(id);
  }
  return items;
}

function refuse(problem: string): never {
  throw new BridleError('invalid-option', `checklist() ${problem}.`);
}

import type { Evidence, Task, Tool, VerdictItem } from '../contracts/index.ts';
import {
  ADD_TOOL,
  asEvidence,
  type Citable,
  describe,
  findCall,
  guessCall,
  namesSomething,
  recordOf,
  succeeded,
  UPDATE_TOOL,
} from './record.ts';
import { entry, type State } from './state.ts';
import { listed, render } from './text.ts';

const MAX_OWN_ITEMS = 100;
const CALLS_OFFERED = 15;
const CALLS_ATTACHED = 3;

const STATUSES = ['active', 'done', 'blocked', 'superseded', 'open'] as const;

type Update = { id?: string | number; status?: (typeof STATUSES)[number]; calls?: unknown; reason?: string };

export function openItem(id: string, description: string, source: VerdictItem['source']): VerdictItem {
  return { id, description, status: 'open', source, evidence: [] };
}

/** The scheduler holds a read of everything until its step's earlier writes and commands have results to cite. */
const AFTER_WRITES = 'read';

export const add: Tool<{ items: string[] }, string, unknown, State> = {
  description: `Add to-do items of your own, for work of several steps. You cannot finish until each is closed with ${UPDATE_TOOL}.`,
  inputSchema: {
    type: 'object',
    properties: { items: { type: 'array', minItems: 1, items: { type: 'string', minLength: 1, maxLength: 500 } } },
    required: ['items'],
  },
  effects: [],
  idempotent: true,
  execute({ items }, { task, state, toolCallId, record }): string {
    if (state.items.filter(({ source }) => source === 'model').length + items.length > MAX_OWN_ITEMS) {
      throw new Error(`A task can have ${MAX_OWN_ITEMS} items of yours. Add fewer, larger ones.`);
    }
    // Calls of one step run together, so ids are counted from the calls and not from the state.
    const adds = task.calls.filter(({ toolName }) => toolName === ADD_TOOL);
    const earlier = adds.slice(0, adds.map(({ id }) => id).indexOf(toolCallId));
    const count = earlier.flatMap(({ input }) => (input as { items?: unknown } | null)?.items ?? []).length;
    const added = items.map((description, index) => openItem(`todo-${count + index + 1}`, description, 'model'));
    const since = Object.fromEntries(added.map(({ id }) => [id, callsBefore(task, toolCallId).length]));
    record(entry({ items: added, since }).data);
    return `Added:\n${render(added)}`;
  },
};

const callsBefore = ({ calls }: Task, id: string): Citable[] =>
  recordOf(calls.slice(0, calls.map((call) => call.id).indexOf(id)));

const FIELDS = {
  id: { anyOf: [{ type: 'string' }, { type: 'integer' }] },
  status: { type: 'string', enum: STATUSES },
  reason: { type: 'string', maxLength: 1000, description: 'For blocked and superseded: why.' },
};
const CALLS = { anyOf: [{ type: 'array', items: FIELDS.id }, { type: 'string' }] };

export const update: Tool<Update & { updates?: Update[] }, string, unknown, State> = {
  description: `Change the status of a checklist item, or of several with updates. active: you are working on it. done: \
one of yours is finished, and your calls since are attached as evidence. superseded: one of yours no longer applies. \
blocked: any item cannot be done, so the task will end as unverified. open: undo that.`,
  inputSchema: {
    type: 'object',
    properties: {
      ...FIELDS,
      calls: { ...CALLS, description: 'Optional, for done: other calls as evidence, each by its path or command.' },
      updates: {
        type: 'array',
        items: { type: 'object', properties: { ...FIELDS, calls: CALLS }, required: ['id', 'status'] },
      },
    },
  },
  effects: AFTER_WRITES,
  idempotent: true,
  execute({ updates = [], ...single }, { task, state, toolCallId, record }): string {
    const earlier = callsBefore(task, toolCallId);
    const since: Record<string, number> = {};
    const lines: string[] = [];
    const all = updates.length > 0 && single.id === undefined ? updates : [single, ...updates];
    const items = all.flatMap(({ id, status, calls = [], reason = '' }): VerdictItem[] => {
      const refuse = (problem: string): never => {
        throw new Error(all.length > 1 ? `No item was changed, because of "${id}". ${problem}` : problem);
      };
      if (id === undefined || !status) return refuse('Give id and status, or updates: a list of them.');
      const found = state.items.find((item) => [id, `todo-${id}`].includes(item.id) || item.description === id);
      if (!found)
        return refuse(`There is no item "${id}". Items: ${listed(state.items.map(({ id }) => id)) || 'none'}.`);
      if (found.source !== 'model' && (status === 'done' || status === 'superseded')) {
        if (status !== 'done') refuse(`You cannot drop "${id}". Do the work, or mark it blocked.`);
        lines.push(`You cannot close "${id}": it is checked when you stop.`);
        return [];
      }
      const item = openItem(found.id, found.description, found.source);
      if (status === 'done') {
        const evidence = cite(earlier, recordOf(task.calls), [calls].flat(), state.since?.[item.id] ?? 0, refuse);
        Object.assign(item, { status: 'pass', decidedBy: 'model', evidence });
      } else if (status === 'active') {
        item.active = true;
        if (!found.active) since[item.id] = earlier.length;
      } else if (status !== 'open') {
        if (!reason.trim()) refuse(`Give a reason why "${id}" is ${status}.`);
        Object.assign(item, { status, decidedBy: 'model', detail: reason });
      }
      lines.push(`${item.id} is ${status}.`, ...item.evidence.map(({ text }) => text));
      return [item];
    });
    record(entry({ items, since }).data);
    return [...new Set(lines)].join('\n');
  },
};

/**
 * The calls that the model cites or, if it names none, those that succeeded since the item was taken up. Only a citation
 * that is untrue is refused, and the refusal lists what can be cited.
 */
function cite(
  past: Citable[],
  all: Citable[],
  given: unknown[],
  from: number,
  fail: (why: string) => never,
): Evidence[] {
  const good = past.filter(succeeded);
  const refuse = (problem: string): never => {
    const offered = good.slice(-CALLS_OFFERED);
    const advice = `Cite from these, as in "calls": ["${offered.at(-1)?.ref}"]:\n${offered.map(describe).join('\n')}`;
    return fail(`${problem} ${offered.length > 0 ? advice : 'No call has succeeded yet. Do the work first.'}`);
  };
  const cited = given.flatMap((reference) => {
    const call = guessCall(past, reference) ?? findCall(all, reference);
    if (!call) return namesSomething(past, reference) ? refuse(`No call matches "${reference}".`) : [];
    return succeeded(call) ? [call] : refuse(`Not a success: ${describe(call)}.`);
  });
  // A model often does the work first and lists it afterwards.
  const wrote = good.filter(({ effects }) => !effects || effects.some(({ kind }) => kind !== 'read'));
  const own = [past.slice(from).filter(succeeded), wrote].find((calls) => calls.length > 0)?.slice(-CALLS_ATTACHED);
  const calls = cited.length > 0 ? cited : (own ?? refuse('No call has succeeded since you took this item up.'));
  return [...new Map(calls.map((call) => [call.id, asEvidence(call)])).values()];
}

import type { Evidence, Tool, VerdictItem } from '../contracts/index.ts';
import { ADD_TOOL, asEvidence, type Citable, describe, findCall, recordOf, succeeded, UPDATE_TOOL } from './record.ts';
import { entry, type State } from './state.ts';
import { listed, render } from './text.ts';

const MAX_OWN_ITEMS = 100;
const CALLS_OFFERED = 15;

type Update = { id: string; status: 'done' | 'blocked' | 'superseded' | 'open'; calls?: unknown[]; reason?: string };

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
    record(entry({ items: added }).data);
    return `Added:\n${render(added)}`;
  },
};

export const update: Tool<Update, string, unknown, State> = {
  description: `Change the status of a checklist item. done: one of yours is finished, and calls shows it. superseded: \
one of yours no longer applies. blocked: any item cannot be done, so the task will end as unverified. open: undo that.`,
  inputSchema: {
    type: 'object',
    properties: {
      id: { type: 'string' },
      status: { type: 'string', enum: ['done', 'blocked', 'superseded', 'open'] },
      calls: {
        type: 'array',
        items: { anyOf: [{ type: 'string' }, { type: 'integer' }] },
        description:
          'For done: the calls that did the work, each as its tool name, or the path or command it was given.',
      },
      reason: { type: 'string', maxLength: 1000, description: 'For blocked and superseded: why.' },
    },
    required: ['id', 'status'],
  },
  effects: AFTER_WRITES,
  idempotent: true,
  execute({ id, status, calls = [], reason = '' }, { task, state: { items }, toolCallId, record }): string {
    const found = items.find((item) => item.id === id || item.id === `todo-${id}`);
    if (!found) throw new Error(`There is no item "${id}". Items: ${listed(items.map((item) => item.id)) || 'none'}.`);
    if (found.source !== 'model' && (status === 'done' || status === 'superseded')) {
      throw new Error(`You cannot close "${id}": it is checked when you stop. Do the work, or mark it blocked.`);
    }
    const item = openItem(found.id, found.description, found.source);
    if (status === 'done') {
      const earlier = recordOf(task.calls.slice(0, task.calls.map((call) => call.id).indexOf(toolCallId)));
      Object.assign(item, { status: 'pass', decidedBy: 'model', evidence: cite(earlier, calls) });
    } else if (status !== 'open') {
      if (!reason.trim()) throw new Error(`Give a reason why "${id}" is ${status}.`);
      Object.assign(item, { status, decidedBy: 'model', detail: reason });
    }
    record(entry({ items: [item] }).data);
    return [`${item.id} is ${status}.`, ...item.evidence.map(({ text }) => text)].join('\n');
  },
};

/** A refusal lists what can be cited, so that a model which guessed needs only to copy. */
function cite(record: Citable[], references: unknown[]): Evidence[] {
  const refuse = (problem: string): never => {
    const offered = record.filter(succeeded).slice(-CALLS_OFFERED);
    const advice = `Cite from these, as in "calls": ["${offered.at(-1)?.ref}"]:\n${offered.map(describe).join('\n')}`;
    throw new Error(`${problem} ${offered.length > 0 ? advice : 'No call has succeeded yet. Do the work first.'}`);
  };
  if (references.length === 0) refuse('An item is done only with calls that show it.');
  const cited = references.map((reference) => findCall(record, reference) ?? refuse(`No call matches "${reference}".`));
  return [...new Set(cited)].map((call) =>
    succeeded(call) ? asEvidence(call) : refuse(`Not a success: ${describe(call)}.`),
  );
}

import type { Tool, ToolSet, VerdictItem } from '../index.ts';
import {
  ADD_TOOL,
  asEvidence,
  describeCall,
  findCall,
  listed,
  recordOf,
  statusOf,
  succeeded,
  UPDATE_TOOL,
} from './record.ts';
import { type Context, type State, stored } from './state.ts';

const MAX_OWN_ITEMS = 100;
const CITABLE_SHOWN = 15;

interface Update {
  id: string;
  status: 'done' | 'blocked' | 'superseded' | 'open';
  calls?: string[];
  reason?: string;
}

export function render(items: readonly VerdictItem[]): string {
  const line = ({ id, status, description, detail }: VerdictItem): string =>
    `- ${id} [${status}]: ${description}${detail ? `\n${detail.replace(/^/gm, '    ')}` : ''}`;
  return items.map(line).join('\n');
}

const add: Tool<{ items: string[] }, string, unknown, State> = {
  description: `Add to-do items of your own to the checklist, for work of several steps. You cannot finish until each is closed with ${UPDATE_TOOL}.`,
  inputSchema: {
    type: 'object',
    properties: { items: { type: 'array', minItems: 1, items: { type: 'string', minLength: 1, maxLength: 500 } } },
    required: ['items'],
  },
  effects: [],
  idempotent: true,
  execute({ items }, ctx): string {
    // Calls of one step run together, so ids are counted from the calls and not from the state.
    let count = 0;
    for (const { id, toolName, input } of ctx.task.calls) {
      if (id === ctx.toolCallId) break;
      const earlier = toolName === ADD_TOOL && (input as { items?: unknown } | null)?.items;
      if (Array.isArray(earlier)) count += earlier.length;
    }
    if (ctx.state.items.filter(({ source }) => source === 'model').length + items.length > MAX_OWN_ITEMS) {
      throw new Error(`A task can have ${MAX_OWN_ITEMS} items of yours. Add fewer, larger ones.`);
    }
    const added = items.map(
      (description): VerdictItem => ({
        id: `todo-${++count}`,
        description,
        status: 'open',
        source: 'model',
        evidence: [],
      }),
    );
    for (const item of added) ctx.record(stored({ kind: 'item', item }));
    return `Added:\n${render(added)}`;
  },
};

const update: Tool<Update, string, unknown, State> = {
  description:
    'Change the status of a checklist item. done: one of yours is finished, and calls shows it. superseded: one of ' +
    'yours no longer applies. blocked: any item cannot be done, so the task will end as unverified. open: undo that.',
  inputSchema: {
    type: 'object',
    properties: {
      id: { type: 'string' },
      status: { type: 'string', enum: ['done', 'blocked', 'superseded', 'open'] },
      calls: {
        type: 'array',
        items: { type: 'string' },
        description: 'For done: earlier calls that succeeded. Give a tool name for its latest call, or a call id.',
      },
      reason: { type: 'string', maxLength: 1000, description: 'For blocked and superseded: why.' },
    },
    required: ['id', 'status'],
  },
  effects: [],
  idempotent: true,
  execute({ id, status, calls = [], reason = '' }, ctx): string {
    const { items } = ctx.state;
    const found = items.find((item) => item.id === id);
    if (!found) throw new Error(`There is no item "${id}". Items: ${listed(items.map((item) => item.id)) || 'none'}.`);
    const { description, source } = found;
    if (source !== 'model' && (status === 'done' || status === 'superseded')) {
      throw new Error(
        `You cannot close "${id}": it is checked for you when you stop. Do the work, or mark it blocked.`,
      );
    }
    let item: VerdictItem = { id, description, source, status: 'open', evidence: [] };
    if (status === 'done') item = { ...item, status: 'pass', decidedBy: 'model', evidence: cite(ctx, calls) };
    else if (status !== 'open') {
      if (!reason.trim()) throw new Error(`Give a reason why "${id}" is ${status}.`);
      item = { ...item, status, decidedBy: 'model', detail: reason };
    }
    ctx.record(stored({ kind: 'item', item }));
    return `${id} is ${status}.`;
  },
};

function cite(ctx: Context, references: string[]): VerdictItem['evidence'] {
  const record = recordOf(ctx.task);
  const refuse = (problem: string): never => {
    const citable = record.filter(succeeded).slice(-CITABLE_SHOWN).map(describeCall);
    const advice = `Cite from these by number, as in "calls": ["${citable.at(-1)?.split(' ')[0]}"]:\n${citable.join('\n')}`;
    throw new Error(`${problem} ${citable.length > 0 ? advice : 'No call has succeeded yet. Do the work first.'}`);
  };
  if (references.length === 0) refuse('An item is done only with calls that show it.');
  return [...new Set(references)].map((reference) => {
    const call = findCall(record, reference) ?? refuse(`This task has no call "${reference}".`);
    return succeeded(call) ? asEvidence(call) : refuse(`Call "${reference}" did not succeed (${statusOf(call)}).`);
  });
}

export const tools: ToolSet = { [ADD_TOOL]: add, [UPDATE_TOOL]: update };

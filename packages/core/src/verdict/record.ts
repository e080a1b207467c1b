import type { Call, Effect, Evidence, Task } from '../index.ts';

export const ADD_TOOL = 'checklist_add';
export const UPDATE_TOOL = 'checklist_update';
const BOOKKEEPING = [ADD_TOOL, UPDATE_TOOL, 'search_tools'];
const NAMES_SHOWN = 20;

/** A call with its place in the task. Few models see call ids, so calls are cited by this number. */
export type NumberedCall = Call & { number: number };

/** The calls that can be evidence. */
export function recordOf(task: Task): NumberedCall[] {
  return task.calls
    .filter((call) => !BOOKKEEPING.includes(call.toolName))
    .map((call, index) => ({ ...call, number: index + 1 }));
}

/** Finds a call by its number, by either of its ids, or as the latest of a tool. */
export function findCall(record: NumberedCall[], reference: unknown): NumberedCall | undefined {
  const text = String(reference).trim();
  if (/^#?\d+$/.test(text)) return record[Number(text.replace('#', '')) - 1];
  return record.findLast((call) => [call.id, call.providerId, call.toolName].includes(text));
}

export function succeeded({ result }: Call): boolean {
  return result?.status === 'ok' && (result.children ?? []).every((child) => child.status === 'completed');
}

export function statusOf(call: Call): string {
  if (call.result?.status === 'ok' && !succeeded(call)) return 'its sub-agent did not complete';
  return call.result?.status ?? 'not finished';
}

export function describeCall(call: NumberedCall): string {
  return `#${call.number} ${call.toolName} ${clip(JSON.stringify(call.input), 120).replaceAll('\n', ' ')}`;
}

export function asEvidence(call: NumberedCall): Evidence {
  return { kind: 'call', callId: call.id, text: `${describeCall(call)}: ${statusOf(call)}` };
}

function effectsOf(call: Call): Effect[] {
  return [...(call.effects ?? []), ...(call.result?.children ?? []).flatMap((child) => child.effects)];
}

/** Where a plugin tracks files, its word counts for more than what commands and file tools declared. */
export function wroteSomething(task: Task): boolean {
  const untracked = ({ kind, resource = '' }: Effect): boolean =>
    task.changes ? kind === 'write' && !/^(\/|[a-z]:\\)/i.test(resource) : kind === 'write' || kind === 'exec';
  return (
    Boolean(task.changes?.length) ||
    recordOf(task).some((call) => succeeded(call) && (!call.effects || effectsOf(call).some(untracked)))
  );
}

/** Calls that may have been meant to change something, did not succeed, and were not made good by a later one. */
export function failedWrites(task: Task): NumberedCall[] {
  const madeGood = new Set<string>();
  const failed: NumberedCall[] = [];
  for (const call of recordOf(task).reverse()) {
    const { toolName, result } = call;
    const exact = `call ${toolName} ${JSON.stringify(call.input)}`;
    const writes = (call.effects ?? []).filter(({ kind }) => kind === 'write');
    const targets = writes.map(({ resource }) => `write ${resource ?? toolName}`);
    if (succeeded(call)) {
      for (const key of [exact, `tool ${toolName}`, ...targets]) madeGood.add(key);
      continue;
    }
    // A call that never started declared nothing, so only its like makes it good.
    let needs = targets;
    if (result?.status === 'denied' || result?.status === 'skipped') needs = [exact];
    else if (!call.effects || result?.children?.length) needs = [`tool ${toolName}`];
    if (needs.some((key) => !madeGood.has(key))) failed.push(call);
  }
  return failed.reverse();
}

/** Keeps the start and, since that is where commands sum up, more of the end. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = Math.floor(limit / 3);
  return `${text.slice(0, head)}\n[${text.length - limit} characters left out]\n${text.slice(head - limit)}`.toWellFormed();
}

export function listed(names: readonly string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

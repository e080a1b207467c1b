import type { Call, Effect, Evidence, Task } from '../contracts/index.ts';
import { clip } from './text.ts';

export const ADD_TOOL = 'checklist_add';
export const UPDATE_TOOL = 'checklist_update';
const BOOKKEEPING = [ADD_TOOL, UPDATE_TOOL, 'search_tools', 'read_output'];

/** A call with its place in the task, such as `#3`, since few models see call ids. */
export type Citable = Call & { ref: string };

/** The calls that can be evidence. */
export function recordOf(calls: readonly Call[]): Citable[] {
  const work = calls.filter((call) => !BOOKKEEPING.includes(call.toolName));
  return work.map((call, index) => ({ ...call, ref: `#${index + 1}` }));
}

/** Finds a call by its place or either id, or as the latest with a tool's name, an argument such as a path, or both. */
export function findCall(record: Citable[], reference: unknown): Citable | undefined {
  const text = String(reference).trim();
  const place = /^#(\d+)\b|^(\d+)$/.exec(text);
  if (place) return record[Number(place[1] ?? place[2]) - 1];
  return record.findLast(({ id, providerId, toolName, input }) => {
    const argument = text.startsWith(toolName) && text.slice(toolName.length).replace(/^[\s:("'`]+|[)"'`]+$/g, '');
    const values = Object.values(input ?? {}).map(String);
    return text === id || text === providerId || argument === '' || values.includes(argument || text);
  });
}

/** Also finds a call by a part of an argument, or by an argument inside other words. A tool's name means its last success. */
export function guessCall(record: Citable[], reference: unknown): Citable | undefined {
  const text = String(reference).trim();
  const overlaps = (value: unknown): boolean =>
    typeof value === 'string' &&
    Math.min(value.length, text.length) > 3 &&
    (text.includes(value) || value.includes(text));
  return (
    record.findLast((call) => call.toolName === text && succeeded(call)) ??
    findCall(record, text) ??
    record.findLast((call) => succeeded(call) && Object.values(call.input ?? {}).some(overlaps))
  );
}

/** Whether a citation has a number, an id, a path or an address in it, and so is more than a description. */
export function namesSomething(record: Citable[], reference: unknown): boolean {
  const rest = record.reduce((text, { toolName }) => text.replaceAll(toolName, ''), String(reference).trim());
  return /^#?\d+$|\w[/.@_]\w/.test(rest);
}

export function statusOf({ result }: Call): string {
  const gaveUp = result?.children?.some((child) => child.status !== 'completed');
  return gaveUp ? 'its sub-agent did not complete' : (result?.status ?? 'not finished yet');
}

export const succeeded = (call: Call): boolean => statusOf(call) === 'ok';

export const describe = (call: Citable): string =>
  `${call.ref} ${call.toolName} ${clip(JSON.stringify(call.input), 120)}: ${statusOf(call)}`;

export const asEvidence = (call: Citable): Evidence => ({ kind: 'call', callId: call.id, text: describe(call) });

/** Where a plugin tracks files, its word counts for more than what commands and file tools declared. */
export function wroteSomething({ calls, changes }: Task): boolean {
  const writes = ({ kind, resource = '' }: Effect): boolean =>
    changes ? kind === 'write' && !/^(\/|[a-z]:\\)/i.test(resource) : kind === 'write' || kind === 'exec';
  const mayWrite = ({ effects, result }: Call): boolean =>
    !effects || [...effects, ...(result?.children ?? []).flatMap((child) => child.effects)].some(writes);
  return Boolean(changes?.length) || recordOf(calls).filter(succeeded).some(mayWrite);
}

/** Calls that may have been meant to change something, did not succeed, and were not made good by a later one. */
export function failedWrites({ calls }: Task): Citable[] {
  const written = new Set<string | undefined>();
  const later: Call[] = [];
  const argumentsOf = ({ input }: Call): string[] => Object.values(input ?? {}).map((value) => JSON.stringify(value));
  const failed = (call: Citable): boolean => {
    const { toolName, input, effects, result } = call;
    const targets = (effects ?? []).filter(({ kind }) => kind === 'write').map(({ resource }) => resource);
    if (succeeded(call)) {
      later.push(call);
      for (const target of targets) written.add(target);
      return false;
    }
    const retries = later.filter((other) => other.toolName === toolName);
    // A call that was refused declared nothing, so only its like makes it good.
    if (result?.status === 'denied' || result?.status === 'skipped')
      return !retries.some((other) => JSON.stringify(other.input) === JSON.stringify(input));
    if (effects && !result?.children?.length && targets.every(Boolean)) return targets.some((key) => !written.has(key));
    // With no resource to go by, only a call with all of its arguments is a retry, and not some other job.
    return !retries.map(argumentsOf).some((given) => argumentsOf(call).every((value) => given.includes(value)));
  };
  return recordOf(calls).reverse().filter(failed).reverse();
}

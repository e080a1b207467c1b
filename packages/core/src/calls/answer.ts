import { BridleError } from '../base/errors.ts';
import { isRecord, type Json, sameJson, toJson } from '../base/json.ts';
import type { Answer, InboxBody, Pending, StoredPending } from '../contracts/entry.ts';
import { checkAnswerMembers } from '../contracts/members.ts';
import type { Config } from '../contracts/options.ts';
import type { Schema, Tool } from '../contracts/tool.ts';
import { storable } from '../log/input.ts';
import type { State } from '../log/state.ts';
import { checkArguments } from '../schemas/arguments.ts';
import { type Checked, compile } from '../schemas/compile.ts';

type AnswerEntry = Extract<InboxBody, { type: 'answer' }>;

/** Checks the form of an answer against what was asked, and gives the entry that records it. */
export function answerEntry(pending: Pending, given: Answer): AnswerEntry {
  const { id: pendingId, kind, toolName, input, effects, path } = pending;
  const members = isRecord(given) ? (given as Record<string, unknown>) : {};
  checkAnswerMembers(members, input);
  const { approved, reason, remember, output } = members;
  if (approved === false || (approved === true && kind === 'approval')) {
    const answer: Answer = { approved, ...(reason ? { reason: String(reason) } : {}) };
    const edited = approved && members.input !== undefined ? storable(members.input, 'input') : input;
    if (!sameJson(edited, input)) {
      if (remember) throw new BridleError('invalid-input', 'An approval with other arguments cannot be remembered.');
      return { type: 'answer', pendingId, answer: { ...answer, input: edited } };
    }
    if (!approved || remember !== true) return { type: 'answer', pendingId, answer };
    return { type: 'answer', pendingId, answer: { ...answer, remember }, grant: { toolName, input, effects, path } };
  }
  if (kind === 'input' && output !== undefined)
    return { type: 'answer', pendingId, answer: { output: storable(output, 'output') } };
  const shape = kind === 'approval' ? '{ approved: true or false }' : '{ output }, or { approved: false } to decline';
  throw new BridleError('invalid-input', `Pending ${pendingId} waits for ${kind}. Answer it with ${shape}.`);
}

/**
 * What is wrong with an answer's output or arguments, if anything. The tool's own schema decides where the agent lists
 * the tool, and otherwise the JSON Schema that was stored with the pending.
 */
export async function misfit(
  { toolName, path, terms }: StoredPending,
  answer: Answer,
  { tools, plugins }: Pick<Config, 'tools' | 'plugins'>,
): Promise<string | undefined> {
  const sets = path.length > 0 ? [] : [tools, ...plugins.map((plugin) => plugin.tools)];
  const tool = sets.map((set) => (isRecord(set) ? (set[toolName] as Tool | undefined) : undefined)).find(Boolean);
  const stored = terms?.schema as Schema | undefined;
  let checked: Checked | undefined;
  if ('output' in answer) {
    const schema = tool ? tool.outputSchema : stored;
    checked = schema && (await compile(schema).check(toJson(answer.output)));
  } else if (answer.input !== undefined) {
    checked = await checkArguments(tool?.inputSchema ?? stored ?? { type: 'object' }, stored, answer.input as Json);
  }
  if (!checked || checked.ok) return undefined;
  return `The answer does not fit the ${'output' in answer ? 'outputSchema' : 'inputSchema'} of ${toolName}. ${checked.message}`;
}

export function isAnswerable(state: State, pendingId: string): boolean {
  const wait = state.waits.get(pendingId);
  const call = wait && state.calls.get(wait.callId);
  if (!call || call.result || wait.answer || state.cancelledAt) return false;
  // A parked call that has just started again shows nothing until its children have caught up.
  return call.waits.includes(wait) || (call.phase === 'started' && wait.pending.callId !== call.id);
}

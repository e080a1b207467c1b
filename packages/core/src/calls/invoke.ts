import { messageOf } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import { sameJson } from '../base/json.ts';
import type { Effects } from '../contracts/effect.ts';
import type { EntryBody, Pending } from '../contracts/entry.ts';
import type { CallState } from '../log/state.ts';
import { answered, execute } from './execute.ts';
import { gate } from './gate.ts';
import type { CallHost } from './host.ts';
import { type Prepared, prepare } from './prepare.ts';
import type { Registry } from './registry.ts';
import { bounded, cutShort, type ResultEntry, textResult } from './results.ts';

const MAX_RECOVERIES = 3;

/**
 * How far a call has come, with the entries that say so. A `ready` call runs through `run`, once its turn has come and
 * its entries are stored. There is no other way to a tool.
 */
export type Invocation = { entries: EntryBody[]; effects: Effects } & (
  | { stage: 'done' | 'waiting' }
  | { stage: 'ready'; run(): Promise<EntryBody[]> }
);

/** Checks an open call and passes it through the gate: to a result, a pending, or the go-ahead. */
export async function invoke(call: CallState, host: CallHost): Promise<Invocation> {
  const settle = async (result: ResultEntry): Promise<Invocation> =>
    done([await bounded(result, host.maxOutputBytes(), host.blobs)]);
  const refuse = (status: 'error' | 'denied', text: string): Promise<Invocation> =>
    settle(call.phase === 'new' ? textResult(call, status, text) : cutShort(call, `it could not go on (${text})`));

  const own = call.waits.find((wait) => wait.pending.callId === call.id);
  const answer = own?.answer;
  if (answer && 'approved' in answer && !answer.approved)
    return refuse('denied', `The user denied this call${answer.reason ? `: ${answer.reason}` : '.'}`);
  if (call.phase === 'started' && !canRecover(call, host.registry)) return settle(cutShort(call, 'it was interrupted'));
  if (host.replacing() && !answer) {
    if (own) return refuse('denied', 'The user sent a new message instead of answering, so this call did not run.');
    return settle(cutShort(call, 'the user sent a new message'));
  }

  let prepared: Prepared;
  try {
    prepared = await prepare(call, host);
  } catch (error) {
    return refuse('error', messageOf(error));
  }
  if (answer && 'output' in answer) return done(await answered(call, prepared, answer.output, host));

  const { decision, reason } = await gate(call, prepared, host);
  if (decision === 'deny') return refuse('denied', `This call was refused${reason ? `: ${reason}` : '.'}`);
  const { id: callId, toolName, input } = call;
  const { effects } = prepared;
  if (decision === 'allow' && prepared.registered.tool.execute) {
    const start: EntryBody = effects ? { type: 'call-start', callId, effects } : { type: 'call-start', callId };
    return { stage: 'ready', effects, entries: [start], run: () => execute(call, prepared, host) };
  }

  const kind = decision === 'ask' ? 'approval' : 'input';
  if (own && !answer && own.pending.kind === kind && sameJson(own.pending.effects, effects ?? []))
    return { stage: 'waiting', effects, entries: [] };
  const pending: Pending = { id: mintId('pending'), kind, callId, toolName, input, effects: effects ?? [], path: [] };
  const preview = await previewOf(prepared);
  if (preview) pending.preview = preview;
  if (reason) pending.reason = String(reason);
  return { stage: 'waiting', effects, entries: [{ type: 'pending', pending }] };
}

function done(entries: EntryBody[]): Invocation {
  return { stage: 'done', effects: [], entries };
}

/** An empty list of effects is no promise here: the tool may have spawned a child or called a model. */
function canRecover({ toolName, effects, recoveries }: CallState, registry: Registry): boolean {
  const onlyReads = effects !== undefined && effects.length > 0 && effects.every((effect) => effect.kind === 'read');
  return recoveries < MAX_RECOVERIES && (onlyReads || registry.tools.get(toolName)?.tool.idempotent === true);
}

async function previewOf({ registered, input, scope }: Prepared): Promise<string | undefined> {
  try {
    const preview = await registered.tool.preview?.(input, scope.ctx);
    return typeof preview === 'string' ? preview : undefined;
  } catch {
    return undefined;
  }
}

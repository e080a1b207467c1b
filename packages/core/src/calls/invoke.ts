import { messageOf } from '../base/errors.ts';
import { sameJson } from '../base/json.ts';
import { type Effects, onlyReads } from '../contracts/effect.ts';
import type { EntryBody } from '../contracts/entry.ts';
import type { CallState } from '../log/state.ts';
import { answered, execute, timeHasCome } from './execute.ts';
import { gate } from './gate.ts';
import type { CallHost } from './host.ts';
import { newPending } from './pending.ts';
import { type Prepared, prepare } from './prepare.ts';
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
  const told = call.edited && call.phase === 'new' ? [editNote(call)] : [];
  const settle = async (result: ResultEntry): Promise<Invocation> =>
    done([await bounded(result, host.maxOutputBytes(), host.blobs), ...told]);
  const refuse = (status: 'error' | 'denied', text: string): Promise<Invocation> =>
    settle(call.phase === 'new' ? textResult(call, status, text) : cutShort(call, `it could not go on (${text})`));

  const own = call.waits.find((wait) => wait.pending.callId === call.id);
  const answer = own?.answer;
  if (answer && 'approved' in answer && !answer.approved)
    return refuse('denied', `The user denied this call${answer.reason ? `: ${answer.reason}` : '.'}`);
  if (call.phase === 'started' && !wasSafeToRepeat(call)) return settle(cutShort(call, 'it was interrupted'));
  const until = own?.pending.until ?? Infinity;
  if (!answer && until <= Date.now()) return done(await timeHasCome(call, until, host));
  if (host.replacing() && !answer) {
    if (call.phase === 'suspended') return settle(cutShort(call, 'the user sent a new message while it waited'));
    if (own) return refuse('denied', 'The user sent a new message instead of answering, so this call did not run.');
    return settle(cutShort(call, 'the user sent a new message'));
  }

  if (call.phase === 'suspended' && !answer) return { stage: 'waiting', effects: [], entries: [] };

  let prepared: Prepared;
  try {
    prepared = await prepare(call, host);
  } catch (error) {
    return refuse('error', messageOf(error));
  }
  if (answer && 'output' in answer) return done(await answered(call, prepared, answer.output, host));
  const {
    effects,
    registered: { tool },
  } = prepared;
  // A call repeats only if it is safe both as it was declared when it started and as it is declared now.
  if (call.phase === 'started' && !tool.idempotent && !onlyReads(effects))
    return settle(cutShort(call, 'it was interrupted'));

  const { decision, reason } = await gate(call, prepared, host);
  if (decision === 'deny') return refuse('denied', `This call was refused${reason ? `: ${reason}` : '.'}`);
  if (decision === 'allow' && tool.execute)
    return {
      stage: 'ready',
      effects,
      entries: [startEntry(call, prepared), ...told],
      run: () => execute(call, prepared, host),
    };

  const kind = decision === 'ask' ? 'approval' : 'input';
  if (own && !answer && own.pending.kind === kind && sameJson(own.pending.effects, effects ?? []))
    return { stage: 'waiting', effects, entries: [] };
  const pending = await newPending(call, prepared, kind);
  if (reason) pending.reason = String(reason);
  return { stage: 'waiting', effects, entries: [{ type: 'pending', pending }, ...(kind === 'input' ? told : [])] };
}

function done(entries: EntryBody[]): Invocation {
  return { stage: 'done', effects: [], entries };
}

function startEntry({ id: callId }: CallState, { effects, registered: { tool } }: Prepared): EntryBody {
  const entry: EntryBody = effects ? { type: 'call-start', callId, effects } : { type: 'call-start', callId };
  if (tool.idempotent || effects?.length === 0) entry.idempotent = tool.idempotent === true;
  if (tool.polls) entry.polls = true;
  return entry;
}

function editNote({ toolName, input }: CallState): EntryBody {
  return {
    type: 'note',
    text: `The user approved your call to ${toolName} with these arguments in place of yours: ${JSON.stringify(input)}`,
  };
}

/** The first release did not record `idempotent`. Of its calls, those with no effects, such as `delegate`, go by the tool now. */
function wasSafeToRepeat({ effects, idempotent = effects?.length === 0, recoveries }: CallState): boolean {
  return recoveries < MAX_RECOVERIES && (idempotent || onlyReads(effects));
}

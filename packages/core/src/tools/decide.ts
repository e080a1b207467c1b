import { messageOf } from '../errors.ts';
import { mintId } from '../ids.ts';
import { sameJson } from '../json.ts';
import type { Session } from '../loop/session.ts';
import type { Pending } from '../thread/entry.ts';
import type { CallState } from '../thread/state.ts';
import { settleAnswered } from './execute.ts';
import { gate } from './gate.ts';
import { cutShort, settle, textResult } from './outcome.ts';
import { type Prepared, prepare } from './prepare.ts';

const MAX_RECOVERIES = 3;

/** A call that stays open: it may run when its turn comes, or it waits for an answer. */
export interface Plan extends Prepared {
  ready: boolean;
}

/** Takes an open call as far as it goes without running: to a result, a pending, or the go-ahead. */
export async function decide(session: Session, call: CallState): Promise<Plan | undefined> {
  const refuse = async (status: 'error' | 'denied', text: string): Promise<undefined> => {
    await settle(
      session,
      call.phase === 'new' ? textResult(call, status, text) : cutShort(call, `it could not go on (${text})`),
    );
  };
  const own = call.waits.find((wait) => wait.pending.callId === call.id);
  const answer = own?.answer;
  if (answer && 'approved' in answer && !answer.approved)
    return refuse('denied', `The user denied this call${answer.reason ? `: ${answer.reason}` : '.'}`);
  if (call.phase === 'started' && !canRecover(session, call))
    return void (await settle(session, cutShort(call, 'it was interrupted')));
  if (session.state.replacing && !answer) {
    if (own) return refuse('denied', 'The user sent a new message instead of answering, so this call did not run.');
    return void (await settle(session, cutShort(call, 'the user sent a new message')));
  }

  let prepared: Prepared;
  try {
    prepared = await prepare(session, call);
  } catch (error) {
    return refuse('error', messageOf(error));
  }
  if (answer && 'output' in answer) return void (await settleAnswered(session, call, prepared, answer.output));

  const { decision, reason } = await gate(session, call, prepared);
  if (decision === 'deny') return refuse('denied', `This call was refused${reason ? `: ${reason}` : '.'}`);
  const { tool } = prepared.registered;
  if (decision === 'allow' && tool.execute) return Object.assign(prepared, { ready: true });

  const kind = decision === 'ask' ? 'approval' : 'input';
  const effects = prepared.effects ?? [];
  if (!own || answer || own.pending.kind !== kind || !sameJson(own.pending.effects, effects)) {
    const pending: Pending = {
      id: mintId('pending'),
      kind,
      callId: call.id,
      toolName: call.toolName,
      input: call.input,
      effects,
      path: [],
    };
    const preview = await previewOf(prepared);
    if (preview) pending.preview = preview;
    if (reason) pending.reason = String(reason);
    await session.commit([{ type: 'pending', pending }]);
    session.tree.ring();
  }
  return Object.assign(prepared, { ready: false });
}

/** An empty list of effects is no promise here: the tool may have spawned a child or called a model. */
function canRecover({ registry }: Session, { toolName, effects, recoveries }: CallState): boolean {
  const onlyReads = effects !== undefined && effects.length > 0 && effects.every((effect) => effect.kind === 'read');
  return recoveries < MAX_RECOVERIES && (onlyReads || registry?.tools.get(toolName)?.tool.idempotent === true);
}

async function previewOf({ registered, input, scope }: Prepared): Promise<string | undefined> {
  try {
    const preview = await registered.tool.preview?.(input, scope.ctx);
    return typeof preview === 'string' ? preview : undefined;
  } catch {
    return undefined;
  }
}

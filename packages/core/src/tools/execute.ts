import { plainOutput, storeOutput } from '../context/content.ts';
import { isFatal, messageOf } from '../errors.ts';
import type { Session } from '../loop/session.ts';
import type { Lock } from '../loop/tree.ts';
import { traced } from '../plugins/trace.ts';
import type { EntryBody } from '../thread/entry.ts';
import type { CallState } from '../thread/state.ts';
import { afterTool, cutShort, type ResultEntry, settle, textResult } from './outcome.ts';
import type { Prepared } from './prepare.ts';
import { compile } from './schema.ts';
import { SEARCH_TOOLS } from './search-tools.ts';
import { forgetChildren, reportsOf, waitingChildren } from './spawn.ts';

/** Starts a call durably, runs it, and stores its result or parks it. It does not start if the gate's answer has gone stale. */
export async function execute(
  session: Session,
  call: CallState,
  prepared: Prepared,
  lock: Lock,
  isFresh: () => boolean,
): Promise<void> {
  const { effects, scope } = prepared;
  const { id: callId, toolName, input } = call;
  const started: EntryBody = effects ? { type: 'call-start', callId, effects } : { type: 'call-start', callId };
  if (!(await session.commit(() => (isFresh() && !session.halted ? [started] : [])))) return;
  session.checkpoint();

  const { threadId, path } = session;
  scope.lock = lock;
  await traced(
    session,
    { kind: 'tool', threadId, path, callId, toolName, input },
    () => runAndStore(session, call, prepared),
    () => ({ status: call.result?.status ?? 'waiting', output: call.result?.output }),
  );
}

async function runAndStore(session: Session, call: CallState, prepared: Prepared): Promise<unknown> {
  const { registered, input, scope } = prepared;
  let result: ResultEntry;
  try {
    if (registered.tool.onInputAvailable) await registered.tool.onInputAvailable({ ...scope.ctx, input });
    const output = await new Promise((resolve, reject) => {
      scope.leave = (): void => resolve(undefined);
      const settled = (value: unknown): unknown =>
        isStream(value) ? lastOf(session, value, prepared).then(resolve, reject) : resolve(value);
      Promise.resolve(registered.tool.execute?.(input, scope.ctx)).then(settled, reject);
    });
    result = scope.parked ? cutShort(call, 'it was parked') : await toResult(session, call, prepared, output);
  } catch (error) {
    if (isFatal(error) && (error as { threadId?: string }).threadId === session.threadId) throw error;
    result = textResult(call, 'error', messageOf(error));
  }
  scope.lock = undefined;

  if (scope.spawns.length > 0) {
    await Promise.all(scope.spawns);
    session.checkpoint();
    const pending = waitingChildren(session, call.id);
    Object.assign(result, reportsOf(session, call.id));
    forgetChildren(session, call.id);
    if (scope.parked) return session.commit([{ type: 'call-park', callId: call.id, pending }]);
  }
  const added = session.config.plugins.length > 0 ? await afterTool(session, call, result) : [];
  return await settle(session, result, [...scope.recorded, ...added]);
}

/** Gives a call with no `execute` the output that it was answered with. */
export async function settleAnswered(
  session: Session,
  call: CallState,
  prepared: Prepared,
  output: unknown,
): Promise<unknown> {
  const { outputSchema } = prepared.registered.tool;
  const checked = outputSchema ? await compile(outputSchema).check(output) : ({ ok: true, value: output } as const);
  const result = checked.ok
    ? await toResult(session, call, prepared, checked.value)
    : textResult(call, 'error', `The answer does not match the tool's outputSchema. ${checked.message}`);
  return settle(session, result, await afterTool(session, call, result));
}

async function toResult(
  session: Session,
  call: CallState,
  { registered, input }: Prepared,
  output: unknown,
): Promise<ResultEntry> {
  const callId = call.id;
  try {
    const shaped =
      registered.tool.toModelOutput && (await registered.tool.toModelOutput({ toolCallId: callId, input, output }));
    if (!shaped) return { type: 'call-result', callId, status: 'ok', output: plainOutput(output) };
    const status = shaped.type.startsWith('error') || shaped.type === 'execution-denied' ? 'error' : 'ok';
    const result: ResultEntry = {
      type: 'call-result',
      callId,
      status,
      output: await storeOutput(shaped, session.blobs),
    };
    return registered.name === SEARCH_TOOLS ? { ...result, loaded: output as string[] } : result;
  } catch (error) {
    if (isFatal(error)) throw error;
    return textResult(call, 'error', `The tool ran, but its output cannot be sent: ${messageOf(error)}`);
  }
}

function isStream(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.asyncIterator in value;
}

async function lastOf(session: Session, values: AsyncIterable<unknown>, { scope }: Prepared): Promise<unknown> {
  let last: unknown;
  for await (last of values) {
    session.checkpoint();
    scope.ctx.progress(last);
  }
  return last;
}

import { isFatal, messageOf } from '../base/errors.ts';
import type { HaltSignal } from '../base/halt.ts';
import type { EntryBody } from '../contracts/entry.ts';
import type { Blobs } from '../contracts/plugin.ts';
import type { ToolContext } from '../contracts/tool.ts';
import { plainOutput, storeOutput } from '../log/content.ts';
import type { CallState } from '../log/state.ts';
import { compile } from '../schemas/compile.ts';
import type { CallHost } from './host.ts';
import { newPending } from './pending.ts';
import type { Prepared } from './prepare.ts';
import { bounded, type ResultEntry, textResult, thrown } from './results.ts';
import { SEARCH_TOOLS } from './search-tools.ts';

const LEFT = Symbol('left');
const NO_CHILDREN = { park: undefined, children: undefined };

/** Runs a tool whose start is stored. Returns its result, or the entry that says what it waits for. */
export async function execute(call: CallState, prepared: Prepared, host: CallHost): Promise<EntryBody[]> {
  const { registered, input, scope } = prepared;
  let result: ResultEntry | undefined;
  try {
    if (registered.tool.onInputAvailable) await registered.tool.onInputAvailable({ ...scope.ctx, input });
    const output = await new Promise((resolve, reject) => {
      scope.open(() => resolve(LEFT));
      const settled = (value: unknown): unknown =>
        isStream(value) ? lastOf(value, scope.ctx, host.halt).then(resolve, reject) : resolve(value);
      Promise.resolve(registered.tool.execute?.(input, scope.ctx)).then(settled, reject);
    });
    if (output !== LEFT) result = await toResult(call, prepared, output, host.blobs);
  } catch (error) {
    if (isFatal(error) && (error as { threadId?: string }).threadId === host.threadId) throw error;
    result = textResult(call, 'error', messageOf(error));
    thrown.set(result, error);
  }
  const closing = scope.close();
  const { park, children } = closing ? await closing : NO_CHILDREN;
  if (park) return [park];
  if (!result) {
    const pending = { ...(await newPending(call, prepared, 'input')), suspended: true as const, ...scope.suspension };
    return [{ type: 'pending', pending }, ...scope.recorded];
  }
  if (children) result.children = children;
  return await finished(call, result, scope.recorded, host);
}

/** Gives a call with no `execute` the output that it was answered with. */
export async function answered(
  call: CallState,
  prepared: Prepared,
  output: unknown,
  host: CallHost,
): Promise<EntryBody[]> {
  const { outputSchema } = prepared.registered.tool;
  const checked = outputSchema ? await compile(outputSchema).check(output) : ({ ok: true, value: output } as const);
  const result = checked.ok
    ? await toResult(call, prepared, checked.value, host.blobs)
    : textResult(call, 'error', `The answer does not match the tool's outputSchema. ${checked.message}`);
  return finished(call, result, [], host);
}

/** The result of a suspended call whose time has come. */
export function timeHasCome(call: CallState, until: number, host: CallHost): Promise<EntryBody[]> {
  const text = `The time that this call waited for has come (${new Date(until).toISOString()}), with no answer before it.`;
  return finished(call, textResult(call, 'ok', text), [], host);
}

async function finished(
  call: CallState,
  result: ResultEntry,
  recorded: EntryBody[],
  host: CallHost,
): Promise<EntryBody[]> {
  const added = host.afterTool ? await host.afterTool(call, result) : [];
  const kept = bounded(result, host.maxOutputBytes(), host.blobs);
  return [kept instanceof Promise ? await kept : kept, ...recorded, ...added];
}

async function toResult(
  call: CallState,
  { registered, input }: Prepared,
  output: unknown,
  blobs: Blobs,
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
      output: await storeOutput(shaped, blobs),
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

async function lastOf(values: AsyncIterable<unknown>, ctx: ToolContext, halt: HaltSignal): Promise<unknown> {
  let last: unknown;
  for await (last of values) {
    halt.throwIfHalted();
    ctx.progress(last);
  }
  return last;
}

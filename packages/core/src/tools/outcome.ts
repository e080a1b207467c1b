import { fits, truncate } from '../context/bound-output.ts';
import { plainOutput } from '../context/content.ts';
import { isFatal, messageOf } from '../errors.ts';
import { toJson } from '../json.ts';
import type { Session } from '../loop/session.ts';
import { contextFor } from '../plugins/context.ts';
import { entriesOf } from '../plugins/hooks.ts';
import type { CallOutput, CallStatus, ContentPart, EntryBody } from '../thread/entry.ts';
import type { CallState } from '../thread/state.ts';

export type ResultEntry = Extract<EntryBody, { type: 'call-result' }>;

const SMALLEST_LIMIT = 500;

export function textResult(call: CallState, status: CallStatus, value: string): ResultEntry {
  return { type: 'call-result', callId: call.id, status, output: { type: 'text', value } };
}

/** The result of a call that will never finish. It says truly whether the call began. */
export function cutShort(call: CallState, why: string): ResultEntry {
  if (call.phase === 'new') return textResult(call, 'skipped', `This call did not run, because ${why}.`);
  return textResult(
    call,
    'unknown',
    `This call was started, but ${why}. Its outcome is unknown: check what it did before you repeat it.`,
  );
}

/** One result may take about a quarter of the window at most. */
export function outputLimit({ config, state }: Session): number {
  let limit = Math.min(config.limits.toolOutputBytes, config.contextWindow);
  if (state.windows.size > 0) limit = Math.min(limit, ...state.windows.values());
  return Math.max(SMALLEST_LIMIT, limit);
}

/** Passes a result through the `afterTool` hooks, in place, and returns the entries that they add. */
export async function afterTool(session: Session, call: CallState, result: ResultEntry): Promise<EntryBody[]> {
  const entries: EntryBody[] = [];
  const { id, providerId, toolName, input, effects } = call;
  for (const plugin of session.config.plugins) {
    if (!plugin.afterTool) continue;
    session.checkpoint();
    try {
      const { status, output, children } = result;
      const seen = { id, providerId, toolName, input, effects, result: { status, output, children } };
      const change = await plugin.afterTool(seen, contextFor(session, plugin));
      if (change?.output !== undefined) result.output = replacement(change.output);
      if (change?.status === 'ok' || change?.status === 'error') result.status = change.status;
      entries.push(...entriesOf(plugin, change?.entries));
    } catch (error) {
      if (isFatal(error)) throw error;
      // The hook may be what removes secrets, and its error may quote them.
      session.warn(`Plugin "${plugin.name}" failed in afterTool: ${messageOf(error)}`);
      Object.assign(
        result,
        textResult(
          call,
          'error',
          `The tool ran, but its output is withheld because plugin "${plugin.name}" failed on it.`,
        ),
      );
    }
  }
  return entries;
}

function replacement(output: CallOutput | string): CallOutput {
  if (typeof output === 'string') return plainOutput(output);
  if (output.type === 'content' && output.value.every(isPart)) return toJson(output);
  if (output.type === 'text' || output.type === 'json') return plainOutput(output.value);
  throw new Error('its output is neither a string nor a well-formed CallOutput');
}

function isPart(part: ContentPart): boolean {
  if (part.type === 'text') return typeof part.text === 'string';
  return (
    part.type === 'file' && typeof part.mediaType === 'string' && (part.url === undefined || URL.canParse(part.url))
  );
}

/** Stores a result within the size limit, in one batch with `entries`. */
export function settle(session: Session, result: ResultEntry, entries: EntryBody[] = []): Promise<unknown> {
  const limit = outputLimit(session);
  if (fits(result.output, limit)) return store(session, [result, ...entries]);
  return truncate(result.output, limit, session.blobs).then((cut) =>
    store(session, [{ ...result, ...cut }, ...entries]),
  );
}

/** With no `afterStep` hook to run, a step's last result ends it too, which saves a write. */
function store(session: Session, entries: EntryBody[]): Promise<unknown> {
  if (session.config.plugins.some((plugin) => plugin.afterStep)) return session.commit(entries);
  return session.commit(() => (session.state.step?.open === 1 ? [...entries, { type: 'step-end' }] : entries));
}

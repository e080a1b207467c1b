import { toJson } from '../base/json.ts';
import type { CallOutput, CallStatus, ContentPart, EntryBody } from '../contracts/entry.ts';
import type { Blobs } from '../contracts/plugin.ts';
import { plainOutput } from '../log/content.ts';
import type { CallState } from '../log/state.ts';
import { fits, truncate } from '../prompt/bound-output.ts';

export type ResultEntry = Extract<EntryBody, { type: 'call-result' }>;

/** What a tool threw, for the event that announces its result. It is never stored. */
export const thrown: WeakMap<object, unknown> = new WeakMap();

export function textResult(call: Pick<CallState, 'id'>, status: CallStatus, value: string): ResultEntry {
  return { type: 'call-result', callId: call.id, status, output: { type: 'text', value } };
}

/** The result of a call that will never finish. It says truly whether the call began. */
export function cutShort(call: Pick<CallState, 'id' | 'phase'>, why: string): ResultEntry {
  if (call.phase === 'new') return textResult(call, 'skipped', `This call did not run, because ${why}.`);
  return textResult(
    call,
    'unknown',
    `This call was started, but ${why}. Its outcome is unknown: check what it did before you repeat it.`,
  );
}

/** What an `afterTool` hook gave in place of an output, as it will read back. */
export function replacement(output: CallOutput | string): CallOutput {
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

/** The result within the size limit. */
export function bounded(result: ResultEntry, maxBytes: number, blobs: Blobs): ResultEntry | Promise<ResultEntry> {
  if (fits(result.output, maxBytes)) return result;
  return truncate(result.output, maxBytes, blobs).then((cut) => Object.assign(result, cut));
}

export function copyOf(output: CallOutput): CallOutput {
  return output.type === 'text' ? { ...output } : toJson(output);
}

import { BridleError } from '../base/errors.ts';
import { isRecord } from '../base/json.ts';
import { type Entry, type EntryBody, FORMAT_VERSION } from '../contracts/entry.ts';
import type { Plugin } from '../contracts/plugin.ts';
import { fold } from './fold.ts';
import type { State } from './state.ts';

/** Stamps a body, in place, and gives its text. An entry's position is where it is stored, so the text does not repeat it. */
export function encode(body: EntryBody, at: number, inTask = true): string {
  const entry = body as Entry;
  entry.v = needsFormat2(body, inTask) ? 2 : 1;
  entry.at = at;
  return JSON.stringify(entry);
}

/** An entry carries the oldest format that can read it, so a thread that uses nothing new stays open to older releases. */
function needsFormat2(body: EntryBody, inTask: boolean): boolean {
  if (body.type === 'input') return body.output !== undefined;
  if (body.type === 'step') return body.content.some((part) => 'approvalId' in part);
  if (body.type === 'answer') return 'input' in body.answer;
  if (body.type === 'pending') return body.pending.suspended === true;
  if (body.type === 'call-wait' || body.type === 'call-park') return body.pending.some(({ suspended }) => suspended);
  if (body.type === 'usage') return !inTask;
  return body.type === 'once' || body.type === 'screen' || body.type === 'rewind';
}

export function decode(text: string, seq: number, threadId: string): Entry {
  let entry: unknown;
  try {
    entry = JSON.parse(text);
  } catch (cause) {
    throw damaged(threadId, seq, cause);
  }
  if (!isRecord(entry) || typeof entry.v !== 'number' || typeof entry.type !== 'string') throw damaged(threadId, seq);
  if (entry.v > FORMAT_VERSION) {
    const message = `Thread ${threadId} has an entry in format ${entry.v}, and this release reads up to ${FORMAT_VERSION}. Upgrade @bridle/core.`;
    throw new BridleError('store-too-new', message, { threadId });
  }
  entry.seq = seq;
  return entry as Entry;
}

function damaged(threadId: string, seq: number, cause?: unknown): BridleError {
  const message = `Entry ${seq} of thread ${threadId} is damaged. Nothing was changed; restore the store from a backup.`;
  return new BridleError('store-damaged', message, { threadId, cause });
}

/** Folds stored entries, of which the first follows `state`, without any plugin's reducer. */
export function foldTexts(state: State, texts: string[], threadId: string): State {
  for (const text of texts) foldStored(state, decode(text, state.position + 1, threadId), threadId, []);
  return state;
}

export function foldStored(state: State, entry: Entry, threadId: string, plugins: readonly Plugin[]): void {
  try {
    fold(state, entry, plugins);
  } catch (cause) {
    throw cause instanceof BridleError ? Object.assign(cause, { threadId }) : damaged(threadId, entry.seq, cause);
  }
}

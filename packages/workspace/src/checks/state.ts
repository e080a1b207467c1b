import type { Entry, Json, PluginEntry } from '@bridle/core';
import type { Failure } from './after-edit.ts';
import type { Changed } from './changes.ts';

const DATA_VERSION = 1;

/** What the checks know of the open task. */
export interface ChecksState {
  /** The blob that says how the task found the workspace: undefined before its first step, null if it could not be read. */
  baseline?: string | null;
  /** The latest fingerprint of each file that has changed since. */
  changed: Changed;
  failure: Failure | null;
}

export const initial: ChecksState = { changed: [], failure: null };

/** `changed` holds only what is new, and is added to the state's. */
export function entry(update: Partial<ChecksState>): PluginEntry {
  return { type: 'plugin', data: { v: DATA_VERSION, checks: update } as unknown as Json };
}

export function reduce(state: ChecksState, next: Entry): ChecksState {
  if (next.type === 'task') return initial;
  // A summary may have dropped the note that told of the failure.
  if (next.type === 'compaction' && next.summary !== undefined) return { ...state, failure: null };
  const update = next.type === 'plugin' && (next.data as { checks?: Partial<ChecksState> } | null)?.checks;
  if (!update) return state;
  const changed = update.changed ? [...new Map([...state.changed, ...update.changed])] : state.changed;
  return { ...state, ...update, changed };
}

import type { Entry, Json, PluginEntry } from '@bridle/core';
import { NO_PROGRESS, type Progress, reduceProgress } from '../checkpoints/progress.ts';
import type { Failure } from './after-edit.ts';
import type { Changed } from './changes.ts';

const DATA_VERSION = 1;

/** What the checks know of the open task. It has either a checkpoint, in `progress`, or a `baseline`. */
export interface ChecksState {
  progress: Progress;
  /** The blob that says how the task found the workspace: undefined before its first step, null if it could not be read. */
  baseline?: string | null;
  /** For each scan since the baseline, the fingerprints of the files that it found changed. */
  changed: readonly Changed[];
  failure: Failure | null;
}

type Update = Partial<Pick<ChecksState, 'baseline' | 'failure'>> & { changed?: Changed };

export const initial: ChecksState = { progress: NO_PROGRESS, changed: [], failure: null };

/** `changed` holds only what is new, and is added to the state's. */
export function entry(update: Update): PluginEntry {
  return { type: 'plugin', data: { v: DATA_VERSION, checks: update } as unknown as Json };
}

export function reduce(before: ChecksState, next: Entry): ChecksState {
  const state = { ...(next.type === 'task' ? initial : before), progress: reduceProgress(before.progress, next) };
  // The note that told of the failure may have gone with a summary.
  if (next.type === 'compaction' && next.summary !== undefined) return { ...state, failure: null };
  const update = next.type === 'plugin' && (next.data as { checks?: Update } | null)?.checks;
  if (!update) return state;
  return { ...state, ...update, changed: update.changed ? [...state.changed, update.changed] : state.changed };
}

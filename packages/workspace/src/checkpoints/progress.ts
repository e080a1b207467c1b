import { isAbsolute, relative } from 'node:path/posix';
import type { Effect, Entry, Json, PluginEntry } from '@bridle/core';
import type { Checkpoint, Print } from './checkpoint.ts';
import type { Found } from './compare.ts';

/** File times come from a clock that lags by up to a tick. */
const CLOCK_TICK_MS = 12;

/** A new version of a file, or `null` for none. `foreign` marks one that the task cannot have made. */
export type Version = [path: string, print: Print | null, foreign?: true];

/** What the log says of the open task's checkpoint, and of the files that have changed since. */
export interface Progress {
  /** The checkpoint's id, and the blob with a copy of it for a process on another machine. */
  checkpoint?: { id: string; blob: string };
  /** What each scan found that the one before had not. */
  scans: readonly (readonly Version[])[];
  /** The files that calls have named as their only writes since the last scan. */
  named: readonly string[];
  /** When work that can write anywhere began, if no scan has followed it. */
  busySince?: number;
  /** When such work last ended or, if there has been none, when the task began. */
  idleSince: number;
  wasBusy?: boolean;
  /** A command was started in the background, so the task may write at any time. */
  background?: boolean;
  /** The task has a checklist, and the model has stopped, so checks are about to run. */
  checked?: boolean;
  finishing?: boolean;
  /** The end of a run found changes that the open step had made. */
  editedInStep?: boolean;
}

/** `settled` says that the scan came after everything that the run did. */
type Update = { checkpoint?: Progress['checkpoint']; scan?: Version[]; settled?: boolean; edited?: boolean };

export const NO_PROGRESS: Progress = { scans: [], named: [], idleSince: 0 };

export function progressData(progress: Update): Json {
  return { v: 1, progress } as unknown as Json;
}

export function progressEntry(progress: Update): PluginEntry {
  return { type: 'plugin', data: progressData(progress) };
}

export function reduceProgress(state: Progress, entry: Entry): Progress {
  switch (entry.type) {
    case 'task':
      return { ...NO_PROGRESS, idleSince: entry.at };
    case 'verdict':
      return { ...state, checked: true };
    case 'step': {
      const inputs = entry.content.flatMap((part) => (part.type === 'call' ? [Object(part.input)] : []));
      const background = state.background || inputs.some((input) => input.background);
      return { ...state, background, finishing: inputs.length === 0 };
    }
    case 'call-start': {
      const named = filesWritten(entry.effects);
      if (named) return { ...state, named: [...state.named, ...named] };
      return { ...state, busySince: state.busySince ?? entry.at, wasBusy: true };
    }
    case 'step-end':
      return checking({ ...scanned(state, entry.at), editedInStep: false }, entry.at);
    case 'run-start':
      return checking(state, entry.at);
    case 'plugin': {
      const {
        checkpoint = state.checkpoint,
        scan,
        settled,
        edited,
      } = (entry.data as { progress?: Update })?.progress ?? {};
      const scans = scan?.length ? [...state.scans, scan] : state.scans;
      const editedInStep = state.editedInStep || edited;
      return { ...(settled ? scanned(state, entry.at) : state), checkpoint, scans, editedInStep };
    }
    default:
      return state;
  }
}

/** Checks run once the model has stopped, and again in a run that takes the task up there. */
function checking(state: Progress, at: number): Progress {
  return state.checked && state.finishing ? { ...state, busySince: state.busySince ?? at, wasBusy: true } : state;
}

function scanned({ busySince, ...state }: Progress, at: number): Progress {
  return { ...state, named: [], idleSince: busySince === undefined ? state.idleSince : at };
}

/** Undefined if the call may write to files that it does not name. One with no effects may have a child that does. */
function filesWritten(effects: readonly Effect[] | undefined): string[] | undefined {
  if (!effects?.length || effects.some(({ kind }) => kind === 'exec')) return undefined;
  const resources = effects.filter(({ kind }) => kind === 'write').map(({ resource = '' }) => resource);
  return resources.every((resource) => isAbsolute(resource)) ? resources : undefined;
}

/** Whether the task has begun work that no scan has followed. */
export function isUnscanned({ busySince, named }: Progress): boolean {
  return busySince !== undefined || named.length > 0;
}

/** By path, the last version that a scan saw. */
export function latestOf({ scans }: Pick<Progress, 'scans'>): Map<string, Print | null> {
  const latest = new Map<string, Print | null>();
  for (const scan of scans) for (const [path, print] of scan) latest.set(path, print);
  return latest;
}

/**
 * What was found and is not yet in the log. A file that changed while the task ran nothing that could write it, as when
 * the user saves one while the model thinks, or after `aliveUntil`, is someone else's work.
 */
export function newVersions(
  progress: Progress,
  checkpoint: Checkpoint,
  found: ReadonlyMap<string, Found>,
  { root, aliveUntil }: { root: string; aliveUntil: number },
): Version[] {
  const { busySince, idleSince, wasBusy, background } = progress;
  const latest = latestOf(progress);
  const named = new Set(progress.named.map((path) => relative(root, path)));
  let written: Set<Print | null> | undefined;
  const isForeign = (path: string, { print, changedAt }: Found): boolean => {
    if (changedAt !== undefined && changedAt > aliveUntil) return true;
    if (background || named.has(path)) return false;
    if (!wasBusy || changedAt === undefined) return busySince === undefined;
    // A file system that counts whole seconds cannot tell.
    if (changedAt % 1_000 === 0 || changedAt <= idleSince) return false;
    if (busySince === undefined) return true;
    // A file keeps its time when its folder is moved.
    written ??= new Set(latest.values());
    return changedAt < busySince - CLOCK_TICK_MS && !written.has(print ?? null);
  };
  return [...found].flatMap(([path, file]): Version[] => {
    const print = file.print ?? null;
    if (print === (latest.has(path) ? latest.get(path) : (checkpoint.files.get(path) ?? null))) return [];
    return [isForeign(path, file) ? [path, print, true] : [path, print]];
  });
}

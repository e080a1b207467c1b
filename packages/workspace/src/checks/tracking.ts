import type { Call, FileChange, PluginContext, PluginEntry } from '@bridle/core';
import { latestOf, type Progress, progressEntry } from '../checkpoints/progress.ts';
import type { Depth, Recorder } from '../checkpoints/recorder.ts';
import type { Environment } from '../environment.ts';
import type { Site } from '../site.ts';
import { applyChanged, type Changed, changesOf, findChanged, loadBaseline, namedFiles } from './changes.ts';
import type { Fingerprinter } from './fingerprints.ts';
import { type ChecksState, entry } from './state.ts';

type Context = PluginContext<ChecksState>;

/** The scans of one hook, with a checkpoint or without. */
export interface Tracking {
  /** Whether a file has changed since the scan before. */
  scan(depth: Depth): Promise<boolean>;
  /** What the scans found. */
  entries(): PluginEntry[];
}

export async function trackCheckpoint(ctx: Context, site: Site, recorder: Recorder): Promise<Tracking> {
  const logged = ctx.state.progress;
  const { files } = await recorder.checkpointOf(ctx, logged);
  let progress: Progress = logged;
  return {
    async scan(depth): Promise<boolean> {
      const exact = depth === 'named' && progress.busySince !== undefined ? 'all' : depth;
      const versions = await recorder.scan(ctx, site, progress, exact);
      // Only the hook's own commands run between two of its scans, so whatever the next one finds is the task's.
      progress = { ...progress, scans: [...progress.scans, versions], background: true };
      return versions.length > 0;
    },
    entries(): PluginEntry[] {
      const scan = progress.scans.slice(logged.scans.length).flat();
      return scan.length > 0 ? [progressEntry({ scan }), ...ifNew(ctx, changesOf(files, latestOf(progress)))] : [];
    },
  };
}

export async function trackBaseline(
  ctx: Context,
  environment: Environment,
  files: Fingerprinter,
  { blob, writers }: { blob: string; writers: readonly Call[] },
): Promise<Tracking> {
  const baseline = await loadBaseline(ctx, blob);
  const logged = ctx.state.changed.flat();
  const current = applyChanged(new Map(baseline), logged);
  let changed: Changed = [];
  return {
    async scan(depth): Promise<boolean> {
      const paths = depth === 'named' ? namedFiles(writers, environment.root, current) : undefined;
      const found = await findChanged(ctx, environment, files, current, paths);
      applyChanged(current, found);
      changed = [...changed, ...found];
      return found.length > 0;
    },
    entries(): PluginEntry[] {
      if (changed.length === 0) return [];
      return [entry({ changed }), ...ifNew(ctx, changesOf(baseline, new Map([...logged, ...changed])))];
    },
  };
}

function ifNew(ctx: Context, changes: FileChange[]): PluginEntry[] {
  return JSON.stringify(changes) === JSON.stringify(ctx.task.changes) ? [] : [{ type: 'changes', changes }];
}

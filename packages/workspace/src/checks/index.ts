import type { Call, HookResult, Plugin, PluginContext, PluginEntry, Tool, ToolSet } from '@bridle/core';
import { boundDiff } from '../checkpoints/bound-diff.ts';
import { checkpointFolder } from '../checkpoints/folder.ts';
import { History } from '../checkpoints/history.ts';
import { isUnscanned, progressData, progressEntry } from '../checkpoints/progress.ts';
import { type Depth, Recorder } from '../checkpoints/recorder.ts';
import type { Environment } from '../environment.ts';
import { hostEnvironment } from '../host-environment.ts';
import type { WorkspaceOptions } from '../options.ts';
import type { Sites } from '../site.ts';
import { runAfterEdit } from './after-edit.ts';
import { mayWrite, saveBaseline } from './changes.ts';
import { type Command, commandChecks } from './command.ts';
import { Fingerprinter } from './fingerprints.ts';
import { InFlight } from './in-flight.ts';
import { settle } from './rigging/aside.ts';
import { type ChecksState, entry, initial, reduce } from './state.ts';
import { type Tracking, trackBaseline, trackCheckpoint } from './tracking.ts';

export type { CheckpointOptions } from '../checkpoints/history.ts';
export type { CommandOptions } from './command.ts';
export type { ChecksState } from './state.ts';

type Context = PluginContext<ChecksState>;

/** The parts of the workspace plugin that track changed files, run `afterEdit` and make checks of commands. */
export interface Checks {
  state: NonNullable<Plugin<ChecksState>['state']>;
  hooks: Required<Pick<Plugin<ChecksState>, 'beforeStep' | 'afterStep' | 'afterRun' | 'taskDiff'>>;
  /** To be given the workspace's tools, so that the end of a run can wait for them. */
  watch(tools: ToolSet): ToolSet;
  /** To be called before any call runs. */
  beforeTool(ctx: Context): Promise<void>;
  command: Command;
  history: History;
  close(): Promise<void>;
}

export function checks(sites: Pick<Sites, 'of'>, options: WorkspaceOptions): Checks {
  const { afterEdit = [] } = options;
  const folder = checkpointFolder(options);
  const recorder = new Recorder(folder);
  const files = new Fingerprinter();
  const inFlight = new InFlight();

  async function environmentOf(ctx: PluginContext): Promise<Environment> {
    return hostEnvironment(await sites.of(ctx), ctx.autonomy === 'plan');
  }

  /** A workspace that cannot be read is no reason to stop a task that has no check on it. */
  function untracked(ctx: Context, error: unknown): undefined {
    ctx.abortSignal.throwIfAborted();
    ctx.emit({ type: 'warning', message: `Changed files could not be tracked: ${(error as Error).message}` });
  }

  async function trackingOf(ctx: Context, writers: readonly Call[]): Promise<Tracking | undefined> {
    const { progress, baseline: blob } = ctx.state;
    if (progress.checkpoint) return trackCheckpoint(ctx, await sites.of(ctx), recorder);
    return blob ? trackBaseline(ctx, await environmentOf(ctx), files, { blob, writers }) : undefined;
  }

  async function beforeTool(ctx: Context): Promise<void> {
    const { checkpoint } = ctx.state.progress;
    if (checkpoint) recorder.keepAlive(ctx, await sites.of(ctx), checkpoint);
  }

  /** Makes a tool that writes one file first log what the user has saved there, so that a restore does not lose it. */
  function notingEdits(tool: Tool): Tool {
    return {
      ...tool,
      async execute(input, ctx) {
        const { effects = [] } = ctx.task.calls.findLast(({ id }) => id === ctx.toolCallId) ?? {};
        const paths = effects.flatMap(({ resource }) => resource ?? []);
        const { progress } = ctx.state as ChecksState;
        const scan = await recorder.foreignBefore(ctx, await sites.of(ctx), progress, paths).catch(() => []);
        if (scan.length > 0) ctx.record(progressData({ scan }));
        return tool.execute?.(input, ctx);
      },
    };
  }

  function watch(tools: ToolSet): ToolSet {
    const writers = ['edit_file', 'write_file'].filter((name) => tools[name]);
    const noting = writers.map((name) => [name, notingEdits(tools[name] as Tool)]);
    return inFlight.watch({ ...tools, ...Object.fromEntries(noting) });
  }

  async function beforeStep(ctx: Context): Promise<HookResult | undefined> {
    if (ctx.state.progress.checkpoint || ctx.state.baseline !== undefined) return void (await beforeTool(ctx));
    const site = await sites.of(ctx);
    await settle(site).catch((error) => untracked(ctx, error));
    const checkpoint = await recorder.begin(ctx, site);
    if (checkpoint) return { entries: [checkpoint, { type: 'changes', changes: [] }] };
    const baseline = await saveBaseline(ctx, await environmentOf(ctx), files).catch((error) => untracked(ctx, error));
    return {
      entries: baseline ? [entry({ baseline }), { type: 'changes', changes: [] }] : [entry({ baseline: null })],
    };
  }

  async function afterStep({ calls }: { calls: readonly Call[] }, ctx: Context): Promise<HookResult | undefined> {
    const { progress, failure: told } = ctx.state;
    const writers = calls.filter(mayWrite);
    // The last step scans again, for what a background command wrote.
    const last = calls.length === 0 && ctx.task.calls.some(mayWrite);
    if (writers.length === 0 && !last && !(progress.checkpoint && isUnscanned(progress))) return undefined;
    const tracking = await trackingOf(ctx, writers);
    /** Whether anything changed, which has to be assumed where it cannot be known. */
    const scan = async (depth: Depth): Promise<boolean> =>
      (await tracking?.scan(depth).catch((error) => untracked(ctx, error))) ?? true;

    const entries: PluginEntry[] = [];
    const edited = (await scan(last ? 'thorough' : 'named')) || progress.editedInStep;
    if (edited && writers.length > 0 && afterEdit.length > 0) {
      await beforeTool(ctx);
      const { failure, note } = await runAfterEdit(ctx, await environmentOf(ctx), afterEdit, told);
      if (JSON.stringify(failure) !== JSON.stringify(told)) entries.push(entry({ failure }));
      if (note) entries.push({ type: 'note', text: note });
      // What a formatter wrote is not the next step's edit.
      await scan('all');
    }
    return { entries: [...entries, ...(tracking?.entries() ?? [])] };
  }

  /** Finds what the checks wrote, and what a step wrote before the run was cut short. */
  async function afterRun({ status }: { status: string }, ctx: Context): Promise<HookResult | undefined> {
    const { progress } = ctx.state;
    const finished = status === 'completed' || status === 'unverified';
    try {
      if (await inFlight.ended(ctx)) await beforeTool(ctx);
      // The last step has looked for changes of permissions, unless the run stopped before it.
      const due = finished ? progress.checkpoint && isUnscanned(progress) : isUnscanned(progress) || progress.wasBusy;
      const tracking = due && (await trackingOf(ctx, []));
      if (!tracking) return undefined;
      await settle(await sites.of(ctx));
      await tracking.scan(finished || status === 'waiting' ? 'all' : 'thorough');
      const entries = tracking.entries();
      const settled = isUnscanned(progress) || entries.length > 0;
      return { entries: settled ? [...entries, progressEntry({ settled, edited: entries.length > 0 })] : [] };
    } finally {
      recorder.endRun(ctx);
    }
  }

  async function taskDiff(ctx: Context): Promise<string | undefined> {
    const diff = await recorder.diff(ctx, await sites.of(ctx), ctx.state.progress);
    return diff && boundDiff(diff);
  }

  return {
    state: { initial, reduce },
    hooks: { beforeStep, afterStep, afterRun, taskDiff },
    watch,
    beforeTool,
    command: commandChecks(sites, files, recorder),
    history: new History(sites, folder, settle),
    close: () => recorder.close(),
  };
}

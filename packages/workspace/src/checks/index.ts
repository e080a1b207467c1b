import {
  BridleError,
  type Call,
  type HookResult,
  type Plugin,
  type PluginContext,
  type PluginEntry,
} from '@bridle/core';
import type { Environment } from '../environment.ts';
import { runAfterEdit } from './after-edit.ts';
import {
  applyChanged,
  type Changed,
  changesOf,
  findChanged,
  loadBaseline,
  mayWrite,
  namedFiles,
  saveBaseline,
} from './changes.ts';
import { type Command, commandChecks } from './command.ts';
import { Fingerprinter } from './fingerprints.ts';
import { type ChecksState, entry, initial, reduce } from './state.ts';

export type { Command, CommandOptions } from './command.ts';
export type { ChecksState } from './state.ts';

type Context = PluginContext<ChecksState>;

/** The parts of the workspace plugin that track changed files, run `afterEdit` and make checks of commands. */
export interface Checks extends Required<Pick<Plugin<ChecksState>, 'state' | 'beforeStep' | 'afterStep'>> {
  command: Command;
}

export function checks(
  environmentOf: (ctx: PluginContext) => Promise<Environment>,
  { afterEdit = [] }: { afterEdit?: readonly string[] },
): Checks {
  if (!Array.isArray(afterEdit) || afterEdit.some((command) => typeof command !== 'string' || !command.trim())) {
    throw new BridleError(
      'invalid-option',
      'workspace() needs afterEdit to be a list of commands, such as ["npm test"].',
    );
  }
  const files = new Fingerprinter();

  /** A workspace that cannot be read is no reason to stop a task that has no check on it. */
  function untracked(ctx: Context, error: unknown): undefined {
    ctx.abortSignal.throwIfAborted();
    ctx.emit({ type: 'warning', message: `Changed files could not be tracked: ${(error as Error).message}` });
  }

  async function beforeStep(ctx: Context): Promise<HookResult | undefined> {
    if (ctx.state.baseline !== undefined) return undefined;
    const environment = await environmentOf(ctx);
    const baseline = await saveBaseline(ctx, environment, files).catch((error) => untracked(ctx, error));
    return {
      entries: baseline ? [entry({ baseline }), { type: 'changes', changes: [] }] : [entry({ baseline: null })],
    };
  }

  async function afterStep({ calls }: { calls: readonly Call[] }, ctx: Context): Promise<HookResult | undefined> {
    const writers = calls.filter(mayWrite);
    // The last step looks again, for what a background command wrote.
    const last = calls.length === 0 && ctx.task.calls.some(mayWrite);
    if (writers.length === 0 && !last) return undefined;
    const environment = await environmentOf(ctx);
    const { state } = ctx;
    const baseline = state.baseline ? await loadBaseline(ctx, state.baseline) : undefined;
    const current = baseline && applyChanged(new Map(baseline), state.changed);
    const changed: Changed = [];
    /** Whether anything changed, which has to be assumed where it cannot be known. */
    const look = async (paths?: string[]): Promise<boolean> => {
      const found =
        current && (await findChanged(ctx, environment, files, current, paths).catch((error) => untracked(ctx, error)));
      if (!current || !found) return true;
      applyChanged(current, found);
      for (const change of found) changed.push(change);
      return found.length > 0;
    };

    const entries: PluginEntry[] = [];
    const edited = await look(current && namedFiles(writers, environment.root, current));
    if (edited && !last && afterEdit.length > 0) {
      const { failure, note } = await runAfterEdit(ctx, environment, afterEdit, state.failure);
      if (JSON.stringify(failure) !== JSON.stringify(state.failure)) entries.push(entry({ failure }));
      if (note) entries.push({ type: 'note', text: note });
      // What a formatter wrote is not the next step's edit.
      await look();
    }
    if (baseline && changed.length > 0) {
      const changes = changesOf(baseline, [...state.changed, ...changed]);
      entries.push(entry({ changed }));
      if (JSON.stringify(changes) !== JSON.stringify(ctx.task.changes)) entries.push({ type: 'changes', changes });
    }
    return { entries };
  }

  return { state: { initial, reduce }, beforeStep, afterStep, command: commandChecks(environmentOf, files) };
}

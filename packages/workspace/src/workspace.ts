import type { FileChange, Plugin, Thread } from '@bridle/core';
import { type CheckpointOptions, type ChecksState, type Command, checks } from './checks/index.ts';
import { readTool } from './files/read.ts';
import { searchTools } from './files/search.ts';
import { nothingSeen, reduceSeen, type Seen } from './files/seen.ts';
import { writeTools } from './files/write.ts';
import { gateCommand, gateFile } from './gate.ts';
import { describeSite } from './instructions.ts';
import { checkOptions, type WorkspaceOptions } from './options.ts';
import { type Orientation, orient, reduceOrientation } from './orientation/orientation.ts';
import { compileRules } from './rules/rules.ts';
import { readScript } from './rules/script.ts';
import { Jobs } from './shell/jobs.ts';
import { shellTools } from './shell/tools.ts';
import { Sites } from './site.ts';

/** The workspace plugin. */
export interface Workspace extends Plugin {
  /** Makes a checklist check that runs a command in the workspace, and passes when it exits with 0. */
  command: Command;
  /**
   * Returns a unified diff from how a task found the root to how it is now, or `''` if nothing differs.
   *
   * @example
   * ```ts
   * import type { Thread } from '@bridle/core';
   * import { workspace } from '@bridle/workspace';
   *
   * declare const thread: Thread;
   *
   * const ws = workspace({ root: './project' });
   * console.log(await ws.diff(thread));
   * ```
   */
  diff(thread: Thread, options?: CheckpointOptions): Promise<string>;
  /**
   * Puts back the files that a task and the thread's later tasks changed, and returns what it did to each: a file that
   * the task added is `deleted`. If someone else has since edited one of them, it changes nothing and rejects with
   * `invalid-input`, naming the file. The model is not told.
   *
   * @example
   * ```ts
   * import type { Thread } from '@bridle/core';
   * import { workspace } from '@bridle/workspace';
   *
   * declare const thread: Thread;
   *
   * const ws = workspace({ root: './project' });
   * const result = await thread.run('Fix the rounding bug.');
   * if (result.status !== 'completed') await ws.restore(thread);
   * ```
   */
  restore(thread: Thread, options?: CheckpointOptions): Promise<FileChange[]>;
  /** Stops every background command and removes the temporary folders. Both also happen when the host ends. */
  close(): Promise<void>;
}

type State = ChecksState & { seen: Seen; orientation: Orientation };

/** File and shell tools inside a boundary: a plugin for `createAgent`. */
export function workspace(options: WorkspaceOptions = {}): Workspace {
  checkOptions(options);
  const rule = compileRules(options.rules);
  const sites = new Sites(options);
  const jobs = new Jobs();
  const { state, hooks, command, history, ...tracker } = checks(sites, options);

  const plugin: Plugin<State> = {
    ...hooks,
    name: 'workspace',
    state: {
      initial: { ...state.initial, seen: nothingSeen, orientation: null },
      reduce: (before, entry) => ({
        ...state.reduce(before, entry),
        seen: reduceSeen(before.seen, entry),
        orientation: reduceOrientation(before.orientation, entry),
      }),
    },
    instructions: async (ctx) => ({ workspace: describeSite(await sites.of(ctx), options.allowedHosts) }),
    pinned: ({ state }) => state.orientation ?? undefined,
    async beforeStep(ctx) {
      const told = ctx.state.orientation ? [] : await orient(await sites.of(ctx), ctx);
      const result = await hooks.beforeStep(ctx);
      return { ...result, entries: [...told, ...(result?.entries ?? [])] };
    },
    async tools(ctx) {
      const site = await sites.reopen(ctx);
      return { ...readTool(site), ...writeTools(site, options), ...searchTools(site), ...shellTools(site, jobs) };
    },
    async beforeTool({ toolName, input, effects }, ctx) {
      await tracker.beforeTool(ctx);
      const { command, path } = (input ?? {}) as { command?: unknown; path?: unknown };
      const site = await sites.of(ctx);
      if (toolName === 'shell' && typeof command === 'string') {
        const script = readScript(command);
        return gateCommand(site, script, rule(script));
      }
      const real = effects?.[0]?.resource;
      return typeof path === 'string' && real ? gateFile(site, toolName, path, real) : undefined;
    },
  };
  return {
    ...(plugin as Plugin),
    command,
    diff: (thread, options) => history.diff(thread, options),
    restore: (thread, options) => history.restore(thread, options),
    async close(): Promise<void> {
      await jobs.close();
      await sites.close();
      await tracker.close();
    },
  };
}

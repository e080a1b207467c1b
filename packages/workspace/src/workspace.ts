import type { Plugin, PluginContext } from '@bridle/core';
import { type ChecksState, type Command, checks } from './checks/index.ts';
import { readTool } from './files/read.ts';
import { searchTools } from './files/search.ts';
import { nothingSeen, reduceSeen, type Seen } from './files/seen.ts';
import { writeTools } from './files/write.ts';
import { gateCommand, gateFile } from './gate.ts';
import { hostEnvironment } from './host-environment.ts';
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
  const { state, command, ...hooks } = checks(
    async (ctx: PluginContext) => hostEnvironment(await sites.of(ctx), ctx.autonomy === 'plan'),
    options,
  );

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
    async close(): Promise<void> {
      await jobs.close();
      await sites.close();
    },
  };
}

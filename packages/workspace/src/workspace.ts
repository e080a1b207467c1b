import type { Check, FileChange, Plugin, Thread } from '@bridle/core';
import { type CheckpointOptions, type ChecksState, type CommandOptions, checks } from './checks/index.ts';
import { readTool } from './files/read.ts';
import { searchTools } from './files/search.ts';
import { nothingSeen, reduceSeen, type Seen } from './files/seen.ts';
import { writeTools } from './files/write.ts';
import { gateCommand, gateFile } from './gate.ts';
import { describeSite } from './instructions.ts';
import { checkOptions, type WorkspaceOptions } from './options.ts';
import { type Orientation, orient, reduceOrientation } from './orientation/orientation.ts';
import { compileRules } from './rules/rules.ts';
import type { ExposedPort } from './sandbox/network/expose.ts';
import { reduceHosts } from './shell/granted.ts';
import { Jobs } from './shell/jobs.ts';
import { shellTools } from './shell/tools.ts';
import { Sites } from './site.ts';
import { notStuck, reduceStuck, type Stuck } from './stuck.ts';
import { Threads } from './threads.ts';
import { describeTouched, reduceTouched, type Touched } from './touched.ts';

/** The workspace plugin. */
export interface Workspace extends Plugin {
  /** Makes a checklist check that runs a command in the workspace, and passes when it exits with 0. */
  command: (command: string, options?: CommandOptions) => Check;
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
  /**
   * Lets your code, or the user's browser, reach a server that one of the thread's commands runs on `port`. It listens
   * on the host's loopback, for any program there, until you close it or release the thread.
   *
   * @example
   * ```ts
   * import type { Thread } from '@bridle/core';
   * import { workspace } from '@bridle/workspace';
   *
   * declare const thread: Thread;
   *
   * const ws = workspace({ root: './project' });
   * await thread.run('Start the dev server on port 5173, in the background.');
   * const preview = await ws.expose(thread, 5173);
   * console.log(`Open ${preview.url}`);
   * ```
   */
  expose(thread: Thread, port: number): Promise<ExposedPort>;
  /**
   * Ends the commands of a thread and its sub-agents, closes its exposed ports and removes its temporary files. The
   * thread can run again afterwards. It also works on a thread that has been deleted.
   *
   * @example
   * ```ts
   * import type { Thread } from '@bridle/core';
   * import { workspace } from '@bridle/workspace';
   *
   * declare const thread: Thread;
   *
   * const ws = workspace({ root: './project' });
   * await thread.run('Fix the failing build.');
   * await ws.release(thread);
   * ```
   */
  release(thread: Thread): Promise<void>;
  /** Releases every thread. That also happens when the host ends. */
  close(): Promise<void>;
}

type State = ChecksState & {
  seen: Seen;
  orientation: Orientation;
  hosts: readonly string[];
  touched: Touched;
  stuck: Stuck;
};

/**
 * File and shell tools inside a boundary: a plugin for `createAgent`.
 *
 * @example
 * ```ts
 * import { createAgent } from '@bridle/core';
 * import { workspace } from '@bridle/workspace';
 *
 * const ws = workspace({ root: './project' });
 * const agent = createAgent({ model: 'anthropic/claude-sonnet-5.5', plugins: [ws], autonomy: 'act' });
 * await agent.run('Make the tests pass.');
 * await ws.close();
 * ```
 */
export function workspace(options: WorkspaceOptions = {}): Workspace {
  checkOptions(options);
  const rules = compileRules(options.rules);
  const sites = new Sites(options);
  const jobs = new Jobs();
  const threads = new Threads(sites, jobs);
  const { state, hooks, command, history, ...tracker } = checks(sites, options);

  const plugin: Plugin<State> = {
    ...hooks,
    name: 'workspace',
    state: {
      initial: { ...state.initial, seen: nothingSeen, orientation: null, hosts: [], touched: [], stuck: notStuck },
      reduce: (before, entry) => ({
        ...state.reduce(before, entry),
        seen: reduceSeen(before.seen, entry),
        orientation: reduceOrientation(before.orientation, entry),
        hosts: reduceHosts(before.hosts, entry),
        touched: reduceTouched(before.touched, entry),
        stuck: reduceStuck(before.stuck, entry, before.failure?.command),
      }),
    },
    instructions: async (ctx) => ({ workspace: describeSite(await sites.of(ctx), options.allowedHosts) }),
    async pinned(ctx) {
      const running = jobs.running({ site: await sites.of(ctx), threadId: ctx.threadId });
      const background = running.length > 0 && ['Background commands that are still running:', ...running].join('\n');
      return (
        [ctx.state.orientation, describeTouched(ctx.state.touched), background].filter(Boolean).join('\n\n') ||
        undefined
      );
    },
    async beforeStep(ctx) {
      const site = await sites.of(ctx);
      const told = ctx.state.orientation ? [] : await orient(site, ctx);
      const news = [...(site.confinement?.takeNotes() ?? []), ...jobs.takeFailures({ site, threadId: ctx.threadId })];
      if (ctx.state.stuck.nudge) news.push(ctx.state.stuck.nudge);
      const notes = news.map((text) => ({ type: 'note' as const, text }));
      const result = await hooks.beforeStep(ctx);
      return { ...result, entries: [...told, ...notes, ...(result?.entries ?? [])] };
    },
    async tools(ctx) {
      const site = await sites.reopen(ctx);
      return tracker.watch({
        ...readTool(site),
        ...writeTools(site, options),
        ...searchTools(site),
        ...shellTools(site, jobs, rules),
      });
    },
    async beforeTool({ toolName, input, effects }, ctx) {
      await tracker.beforeTool(ctx);
      const { command, cwd, path } = (input ?? {}) as { command?: unknown; cwd?: unknown; path?: unknown };
      const site = await sites.of(ctx);
      if (toolName === 'shell' && typeof command === 'string') {
        return gateCommand(site, rules, { command, cwd }, effects, ctx);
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
    expose: (thread, port) => threads.expose(thread, port),
    release: (thread) => threads.release(thread),
    async close(): Promise<void> {
      await threads.close();
      await tracker.close();
    },
  };
}

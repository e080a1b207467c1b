import { autonomyOf } from '../children/family.ts';
import type { Plugin, PluginContext } from '../contracts/plugin.ts';
import { newAllowance } from '../log/fold-tasks.ts';
import { nameOf } from '../model/resolve.ts';
import { generate } from './generate.ts';
import type { ThreadRun } from './thread-run.ts';

/** A plugin's view of a run. With no plugin, it is the view of the agent's own tools and of compaction. */
export function newContext(run: ThreadRun, plugin: Plugin | undefined): PluginContext {
  const { threadId, path, reporter } = run;
  return {
    threadId,
    rootThreadId: run.root.threadId,
    path,
    metadata: run.metadata,
    context: run.tree.setup.options.context,
    abortSignal: run.halt.signal,
    models: run.models.list.map(nameOf),
    blobs: run.blobs,
    emit: ({ message }) => reporter.emit({ type: 'warning', message }),
    generate: (request) => generate(run, request),
    trace: (name, work) => reporter.trace({ kind: 'custom', name }, async () => work()),
    diff: () => run.hooks.diff(),
    get budget() {
      const spent = run.state.task?.spent ?? newAllowance();
      const { limits } = run.config;
      return {
        steps: { used: spent.steps, limit: limits.steps },
        tokens: { used: spent.tokens, limit: limits.tokens },
        cost: { used: spent.cost, limit: limits.cost },
        durationMs: { used: spent.ms, limit: limits.durationMs },
      };
    },
    get task() {
      return run.task;
    },
    get state() {
      return plugin && run.state.plugins.get(plugin.name);
    },
    get autonomy() {
      return autonomyOf(run);
    },
  };
}

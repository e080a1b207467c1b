import type { Session } from '../loop/session.ts';
import { generate } from '../model/generate.ts';
import { nameOf } from '../model/resolve.ts';
import type { AnyPlugin, PluginContext } from './plugin.ts';
import { traced } from './trace.ts';

/** A plugin's view of a run. With no plugin, it is the view of the agent's own tools and of compaction. */
export function contextFor(session: Session, plugin: AnyPlugin | undefined): PluginContext {
  const context = session.contexts.get(plugin) ?? newContext(session, plugin);
  session.contexts.set(plugin, context);
  return context;
}

function newContext(session: Session, plugin: AnyPlugin | undefined): PluginContext {
  const { threadId, path } = session;
  return {
    threadId,
    rootThreadId: session.root.threadId,
    path,
    metadata: session.metadata,
    context: session.tree.options.context,
    abortSignal: session.signal,
    models: session.models.list.map(nameOf),
    blobs: session.blobs,
    emit: ({ message }) => session.emit({ type: 'warning', message }),
    generate: (request) => generate(session, request),
    trace: (name, work) => traced(session, { kind: 'custom', name, threadId, path }, async () => work()),
    get task() {
      return session.task;
    },
    get state() {
      return plugin && session.state.plugins.get(plugin.name);
    },
    get autonomy() {
      return session.autonomy;
    },
  };
}

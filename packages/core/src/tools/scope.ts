import { toMessages } from '../context/messages.ts';
import type { Session } from '../loop/session.ts';
import type { Lock } from '../loop/tree.ts';
import { contextFor } from '../plugins/context.ts';
import { entriesOf } from '../plugins/hooks.ts';
import type { EntryBody } from '../thread/entry.ts';
import type { CallState } from '../thread/state.ts';
import type { Registered } from './registry.ts';
import { spawn } from './spawn.ts';
import type { ToolContext } from './tool.ts';

/** What one execution of a call gathers. */
export interface Scope {
  ctx: ToolContext;
  recorded: EntryBody[];
  /** Set only while `execute` runs. */
  lock?: Lock;
  spawns: Promise<unknown>[];
  /** Stops waiting for `execute`. */
  leave?(): void;
  parked?: boolean;
}

export function newScope(session: Session, call: CallState, { plugin }: Registered, context: unknown): Scope {
  const { id: callId, toolName } = call;
  const { threadId, path, metadata, abortSignal, models, blobs, emit, generate, trace, task } = contextFor(
    session,
    plugin,
  );
  const history = session.state.items.length - 1;
  const ctx: ToolContext = {
    threadId,
    rootThreadId: session.root.threadId,
    path,
    metadata,
    abortSignal,
    models,
    blobs,
    emit,
    generate,
    trace,
    task,
    context,
    toolCallId: callId,
    progress(data): void {
      if (!call.result && !session.halted) session.emit({ type: 'tool-progress', callId, toolName, data });
    },
    record(data): void {
      if (!plugin) throw new Error("Only a plugin's tool can record an entry.");
      scope.recorded.push(...entriesOf(plugin, [{ type: 'plugin', data }]));
    },
    spawn: (agent, input, options) =>
      // Once the call is parked these promises never settle, so that no `catch` in the tool mistakes a wait for a failure.
      new Promise((resolve, reject) => {
        if (scope.parked) return;
        const ended = spawn(session, call, scope, { agent, input, ...options }).then(
          (result) => {
            scope.parked ||= result.status === 'waiting';
            if (scope.parked) scope.leave?.();
            else resolve(result as never);
          },
          (error) => scope.parked || reject(error),
        );
        scope.spawns.push(ended);
      }),
    get state() {
      return plugin && session.state.plugins.get(plugin.name);
    },
    get autonomy() {
      return session.autonomy;
    },
    get messages() {
      const { items } = session.state;
      const step = items.findLastIndex((item, index) => index <= history && item.kind === 'step');
      return toMessages(items.slice(0, step), session.projection?.files ?? new Map());
    },
  };
  const scope: Scope = { ctx, recorded: [], spawns: [] };
  return scope;
}

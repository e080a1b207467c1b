import type { Agent } from '../agent.ts';
import { configOf } from '../config.ts';
import type { Input } from '../context/content.ts';
import { isFatal } from '../errors.ts';
import type { Json } from '../json.ts';
import { drive } from '../loop/drive.ts';
import type { RunResult } from '../loop/result.ts';
import { Session } from '../loop/session.ts';
import { reportUsage } from '../loop/usage-report.ts';
import { resolveModel } from '../model/resolve.ts';
import type { ChildReport, Pending } from '../thread/entry.ts';
import { inputEntry } from '../thread/input.ts';
import type { CallState } from '../thread/state.ts';
import { pendingsBelow } from './ask.ts';
import type { Scope } from './scope.ts';

interface Request {
  agent: Agent;
  input: Input;
  name?: string;
  data?: Json;
}

/** Runs a child thread for a call. Its id comes from the call's, so a call that starts again finds the same child. */
export async function spawn(session: Session, call: CallState, scope: Scope, request: Request): Promise<RunResult> {
  const { tree, store, metadata, lineage } = session;
  const { lock } = scope;
  if (!lock) throw new Error('spawn works only while execute runs.');
  const shallow = lineage.find(({ config }, level) => lineage.length - level > config.limits.depth);
  if (shallow)
    throw new Error(`Children nest at most ${shallow.config.limits.depth} deep (limits.depth). Do this work yourself.`);
  const threadId = `${call.id}-${scope.spawns.length + 1}`;
  const config = configOf(request.agent.options);

  lock.spawning++;
  tree.ring();
  try {
    const models = await Promise.all([config.model, ...(config.fallbackModels ?? [])].map(resolveModel));
    const create = (): Promise<unknown> => store.create({ id: threadId, metadata, parentId: session.threadId });
    const input = await inputEntry({ store, threadId, create }, 'now', request.input, request.data);
    await create();
    session.checkpoint();
    const parent = { session, callId: call.id, name: request.name ?? call.toolName };
    const child = new Session({ threadId, metadata, config, tree, models, parent });
    const running = drive(child, { input });
    session.children.set(
      child,
      running.catch(() => {}),
    );
    return await running.finally(() => reportUsage(child));
  } catch (error) {
    if (isFatal(error)) session.halt({ status: 'failed', error });
    throw error;
  } finally {
    while (lock.spawning === 1 && !session.halted && tree.isLocked(lock.effects)) await tree.changed();
    lock.spawning--;
  }
}

export function forgetChildren(session: Session, callId: string): void {
  for (const child of session.childrenOf(callId)) session.children.delete(child);
}

/** What a call's children wait for, which is nothing after a pause. */
export function waitingChildren(session: Session, callId: string): Pending[] {
  const waiting = session.childrenOf(callId).filter((child) => child.state.status === 'waiting');
  return waiting.flatMap(pendingsBelow);
}

export function reportsOf(session: Session, callId: string): { children?: ChildReport[] } {
  const children = session.childrenOf(callId).map(({ threadId, path, state }): ChildReport => {
    const effects = [...state.calls.values()].flatMap((call) => [
      ...(call.effects ?? []),
      ...(call.result?.children ?? []).flatMap((child) => child.effects),
    ]);
    const distinct = new Map(effects.map((effect) => [`${effect.kind} ${effect.resource}`, effect]));
    return {
      threadId,
      name: path.at(-1) as string,
      status: state.end?.status ?? 'failed',
      effects: [...distinct.values()],
    };
  });
  return children.length > 0 ? { children } : {};
}

import type { ChildReport, EntryBody } from '../contracts/entry.ts';
import type { State } from '../log/state.ts';
import { childrenOf, type Member } from './family.ts';

/** The entry that brings a parent up to date with a child. It holds totals, so a repeat after a crash counts nothing twice. */
export function usageEntries({ parent, state, threadId }: Member): EntryBody[] {
  const known = parent?.run.state.children.get(threadId);
  if (state.allSteps === (known?.steps ?? 0) && state.usage.totalTokens === (known?.usage.totalTokens ?? 0)) return [];
  return [{ type: 'usage', usage: state.usage, child: { threadId, steps: state.allSteps } }];
}

/** How a call's children stand, for its result. */
export function reportsOf(parent: Member, callId: string): { children?: ChildReport[] } {
  const children = childrenOf(parent, callId).map((child) =>
    reportOf(child.threadId, child.parent?.name ?? '', child.state),
  );
  return children.length > 0 ? { children } : {};
}

export function reportOf(threadId: string, name: string, state: State): ChildReport {
  const effects = [...state.calls.values()].flatMap((call) => [
    ...(call.effects ?? []),
    ...(call.result?.children ?? []).flatMap((child) => child.effects),
  ]);
  const distinct = new Map(effects.map((effect) => [`${effect.kind} ${effect.resource}`, effect]));
  return { threadId, name, status: state.end?.status ?? 'failed', effects: [...distinct.values()] };
}

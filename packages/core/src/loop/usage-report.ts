import type { EntryBody } from '../thread/entry.ts';
import type { Session } from './session.ts';

/** The entry that brings a parent up to date with a child. It holds totals, so a repeat after a crash counts nothing twice. */
export function usageEntries({ parent, state, threadId }: Session): EntryBody[] {
  const known = parent?.session.state.children.get(threadId);
  if (state.allSteps === (known?.steps ?? 0) && state.usage.totalTokens === (known?.usage.totalTokens ?? 0)) return [];
  return [{ type: 'usage', usage: state.usage, child: { threadId, steps: state.allSteps } }];
}

/** Charges what a child has spent to every ancestor. */
export async function reportUsage(session: Session): Promise<void> {
  for (const child of session.lineage.toReversed()) await child.parent?.session.commit(() => usageEntries(child));
}

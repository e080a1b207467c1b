import type { Plugin } from '@bridle/core';
import { z } from 'zod';

const purchase = z.object({ price: z.number() });

/** Holds a thread's purchases under a limit. What was spent is folded from the log, so it survives a restart. */
export function budget(limit: number): Plugin<number> {
  return {
    name: 'budget',
    state: {
      initial: 0,
      reduce: (spent, entry) => (entry.type === 'plugin' ? spent + Number(entry.data) : spent),
    },
    // A change reaches the model as a note, so the cached prefix stays as it is.
    instructions: ({ state }) => ({ budget: `You have $${limit - state} left to spend.` }),
    beforeTool({ toolName, input }, { state }) {
      if (toolName !== 'buy') return undefined;
      const fits = state + purchase.parse(input).price <= limit;
      return fits ? 'allow' : { decision: 'deny', reason: `only $${limit - state} is left` };
    },
    afterTool({ toolName, input, result }) {
      if (toolName !== 'buy' || result.status !== 'ok') return undefined;
      return { entries: [{ type: 'plugin', data: purchase.parse(input).price }] };
    },
  };
}

import type { Plugin, PluginContext } from '../contracts/index.ts';

/** A limit is near when this share of it is left, or two steps' worth, and never earlier than this many steps. */
const NEAR_SHARE = 0.2;
const MOST_STEPS = 25;

/** Tells the model, once, that a limit is about to stop its task. The state is whether it knows. */
export const limitNotice: Plugin<boolean> = {
  name: 'bridle/limits',
  state: {
    initial: false,
    reduce(told, entry) {
      if (!told) return entry.type === 'plugin';
      // A task that is resumed after its limit has a new allowance, and a summary may take the notice away.
      const renewed = entry.type === 'task' || (entry.type === 'run-end' && entry.status === 'limit');
      return !renewed && !(entry.type === 'compaction' && entry.summary !== undefined);
    },
  },
  beforeStep(ctx) {
    const near = !ctx.state && nearLimit(ctx.budget);
    if (!near) return undefined;
    const text = `This task is near its limit on ${near}. Do what matters most, and leave no change half made. If you cannot finish, say what is left to do.`;
    return {
      entries: [
        { type: 'note', text },
        { type: 'plugin', data: null },
      ],
    };
  },
};

function nearLimit(budget: PluginContext['budget']): string | undefined {
  for (const name of ['steps', 'durationMs', 'cost', 'tokens'] as const) {
    const { used, limit } = budget[name];
    const steps = ((limit - used) * budget.steps.used) / used;
    const near = used >= limit * (1 - NEAR_SHARE) || (name !== 'steps' && used >= limit / 2 && steps <= 2);
    if (near && steps > 0 && steps <= MOST_STEPS)
      return `${name === 'durationMs' ? 'time' : name}, with room for about ${Math.ceil(steps)} more step(s)`;
  }
  return undefined;
}

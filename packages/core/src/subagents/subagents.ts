import { type Agent, BridleError, type Plugin, type RunResult, tool } from '../contracts/index.ts';

/**
 * Adds the tool `delegate({ agent, task })`. Each call runs a child thread that starts with the task alone, and shares
 * the parent's store, budget, abort and gates.
 *
 * @example
 * ```ts
 * import { createAgent, subagents } from '@bridle/core';
 *
 * const model = 'anthropic/claude-sonnet-5.5';
 * const reviewer = { description: 'Reviews a change', agent: createAgent({ model, autonomy: 'plan' }) };
 * const lead = createAgent({ model, plugins: [subagents({ reviewer })] });
 * ```
 */
export function subagents(agents: Record<string, { description: string; agent: Agent }>): Plugin {
  const entries = Object.entries(agents ?? {});
  const broken = entries.find(([, entry]) => !entry?.agent?.options);
  if (broken || entries.length === 0) {
    const what = broken ? `"${broken[0]}" has no agent` : 'there is no agent';
    throw new BridleError('invalid-option', `subagents takes { name: { description, agent } }, and ${what}.`);
  }
  const byName = new Map(entries);

  const delegate = tool<{ agent: string; task: string }, RunResult>({
    description: [
      'Hand a task to another agent and get its answer. It sees none of this conversation, so say all that it needs.',
      'Several calls in one step run side by side. The agents:',
      ...entries.map(([name, { description }]) => `- ${name}: ${description}`),
    ].join('\n'),
    inputSchema: {
      type: 'object',
      properties: { agent: { type: 'string', enum: [...byName.keys()] }, task: { type: 'string' } },
      required: ['agent', 'task'],
    },
    // The child's own calls pass the gate, and its log makes starting again safe.
    effects: [],
    idempotent: true,
    execute: ({ agent: name, task }, { spawn }) => spawn(byName.get(name)?.agent as Agent, task, { name }),
    toModelOutput({ output: { status, reason, text } }) {
      if (status === 'completed') return { type: 'text', value: text };
      const ending = `The agent did not complete the task. It ended as ${status}${reason ? ` (${reason})` : ''}.`;
      return { type: 'error-text', value: text ? `${ending} Its last words:\n${text}` : ending };
    },
  });
  return { name: 'subagents', tools: { delegate } };
}

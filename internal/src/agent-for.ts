import { type Agent, BridleError, type Metadata } from '@bridle/core';

export type AgentFor = (thread: { threadId: string; metadata: Metadata }) => Agent | PromiseLike<Agent>;

/** The agent that runs a thread. A thread never falls back to `agent` because `agentFor` gave nothing. */
export async function chooseAgent(
  { agent, agentFor }: { agent: Agent; agentFor?: AgentFor },
  thread: { threadId: string; metadata: Metadata },
): Promise<Agent> {
  if (!agentFor) return agent;
  const chosen = await agentFor(thread);
  if (chosen?.options?.store === agent.options.store) return chosen;
  const message = 'agentFor must return an agent on the same store as `agent`. Make it with agent.with({ ... }).';
  throw new BridleError('invalid-option', message, { threadId: thread.threadId });
}

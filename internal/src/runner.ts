import { type Agent, BridleError, type Metadata, type Run, type Thread } from '@bridle/core';
import { type AgentFor, chooseAgent } from './agent-for.ts';

export interface Work {
  agent: Agent;
  agentFor?: AgentFor;
  threadId: string;
  /** Resume even a thread that has stopped, as after a failure, unless a run has started after this position. */
  resumeAfter?: number;
  context(thread: { threadId: string; metadata: Metadata }): unknown;
  /** Asked before each run. True leaves the rest of the work to someone else. */
  shouldYield?(runsSoFar: number): boolean;
  /** Called as each run starts. The function that it returns is called when the run has settled. */
  observe(run: Run): () => void;
}

export type Outcome =
  /** Nothing is left to do, until `wakeAt` if a pending waits for a time. A deleted thread rests too. */
  | { type: 'resting'; wakeAt?: number }
  /** Another run holds the thread. It may be dead, or may stop without seeing the newest entry. */
  | { type: 'busy' }
  | { type: 'yielded' }
  /** The failure is in the log, which parks the thread until someone resumes it or sends more. */
  | { type: 'failed'; error: unknown };

/** Resumes a thread for as long as it has work, and never takes over a lease. Rejects with a failure that no log holds. */
export async function runUntilRest(work: Work): Promise<Outcome> {
  try {
    return await loop(work);
  } catch (error) {
    const code = error instanceof BridleError ? error.code : undefined;
    if (code === 'thread-busy' || code === 'claim-lost') return { type: 'busy' };
    if (code === 'thread-not-found') return { type: 'resting' };
    throw error;
  }
}

async function loop(work: Work): Promise<Outcome> {
  const { threadId, resumeAfter } = work;
  const thread = work.agent.thread(threadId);
  for (let runs = 0; ; runs++) {
    const { claimed, runnable, status, metadata, pending } = await thread.inspect({ messages: false });
    if (claimed) return { type: 'busy' };
    const forced = runs === 0 && resumeAfter !== undefined && !(await hasRunAfter(thread, resumeAfter));
    if (!runnable && !forced) {
      const times = status === 'waiting' ? pending.flatMap(({ until }) => until ?? []) : [];
      return { type: 'resting', wakeAt: times.length > 0 ? Math.min(...times) : undefined };
    }
    const agent = await chooseAgent(work, { threadId, metadata });
    const context = await work.context({ threadId, metadata });
    if (work.shouldYield?.(runs)) return { type: 'yielded' };

    const run = agent.thread(threadId).resume({ context });
    const settled = work.observe(run);
    let started = false;
    run.on('run-start', () => {
      started = true;
    });
    try {
      await run.finally(settled);
    } catch (error) {
      const after = await thread.inspect({ messages: false }).catch((cause: unknown) => {
        throw cause instanceof BridleError && cause.code === 'thread-not-found' ? cause : error;
      });
      // The thread's only task was rewound between the look and the run.
      if (error instanceof BridleError && error.code === 'invalid-input' && !started)
        return after.claimed || after.runnable ? { type: 'busy' } : { type: 'resting' };
      if (after.claimed || after.runnable || after.status !== 'failed') throw error;
      return { type: 'failed', error };
    }
  }
}

async function hasRunAfter(thread: Thread, after: number): Promise<boolean> {
  for await (const entry of thread.entries({ after })) if (entry.type === 'run-start') return true;
  return false;
}

import type { Agent, Effect } from '@bridle/core';
import { type Call, type Task, Transcript } from 'bridle-internal';

/** Whether any of these tasks, or a descendant of theirs, may have done more than read. What is not known counts. */
export async function hasActed(agent: Agent, tasks: Task[]): Promise<boolean> {
  for (const { calls, entries, children } of tasks) {
    if (calls.some(callActed)) return true;
    // A provider's own tools declare no effects, and a hosted MCP server's can write.
    const steps = entries.filter((entry) => entry.type === 'step');
    if (steps.some(({ content }) => content.some((part) => part.type === 'provider-call'))) return true;
    for (const threadId of new Set([...children.keys(), ...(await childrenOfOpen(agent, calls))])) {
      const child = agent.thread(threadId);
      if (!(await agent.options.store.get(threadId))) return true;
      if (await hasActed(agent, (await Transcript.read(child)).allTasks)) return true;
    }
  }
  return false;
}

/** A child that died in its first step is not yet in its parent's log. Its id is its call's, with a number. */
async function childrenOfOpen({ options: { store } }: Agent, calls: Call[]): Promise<string[]> {
  const found: string[] = [];
  for (const { id } of calls.filter(({ start, result }) => start && !result)) {
    for (let number = 1; await store.get(`${id}-${number}`); number++) found.push(`${id}-${number}`);
  }
  return found;
}

function callActed({ id, start, usedOnce, result, questions }: Call): boolean {
  if (usedOnce) return true;
  if (start) return !start.effects?.every(isRead);
  // It never started here, so a client ran it, or it came with an imported history. A pending has no effects for "not declared".
  const asked = questions.findLast(({ pending }) => pending.callId === id);
  if (result?.status !== 'ok' && !(asked?.answer && 'output' in asked.answer)) return false;
  return !(asked?.pending.effects.length && asked.pending.effects.every(isRead));
}

function isRead({ kind }: Effect): boolean {
  return kind === 'read';
}

import type { Agent, RunResult } from '@bridle/core';
import type { Workspace } from '@bridle/workspace';

const ACCOUNT_CHARS = 1_500;

export interface Attempts {
  agent: Agent;
  ws: Workspace;
  /** How many attempts to make at most. */
  attempts: number;
  onUndone?(account: string): void;
}

/**
 * Runs a task until it is no longer `unverified`. Each attempt is a new thread on the files as they were at first, and
 * knows of the attempts before it only from a short account of each.
 */
export async function tryAgain(task: string, { agent, ws, attempts, onUndone }: Attempts): Promise<RunResult> {
  const accounts: string[] = [];
  for (;;) {
    const thread = agent.thread();
    const result = await thread.run([task, ...accounts].join('\n\n'));
    if (result.status !== 'unverified') return result;

    // The diff is read first, since the restore takes it away.
    const account = accountOf(result, await ws.diff(thread), accounts.length + 1);
    await ws.restore(thread);
    onUndone?.(account);
    if (accounts.push(account) >= attempts) return result;
  }
}

function accountOf({ verdict, reason }: RunResult, diff: string, attempt: number): string {
  const unmet = verdict?.items.filter(({ status }) => status === 'fail' || status === 'blocked') ?? [];
  const failures = unmet.map(({ id, detail = '' }) => `${id}: ${shorten(detail)}`);
  return [
    `Attempt ${attempt} failed and was undone. Take another way.`,
    ...(failures.length > 0 ? failures : [reason]),
    diff ? `It had made these changes:\n${shorten(diff)}` : 'It had changed nothing.',
  ].join('\n');
}

function shorten(text: string): string {
  return text.length > ACCOUNT_CHARS ? `${text.slice(0, ACCOUNT_CHARS)}\n[cut]` : text;
}

import { statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { idOf } from './checkpoint.ts';
import type { Repository } from './repository.ts';

const BEAT_MS = 200;
/** A process that has not beaten for this long has died, and its commands with it. */
const SILENCE_MS = 1_000;

/**
 * Marks a task as running until the returned function is called. After a crash the mark says when the task stopped, so
 * that what the user has done since is not taken for its work.
 */
export function startHeartbeat(repository: Repository, taskId: string): () => void {
  const path = markOf(repository, taskId);
  const beat = (): void => {
    try {
      writeFileSync(path, '.');
    } catch {
      // With no mark, every change counts as the task's.
    }
  };
  beat();
  const timer = setInterval(beat, BEAT_MS).unref();
  return () => clearInterval(timer);
}

/** The latest time at which the task can have changed a file. */
export function aliveUntil(repository: Repository, taskId: string): number {
  const beat = statSync(markOf(repository, taskId), { throwIfNoEntry: false })?.mtimeMs;
  return (beat ?? Number.POSITIVE_INFINITY) + SILENCE_MS;
}

/** Waits for the next beat, or for it to be overdue. */
export async function isAlive(repository: Repository, taskId: string): Promise<boolean> {
  const until = aliveUntil(repository, taskId);
  for (let waited = 0; waited < SILENCE_MS && Date.now() < until; waited += BEAT_MS) {
    await sleep(BEAT_MS);
    if (aliveUntil(repository, taskId) !== until) return true;
  }
  return false;
}

function markOf(repository: Repository, taskId: string): string {
  return repository.path('alive', idOf(taskId));
}

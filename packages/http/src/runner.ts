import type { Agent, Answer, Input, Json, Run } from '@bridle/core';
import type { Delta, Draft } from './draft.ts';
import { type Failure, failureOf } from './failure.ts';
import type { ChatQueue } from './options.ts';

/** How often to look again at a thread that another process may be changing. */
export const POLL_MS = 1000;

/** What this process knows of a thread that it is driving, beyond the log. */
export interface Drive {
  draft?: Draft;
  /** A failure that ended the drive. It may be in no log, as when the store is down. */
  failure?: Failure;
  /** The context for the next run, which is that of the latest request. */
  context: unknown;
  /** Whether a request has arrived since the drive last looked for work. */
  woken: boolean;
}

/** `log` says that the log may have grown, and `draft` that only the draft has. */
export type Listener = (change: 'log' | 'draft') => void;

/** Runs threads in this process, apart from any request, so that a closed connection ends nothing. */
export class Runner implements ChatQueue {
  readonly #agent: Agent;
  readonly #onError: (error: unknown) => void;
  readonly #drives = new Map<string, Drive>();
  readonly #listeners = new Map<string, Set<Listener>>();

  constructor(agent: Agent, onError: (error: unknown) => void) {
    this.#agent = agent;
    this.#onError = onError;
  }

  submit(threadId: string, input: Input, options: { key: string; data: Json }): Promise<void> {
    return this.#agent.thread(threadId).enqueue(input, options);
  }

  answer(threadId: string, pendingId: string, answer: Answer): Promise<void> {
    return this.#agent.thread(threadId).answer(pendingId, answer);
  }

  cancel(threadId: string): Promise<void> {
    return this.#agent.thread(threadId).cancel();
  }

  driveOf(threadId: string): Drive | undefined {
    return this.#drives.get(threadId);
  }

  listen(threadId: string, listener: Listener): () => void {
    const listeners = this.#listeners.get(threadId) ?? new Set();
    this.#listeners.set(threadId, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(threadId);
    };
  }

  /** Drives the thread for as long as it has work. With `retry`, a task that failed counts as work. */
  wake(threadId: string, context: unknown, retry = false): Drive {
    const current = this.#drives.get(threadId);
    if (current) return Object.assign(current, { context, woken: true });
    const drive: Drive = { context, woken: true };
    this.#drives.set(threadId, drive);
    void this.#drive(threadId, drive, retry);
    return drive;
  }

  /** A failure ends the drive unless a request came meanwhile, so nothing is retried that nobody asked for. */
  async #drive(threadId: string, drive: Drive, retry: boolean): Promise<void> {
    const thread = this.#agent.thread(threadId);
    for (let first = true; drive.woken; first = false) {
      drive.woken = false;
      drive.failure = undefined;
      try {
        const { runnable, claimed, status } = await thread.inspect();
        if (claimed) await this.#awaitRelease(threadId);
        else if (runnable || (first && retry && status === 'failed')) {
          await this.#relay(thread.resume({ context: drive.context }), drive);
        } else continue;
        drive.woken = true;
      } catch (error) {
        drive.failure = failureOf(error);
        if (drive.failure.code === 'thread-busy') drive.woken = true;
        else this.#onError(error);
      }
      drive.draft = undefined;
      this.#notify(threadId, 'log');
    }
    this.#drives.delete(threadId);
    this.#notify(threadId, 'log');
  }

  /** Another process holds the thread, or held it and died. Either way its lease ends, and is never taken over. */
  async #awaitRelease(threadId: string): Promise<void> {
    do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    while ((await this.#agent.options.store.get(threadId))?.claimed);
  }

  #relay(run: Run, drive: Drive): Run {
    const begin = ({ path, step = drive.draft?.step ?? 0 }: { path: string[]; step?: number }): void => {
      if (path.length > 0) return;
      drive.draft = { step, deltas: [] };
      this.#notify(run.threadId, 'log');
    };
    const add = (delta: Delta): void => {
      if (delta.path.length > 0) return;
      drive.draft?.deltas.push(delta);
      this.#notify(run.threadId, 'draft');
    };
    const stored = (): void => this.#notify(run.threadId, 'log');
    for (const type of ['step-start', 'retry'] as const) run.on(type, begin);
    for (const type of ['text-delta', 'reasoning-delta', 'tool-input-delta'] as const) run.on(type, add);
    for (const type of ['tool-call', 'tool-result', 'pending', 'verdict'] as const) run.on(type, stored);
    return run;
  }

  #notify(threadId: string, change: 'log' | 'draft'): void {
    for (const listener of this.#listeners.get(threadId) ?? []) listener(change);
  }
}

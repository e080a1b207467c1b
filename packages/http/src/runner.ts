import { delay } from '@ai-sdk/provider-utils';
import type { Answer, Input, Json, Run } from '@bridle/core';
import { type Activity, chooseAgent, type Draft, Publisher, runUntilRest, watchRun } from 'bridle-internal';
import { type Failure, failureOf } from './failure.ts';
import type { ChatHandlerOptions, ChatQueue } from './options.ts';

/** How often to look again at a thread that another process may be changing. */
export const POLL_MS = 1000;
/** Where a platform ends a request's work with the request, as workerd does, a drive just stops: no `finally` runs. */
const DEAD_AFTER_MS = 5 * POLL_MS;

/** What this process knows of a thread that it is driving, beyond the log. */
export interface Drive {
  /** `waiting` is for another process to let the thread go. */
  state: 'looking' | 'running' | 'waiting';
  draft?: Draft;
  /** A failure that ended the drive. It may be in no log, as when the store is down. */
  failure?: Failure;
  /** The context for the next run, which is that of the latest request. */
  context: unknown;
  /** Whether a request has arrived since the drive last looked for work. */
  woken: boolean;
  /** A request has asked to try again the run that started at this position, and failed. */
  resumeAfter?: number;
  /** When it last showed that its timers still fire. */
  aliveAt: number;
}

/** `log` says that the log may have grown, and `draft` that only the draft has. */
export type Listener = (change: 'log' | 'draft' | Activity) => void;

type Options = Pick<ChatHandlerOptions, 'agent' | 'agentFor' | 'waitUntil'> & { onError(error: unknown): void };

/** Runs threads in this process, apart from any request, so that a closed connection ends nothing. */
export class Runner implements ChatQueue {
  readonly #options: Options;
  readonly #drives = new Map<string, Drive>();
  readonly #listeners = new Map<string, Set<Listener>>();

  constructor(options: Options) {
    this.#options = options;
  }

  submit(threadId: string, input: Input, options: { key: string; data: Json }): Promise<void> {
    return this.#options.agent.thread(threadId).enqueue(input, options);
  }

  async answer(threadId: string, pendingId: string, answer: Answer): Promise<void> {
    const { agent, agentFor } = this.#options;
    const info = agentFor && (await agent.options.store.get(threadId));
    const chosen = info ? await chooseAgent(this.#options, { threadId, metadata: info.metadata }) : agent;
    await chosen.thread(threadId).answer(pendingId, answer);
  }

  cancel(threadId: string): Promise<void> {
    return this.#options.agent.thread(threadId).cancel();
  }

  /** The thread's drive, if it has one. One that has died is begun again, as work of the calling request. */
  attend(threadId: string, context: unknown): Drive | undefined {
    const drive = this.#drives.get(threadId);
    return drive && isDead(drive) ? this.wake(threadId, context) : drive;
  }

  listen(threadId: string, listener: Listener): () => void {
    const listeners = this.#listeners.get(threadId) ?? new Set();
    this.#listeners.set(threadId, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(threadId);
    };
  }

  /** Drives the thread for as long as it has work. With `resumeAfter`, a task that failed counts as work. */
  wake(threadId: string, context: unknown, resumeAfter?: number): Drive {
    const current = this.#drives.get(threadId);
    if (current && !isDead(current))
      return Object.assign(current, { context, woken: true, resumeAfter: resumeAfter ?? current.resumeAfter });
    const drive: Drive = { state: 'looking', context, woken: true, resumeAfter, aliveAt: Date.now() };
    this.#drives.set(threadId, drive);
    const done = this.#drive(threadId, drive);
    const { waitUntil, onError } = this.#options;
    try {
      waitUntil?.(done);
    } catch (error) {
      // The run has begun, so the client must not be told that its request failed.
      onError(error);
    }
    return drive;
  }

  /** A failure ends the drive unless a request came meanwhile, so nothing is retried that nobody asked for. */
  async #drive(threadId: string, drive: Drive): Promise<void> {
    const { agent, agentFor, onError } = this.#options;
    const heartbeat = setInterval(() => Object.assign(drive, { aliveAt: Date.now() }), POLL_MS);
    // Node has `unref`, and other platforms return a number.
    heartbeat.unref?.();
    while (drive.woken) {
      Object.assign(drive, { state: 'looking', woken: false, failure: undefined });
      try {
        const outcome = await runUntilRest({
          agent,
          agentFor,
          threadId,
          resumeAfter: drive.resumeAfter,
          context: () => drive.context,
          observe: (run) => this.#observe(run, drive),
        });
        if (outcome.type === 'failed') throw outcome.error;
        if (outcome.type === 'busy') {
          drive.state = 'waiting';
          await this.#awaitRelease(threadId);
          drive.woken = true;
        }
      } catch (error) {
        drive.failure = failureOf(error);
        onError(error);
      }
    }
    clearInterval(heartbeat);
    if (this.#drives.get(threadId) === drive) this.#drives.delete(threadId);
    this.#notify(threadId, 'log');
  }

  /** Another process holds the thread, or held it and died. Either way its lease ends, and is never taken over. */
  async #awaitRelease(threadId: string): Promise<void> {
    do await delay(POLL_MS);
    while ((await this.#options.agent.options.store.get(threadId))?.claimed);
  }

  #observe(run: Run, drive: Drive): () => void {
    const { threadId } = run;
    const publisher = new Publisher(this.#options.agent.options.store, threadId);
    drive.state = 'running';
    watchRun(run, (event) => {
      publisher.add(event);
      if (event.type === 'activity') return this.#notify(threadId, event.activity);
      if (event.type === 'attempt') drive.draft = { step: event.step, deltas: [] };
      else drive.draft?.deltas.push(event.delta);
      this.#notify(threadId, event.type === 'attempt' ? 'log' : 'draft');
    });
    const stored = (): void => this.#notify(threadId, 'log');
    for (const type of ['tool-call', 'tool-result', 'pending', 'verdict'] as const) run.on(type, stored);
    return () => {
      publisher.close();
      Object.assign(drive, { state: 'looking', draft: undefined });
      stored();
    };
  }

  #notify(threadId: string, change: Parameters<Listener>[0]): void {
    for (const listener of this.#listeners.get(threadId) ?? []) listener(change);
  }
}

function isDead({ aliveAt }: Drive): boolean {
  return Date.now() - aliveAt > DEAD_AFTER_MS;
}

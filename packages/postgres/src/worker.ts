import { type Agent, BridleError, type Metadata, type Run } from '@bridle/core';
import { type Outcome, Publisher, runUntilRest, watchRun } from 'bridle-internal';
import type { Job } from 'pg-boss';
import { type JobData, type Jobs, jobId, type WakeUp } from './jobs.ts';
import type { Notifications } from './notifications.ts';

const DEFAULT_CONCURRENCY = 10;
const MAX_CONCURRENCY = 10_000;
const DEFAULT_TURN_MS = 3_600_000;
const MAX_TURN_MS = 86_400_000;
const POLL_MS = 1_000;
const LEASE_RECHECK_SECONDS = 2;
/** A wake-up for a later time comes early, finds no work and is sent again. */
const MAX_DELAY_SECONDS = 365 * 86_400;
const HEARTBEAT_SECONDS = 3;
/** Slots are woken one at a time by the worker, so their own polling is all but off. */
const SLOT_POLL_SECONDS = 3_600;

/** What `queue.work` takes. */
export interface WorkOptions {
  /** How many threads this process runs at once. Default 10. */
  concurrency?: number;
  /** After this long a thread pauses at a step boundary and goes to the back of the queue. Default an hour, at most a day. */
  turnMs?: number;
}

export interface WorkerParts {
  agent: Agent;
  agentFor?(thread: { threadId: string; metadata: Metadata }): Agent | PromiseLike<Agent>;
  jobs: Jobs;
  notifications: Notifications;
  context?(thread: { threadId: string; metadata: Metadata }): unknown;
  onError(error: unknown, threadId?: string): void;
}

/** Takes wake-ups and drives their threads, each in a slot of its own. */
export class Worker {
  readonly #parts: WorkerParts;
  readonly #concurrency: number;
  readonly #turnMs: number;
  readonly #idleSlots = new Set<string>();
  readonly #turns = new Set<AbortController>();
  #started: Promise<() => void> | undefined;
  #stopped: Promise<void> | undefined;

  constructor(parts: WorkerParts, { concurrency = DEFAULT_CONCURRENCY, turnMs = DEFAULT_TURN_MS }: WorkOptions) {
    this.#parts = parts;
    this.#concurrency = wholeNumber('concurrency', concurrency, MAX_CONCURRENCY);
    this.#turnMs = wholeNumber('turnMs', turnMs, MAX_TURN_MS);
  }

  async start(): Promise<void> {
    this.#started = this.#openSlots();
    await this.#started;
  }

  /** Resolves once every run has reached a step boundary and its thread is back in the queue. */
  stop(): Promise<void> {
    this.#stopped ??= (async () => {
      for (const turn of this.#turns) turn.abort();
      const stopWaking = await this.#started;
      await this.#parts.jobs.boss.offWork(this.#parts.jobs.name, { wait: true });
      stopWaking?.();
    })();
    return this.#stopped;
  }

  async #openSlots(): Promise<() => void> {
    const { jobs, notifications } = this.#parts;
    const options = { pollingIntervalSeconds: SLOT_POLL_SECONDS, heartbeatRefreshSeconds: HEARTBEAT_SECONDS };
    const open = async (): Promise<void> => {
      const slot: string = await jobs.boss.work<JobData>(jobs.name, options, async ([job]) => {
        this.#idleSlots.delete(slot);
        // There may be more where this one came from.
        this.#wakeOne();
        try {
          if (job) await this.#take(job);
        } finally {
          this.#idleSlots.add(slot);
          jobs.boss.notifyWorker(slot);
        }
      });
      this.#idleSlots.add(slot);
    };
    await Promise.all(Array.from({ length: this.#concurrency }, open));
    const timer = setInterval(() => this.#wakeOne(), POLL_MS);
    const unwatch = notifications.watch(jobs.name, () => this.#wakeOne());
    return () => {
      clearInterval(timer);
      unwatch();
    };
  }

  /** So an idle worker asks for a job once a second, whatever its concurrency. */
  #wakeOne(): void {
    const [slot] = this.#idleSlots;
    if (slot) this.#parts.jobs.boss.notifyWorker(slot);
  }

  /** A wake-up is never dropped while its thread has work: it is replaced first, or this throws and it is retried. */
  async #take(job: Job<JobData>): Promise<void> {
    const { jobs, notifications, onError } = this.#parts;
    const wakeUp: WakeUp = JSON.parse(job.data.json);
    const turn = new AbortController();
    const timer = setTimeout(() => turn.abort(), this.#turnMs);
    job.signal.addEventListener('abort', () => turn.abort(), { signal: turn.signal });
    this.#turns.add(turn);
    if (this.#stopped) turn.abort();
    try {
      const outcome = await this.#drive(wakeUp, turn.signal);
      if (outcome.type === 'failed') return onError(outcome.error, wakeUp.threadId);
      if (outcome.type === 'resting') return await this.#wakeLater(wakeUp.threadId, outcome.wakeAt, job.id);
      const busy = outcome.type === 'busy';
      // A thread whose worker died or is stopping has queued once already. One that used up its turn queues again.
      const urgent = busy || this.#stopped !== undefined;
      await jobs.send(wakeUp, { urgent, delaySeconds: busy ? LEASE_RECHECK_SECONDS : undefined });
      if (!busy) notifications.announce(jobs.name);
    } catch (error) {
      onError(error, wakeUp.threadId);
      // pg-boss would keep the error and its causes in the job, and a provider's error holds the whole prompt.
      throw new Error(error instanceof BridleError ? error.code : 'failed');
    } finally {
      clearTimeout(timer);
      turn.abort();
      this.#turns.delete(turn);
    }
  }

  #drive({ threadId, resumeAfter }: WakeUp, turn: AbortSignal): Promise<Outcome> {
    const { agent, agentFor, context } = this.#parts;
    return runUntilRest({
      agent,
      agentFor,
      threadId,
      resumeAfter,
      context: (thread) => context?.(thread),
      shouldYield: (runsSoFar) => this.#stopped !== undefined || (runsSoFar > 0 && turn.aborted),
      observe: (run) => this.#observe(run, turn),
    });
  }

  /** Pauses the run when its turn ends, and shows it to the servers that follow it. */
  #observe(run: Run, turn: AbortSignal): () => void {
    const pause = (): void => run.pause();
    // However short the turn, it gets one step.
    run.on('step-start', () => turn.aborted && pause());
    turn.addEventListener('abort', pause);
    const publisher = new Publisher(this.#parts.agent.options.store, run.threadId);
    watchRun(run, (event) => publisher.add(event));
    return () => {
      turn.removeEventListener('abort', pause);
      publisher.close();
    };
  }

  /** A job waits in the database, so it outlasts every worker. Its id keeps it to one, however often the thread is woken. */
  async #wakeLater(threadId: string, time: number | undefined, currentJob: string): Promise<void> {
    if (time === undefined) return;
    const { jobs } = this.#parts;
    const id = jobId(jobs.name, threadId, time);
    const delaySeconds = Math.min(MAX_DELAY_SECONDS, Math.max(0, Math.ceil((time - Date.now()) / 1000)));
    await jobs.send({ threadId }, { delaySeconds, id: id === currentJob ? undefined : id });
  }
}

function wholeNumber(name: string, value: number, max: number): number {
  if (Number.isInteger(value) && value >= 1 && value <= max) return value;
  throw new BridleError('invalid-option', `${name} is a whole number from 1 to ${max}, not ${String(value)}.`);
}

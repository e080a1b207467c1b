import { type Activity, type Draft, Subscriber } from 'bridle-internal';
import type { ChatLog } from './chat-log.ts';
import { type Listener, POLL_MS, type Runner } from './runner.ts';

/** A client that reads slowly loses the oldest. */
const MAX_UNSENT_ACTIVITY = 1_000;

/** Every source of changes to a thread, merged into one thing for a stream to wait for. */
export class Feed {
  readonly #log: ChatLog;
  readonly #stops: ((() => void) | undefined)[];
  readonly #activity: Activity[] = [];
  #remote: { run: number; subscriber: Subscriber } | undefined;
  #stale = true;
  #pollDue = false;
  #closed = false;
  #changed = Promise.withResolvers<void>();

  constructor(log: ChatLog, runner: Runner | undefined, signal: AbortSignal) {
    this.#log = log;
    const timer = setInterval(() => {
      this.#pollDue = true;
      this.#changed.resolve();
    }, POLL_MS);
    signal.addEventListener('abort', () => this.close());
    this.#stops = [
      () => clearInterval(timer),
      log.agent.options.store.watch?.(log.threadId, () => this.mark('log')),
      runner?.listen(log.threadId, (change) => this.mark(change)),
    ];
  }

  /** The draft of the run that `followRemote` named. */
  get remoteDraft(): Draft | undefined {
    return this.#remote?.subscriber.draft;
  }

  /** Asks for the live events of another process's run, which started at this position, or of none. */
  followRemote(run: number | undefined): void {
    if (run === this.#remote?.run) return;
    this.#remote?.subscriber.close();
    this.#remote = undefined;
    const { store } = this.#log.agent.options;
    if (run === undefined || !store.subscribe || this.#closed) return;
    const subscriber = new Subscriber(store, this.#log.threadId, {
      draft: (begun) => this.mark(begun ? 'log' : 'draft'),
      activity: (activity) => this.mark(activity),
    });
    this.#remote = { run, subscriber };
  }

  mark(change: Parameters<Listener>[0]): void {
    if (typeof change === 'object' && this.#activity.push(change) > MAX_UNSENT_ACTIVITY) this.#activity.shift();
    // Activity can arrive before the step that made its call has been read.
    this.#stale ||= typeof change === 'object' ? !this.#log.calls.has(change.toolCallId) : change === 'log';
    this.#changed.resolve();
  }

  /** Whether the thread may have grown, been created or been deleted since the last call. */
  async takeStale(): Promise<boolean> {
    const [stale, pollDue] = [this.#stale, this.#pollDue];
    this.#stale = this.#pollDue = false;
    if (stale || !pollDue) return stale;
    // Reads no entry that is known, however long a reply takes.
    const { agent, threadId, position, createdAt } = this.#log;
    const { store } = agent.options;
    return (await store.get(threadId))?.createdAt !== createdAt || (await store.read(threadId, position, 1)).length > 0;
  }

  takeActivity(): Activity[] {
    return this.#activity.splice(0);
  }

  async next(): Promise<void> {
    await this.#changed.promise;
    this.#changed = Promise.withResolvers();
  }

  close(): void {
    this.#closed = true;
    this.followRemote(undefined);
    for (const stop of this.#stops.splice(0)) stop?.();
    this.#changed.resolve();
  }
}

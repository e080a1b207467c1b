import type { ChatLog, Turn } from './chat-log.ts';
import type { Draft } from './draft.ts';
import { type Describe, type Failure, MESSAGE_WAITING } from './failure.ts';
import type { Chunk } from './message.ts';
import { Reply } from './reply.ts';
import { type Drive, type Listener, POLL_MS, type Runner } from './runner.ts';

/** Which reply a stream carries. */
export interface Target {
  /** Nothing until the turn has begun. */
  find(): Turn | undefined;
  /** The client already has the reply up to this position. */
  after?: number;
  /** Go on to the replies that follow, until the thread rests. */
  onward?: boolean;
}

/**
 * Streams a reply from the log, which any process can do. If this process is driving the thread, the step that the
 * model is writing is laid on top.
 */
export async function* follow(
  log: ChatLog,
  target: Target,
  { runner, drive, describe, signal }: { runner?: Runner; drive?: Drive; describe: Describe; signal: AbortSignal },
): AsyncGenerator<Chunk> {
  const changes = new Changes(log, runner, signal);
  const endsInQueued = log.queued.size > 0 && !log.blocked;
  let turn: Turn | undefined;
  let reply: Reply | undefined;
  try {
    while (!signal.aborted) {
      // Taken before the log is read, so that everything that precedes this draft is rendered first.
      const driving = runner?.driveOf(log.threadId);
      const draft: Draft | undefined = driving?.draft;
      drive = driving ?? drive;
      let resting = false;
      if (changes.take()) {
        await log.catchUp();
        resting = !driving && (drive?.failure !== undefined || (await isResting(log)));
      }

      for (let next = turn ?? target.find(); next; next = log.turns[log.turns.lastIndexOf(next) + 1]) {
        if (next !== turn || !reply) {
          if (reply) yield* reply.finish();
          if (reply && !target.onward) return yield* report(turn?.end?.error, describe);
          turn = next;
          reply = new Reply(log, turn, describe, target.after);
          yield reply.start();
        }
        yield* reply.advance();
      }

      if (resting) {
        if (reply) yield* reply.finish();
        // Such a client's last message is the queued one, so it cannot answer until it loads the messages again.
        const stuck = log.blocked && (!reply || (target.onward && endsInQueued));
        return yield* report(drive?.failure ?? log.end?.error ?? (stuck ? MESSAGE_WAITING : undefined), describe);
      }
      if (reply) yield* reply.show(draft?.step === log.steps + 1 ? draft : undefined);
      await changes.next();
    }
  } finally {
    changes.close();
  }
}

/** Whether nothing will be added to the log until someone asks for more. */
async function isResting(log: ChatLog): Promise<boolean> {
  while (!log.running) {
    if ((await log.agent.thread(log.threadId).inspect()).runnable) return false;
    if (!(await log.catchUp())) return true;
  }
  // A deleted thread never logs the end of its run.
  return !(await log.agent.options.store.get(log.threadId));
}

function* report(failure: Failure | undefined, describe: Describe): Generator<Chunk> {
  if (failure) yield { type: 'error', errorText: describe(failure) };
}

/** Every source of news about a thread, merged into one thing to wait for. */
class Changes {
  readonly #stops: ((() => void) | undefined)[];
  #stale = true;
  #news = Promise.withResolvers<void>();

  constructor({ agent, threadId }: ChatLog, runner: Runner | undefined, signal: AbortSignal) {
    const hear: Listener = (change) => {
      this.#stale ||= change === 'log';
      this.#news.resolve();
    };
    const grown = (): void => hear('log');
    const timer = setInterval(grown, POLL_MS);
    signal.addEventListener('abort', () => this.close());
    this.#stops = [
      () => clearInterval(timer),
      agent.options.store.watch?.(threadId, grown),
      runner?.listen(threadId, hear),
    ];
  }

  /** Whether the log may have grown since the last call. */
  take(): boolean {
    const stale = this.#stale;
    this.#stale = false;
    return stale;
  }

  async next(): Promise<void> {
    await this.#news.promise;
    this.#news = Promise.withResolvers();
  }

  close(): void {
    for (const stop of this.#stops.splice(0)) stop?.();
    this.#news.resolve();
  }
}

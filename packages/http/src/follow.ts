import type { Draft, Task } from 'bridle-internal';
import { type ChatLog, isForClient } from './chat-log.ts';
import { type Describe, type Failure, MESSAGE_HELD, MESSAGE_WAITING } from './failure.ts';
import { Feed } from './feed.ts';
import type { Chunk } from './message.ts';
import { Reply } from './reply.ts';
import type { Drive, Runner } from './runner.ts';

/** Which reply a stream carries. */
export interface Target {
  /** Nothing until the task has begun. */
  find(): Task | undefined;
  /** The client already has the reply up to this position. */
  after?: number;
  /** Go on to the replies that follow, until the thread rests. */
  onward?: boolean;
  /** The run that started at this position has failed and is to be tried again, so the thread does not rest yet. */
  resumeAfter?: number;
}

export interface Follower {
  runner?: Runner;
  /** The drive that the request woke. */
  drive?: Drive;
  context: unknown;
  describe: Describe;
  signal: AbortSignal;
}

/** Streams a reply from the log, which any process can do, and lays on top what the run shows before it is stored. */
export async function* follow(
  log: ChatLog,
  target: Target,
  { runner, drive, context, describe, signal }: Follower,
): AsyncGenerator<Chunk> {
  const feed = new Feed(log, runner, signal);
  const endsInQueued = log.queued.size > 0 && !log.blocked;
  let reply: Reply | undefined;
  try {
    for (; !signal.aborted; await feed.next()) {
      const driving = runner?.attend(log.threadId, context);
      drive = driving ?? drive;
      const isLocal = (): boolean => driving?.state === 'running';
      const currentDraft = (): Draft | undefined => (isLocal() ? driving?.draft : feed.remoteDraft);
      // Taken before the log is read, so that everything that precedes them is rendered first.
      const draft = currentDraft();
      const activity = feed.takeActivity();
      let restsAt: number | undefined;
      if ((await feed.takeStale()) || !log.running) {
        await log.update();
        if (!driving && drive?.failure) restsAt = log.position;
        else if (!driving || driving.state === 'waiting') restsAt = await restingPosition(log, target);
      }
      feed.followRemote(log.running && !isLocal() ? log.lastRun : undefined);
      const position = restsAt ?? log.position;

      for (let task = reply?.task ?? target.find(); task; task = taskAfter(task, log)) {
        if (task !== reply?.task) {
          if (reply) yield* reply.finish();
          if (reply && !target.onward) return yield* report(reply.task.end?.error, describe);
          reply = new Reply(log, task, describe, target.after);
          yield reply.start();
        }
        yield* reply.advance();
      }
      for (const data of reply ? activity : []) {
        const own = log.calls.get(data.toolCallId);
        if (own && reply?.task.calls.lastIndexOf(own) !== -1) yield { type: 'data-activity', data, transient: true };
      }
      if (reply?.task.rewound) return yield* reply.finish();

      // Another request has read further meanwhile, or the draft is no longer the one that was taken.
      if (log.position !== position || (restsAt === undefined && draft !== currentDraft())) feed.mark('log');
      else if (restsAt !== undefined) {
        // Such a client's last message is the queued one, so it cannot answer until it loads the messages again.
        const stuck = log.blocked && (!reply || (target.onward && endsInQueued));
        const waiting = log.openQuestions.some(isForClient) ? MESSAGE_WAITING : MESSAGE_HELD;
        const failure = drive?.failure ?? log.end?.error ?? (stuck ? waiting : undefined);
        if (reply) yield* reply.finish();
        return yield* report(failure, describe);
      } else if (reply && log.running) yield* reply.show(draft?.step === log.steps + 1 ? draft : undefined);
    }
  } finally {
    feed.close();
  }
}

function taskAfter(task: Task, { tasks }: ChatLog): Task | undefined {
  return task.rewound ? undefined : tasks[tasks.lastIndexOf(task) + 1];
}

/** The log's position, if nothing will be added to it until someone asks for more. */
async function restingPosition(log: ChatLog, { resumeAfter = -1 }: Target): Promise<number | undefined> {
  while (!log.running && log.lastRun > resumeAfter) {
    const { position } = log;
    if ((await log.agent.thread(log.threadId).inspect({ messages: false })).runnable) return undefined;
    await log.update();
    if (log.position === position) return position;
  }
  return undefined;
}

function* report(failure: Failure | undefined, describe: Describe): Generator<Chunk> {
  if (failure) yield { type: 'error', errorText: describe(failure) };
}

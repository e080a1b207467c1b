import { type Agent, BridleError, type Entry, type Json, type ThreadInfo } from '@bridle/core';
import { type Message, type Question, type Task, Transcript } from 'bridle-internal';
import { LRUCache } from 'lru-cache';

const MAX_CACHED_THREADS = 1_000;
/** Counted as the length of the entries in JSON. */
const MAX_CACHED_SIZE = 32 * 1024 * 1024;

/** The task data that ties a stored input to the client's id for the message. */
export function dataFor(messageId: string): Json {
  return { http: { v: 1, messageId } };
}

export function messageIdOf({ entry }: Message): string {
  const id = (entry.data as { http?: { messageId?: unknown } } | undefined)?.http?.messageId;
  return typeof id === 'string' ? id : `input-${entry.seq}`;
}

export function replyIdOf(task: Task): string {
  return `reply-${task.seq}`;
}

/** A suspended call waits for the host, as for a payment's webhook. A client must not be able to stand in for that. */
export function isForClient({ pending }: Pick<Question, 'pending'>): boolean {
  return !pending.suspended;
}

/** A thread's transcript, with what a chat needs of it. Requests share one, so it may grow at any `await` or `yield`. */
export class ChatLog extends Transcript {
  readonly agent: Agent;
  readonly threadId: string;
  readonly createdAt: number | undefined;
  /** Each message that was stored under a client's id, oldest first. An edit adds one. */
  readonly versions = new Map<string, Message[]>();
  /** The latest pending that waits for a call's output, by the call's id. */
  readonly outputQuestions = new Map<string, Question>();
  /** The position of the last entry that a page which is not following a reply should load the messages for. */
  revision = 0;
  size = 1;

  constructor(agent: Agent, threadId: string, createdAt?: number) {
    super();
    this.agent = agent;
    this.threadId = threadId;
    this.createdAt = createdAt;
  }

  /** Whether input is queued behind a task that waits for an answer. A message sent after the question replaces the task. */
  get blocked(): boolean {
    if (this.queued.size === 0 || this.end?.status !== 'waiting') return false;
    const asked = Math.max(0, ...this.openQuestions.map(({ seq }) => seq));
    return asked > 0 && [...this.queued].every(({ entry }) => entry.when === 'steer' || entry.seq < asked);
  }

  update(): Promise<void> {
    return this.catchUp(this.agent.thread(this.threadId));
  }

  override add(entry: Entry): void {
    super.add(entry);
    const message = this.messages.get(entry.seq);
    if (message) {
      const id = messageIdOf(message);
      this.versions.set(id, [...(this.versions.get(id) ?? []), message]);
    }
    if (['pending', 'call-wait', 'call-park'].includes(entry.type)) {
      for (const question of this.openQuestions) {
        if (question.pending.kind === 'input') this.outputQuestions.set(question.pending.callId, question);
      }
    }
    if (['input', 'answer', 'rewind', 'run-start', 'run-end'].includes(entry.type)) this.revision = entry.seq;
    if (message || entry.type === 'screen' || this.tasks.at(-1)?.entries.at(-1) === entry) {
      this.size += JSON.stringify(entry).length;
    }
  }
}

/** The logs of the chats that were used last, so that a request reads only what is new. */
export class ChatLogs {
  readonly #agent: Agent;
  readonly #cache = new LRUCache<string, { log: ChatLog }>({ max: MAX_CACHED_THREADS, maxSize: MAX_CACHED_SIZE });

  constructor(agent: Agent) {
    this.#agent = agent;
  }

  /** The log up to its end. It is empty without `info`: a thread that someone has created since is not the caller's. */
  async open(threadId: string, info: ThreadInfo | undefined): Promise<ChatLog> {
    if (!info) {
      this.#cache.delete(threadId);
      return new ChatLog(this.#agent, threadId);
    }
    let log = this.#cache.get(threadId)?.log;
    if (!log || log.createdAt !== info.createdAt || !(await isStillValid(log))) {
      log = new ChatLog(this.#agent, threadId, info.createdAt);
      await log.update();
    }
    // In a new wrapper, since the cache takes the size only of a new value.
    this.#cache.set(threadId, { log }, { size: log.size });
    return log;
  }
}

async function isStillValid(log: ChatLog): Promise<boolean> {
  try {
    await log.update();
    return true;
  } catch (error) {
    if (error instanceof BridleError && error.code === 'thread-not-found') return false;
    throw error;
  }
}

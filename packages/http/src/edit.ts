import { delay } from '@ai-sdk/provider-utils';
import { BridleError, type ContentPart } from '@bridle/core';
import type { Message } from 'bridle-internal';
import { hasActed } from './acted.ts';
import { type ChatLog, replyIdOf } from './chat-log.ts';
import { toUiParts } from './content.ts';
import type { ChatHandlerOptions } from './options.ts';
import { Refusal } from './refusal.ts';
import type { SentMessage, Submission } from './submission.ts';

/** A run that has just ended, or was just told to stop, holds its thread a moment longer. */
const BUSY_PATIENCE_MS = 3_000;
const BUSY_RETRY_MS = 50;

type Edits = NonNullable<ChatHandlerOptions['edits']>;
type Sent = Submission & { message: SentMessage };

/**
 * Decides what a message is: a repeat of a stored one, or one to store. For an edit or a regeneration it first rewinds
 * the thread. Returns the message's version: its index in the log's `versions`, where one to store is missing as yet.
 */
export async function place(submission: Sent, log: ChatLog, edits: Edits): Promise<number> {
  const versions = (): Message[] => log.versions.get(submission.message.id) ?? [];
  const known = versions().length;
  const deadline = Date.now() + BUSY_PATIENCE_MS;
  for (;;) {
    const { position } = log;
    const count = versions().length;
    const stored = versions().at(-1);
    if (!stored) return 0;
    const same = await isSame(submission.message, stored, log, edits);
    // With a higher count, a twin of this request has got in first.
    if (same && !stored.rewound && (count > known || isRepeat(submission, stored, log, edits))) return count - 1;
    await checkEdit(submission, stored, same, log, edits);
    if (stored.rewound || (await rewind(log, stored, position))) return count;
    if (Date.now() > deadline) throw conflict('The agent is still replying. Stop it first.');
    await delay(BUSY_RETRY_MS);
    await log.update();
  }
}

/** Whether an unchanged message asks for the reply that it has, rather than a new one. */
function isRepeat(submission: Sent, stored: Message, log: ChatLog, edits: Edits): boolean {
  const { task } = stored;
  if (!task) return log.queued.has(stored);
  if (task !== log.tasks.at(-1)) return false;
  if (edits === 'none' || !submission.regenerate || namesReplacedReply(submission, stored)) return true;
  // `regenerate()` is also how a page retries after an error, so it joins a task that is under way or has failed.
  return !task.end || task.end.status === 'failed' || task.end.reason === 'paused';
}

function namesReplacedReply({ regenerate, messageId, message }: Sent, { task }: Message): boolean {
  if (!regenerate || !task || !messageId?.startsWith('reply-')) return false;
  return messageId !== message.id && messageId !== replyIdOf(task);
}

/** Whether a request asks for a new reply, and is not an old one that arrives late to undo what has happened since. */
async function isMeant(submission: Sent, stored: Message, same: boolean, log: ChatLog, edits: Edits): Promise<boolean> {
  const { message, regenerate, messageId } = submission;
  if (regenerate) return !namesReplacedReply(submission, stored);
  const versions = log.versions.get(message.id) ?? [];
  const differsFrom = async (version?: Message): Promise<boolean> =>
    version !== undefined && !(await isSame(message, version, log, edits));
  if (messageId !== message.id) return !same && differsFrom(versions[0]);
  // The edit that made the message what it is has been carried out already.
  return !same || stored.rewound || !(await differsFrom(versions.at(-2)));
}

async function checkEdit(submission: Sent, stored: Message, same: boolean, log: ChatLog, edits: Edits): Promise<void> {
  if (edits === 'none') throw conflict('Earlier messages cannot be edited or regenerated. Send a new message.');
  const meant = await isMeant(submission, stored, same, log, edits);
  // A message that is rewound comes back only if nothing has come since, as when a crash cut its edit in two.
  const stale = stored.rewound && [...log.messages.values()].some((other) => !other.rewound && isAfter(other, stored));
  if (!meant || stale) throw conflict('This chat has changed since that message. Reload it.');

  const from = stored.task?.seq ?? Infinity;
  const going = log.allTasks.filter((task) => task.seq >= from && (stored.rewound || !task.rewound));
  if (edits === 'safe' && (await hasActed(log.agent, going))) {
    throw conflict('The agent has acted since that message, so it cannot be edited or regenerated. Send a new one.');
  }
}

/** False if the thread is held, or has grown since `position`: what was checked then may no longer be true. */
async function rewind(log: ChatLog, { task }: Message, position: number): Promise<boolean> {
  if (!task) return false;
  try {
    await log.agent.thread(log.threadId).rewind({ task: task.id, position });
    return true;
  } catch (error) {
    if (error instanceof BridleError && error.code === 'thread-busy') return false;
    throw error;
  }
}

/** A client holds a message as it sent it or, after a reload, as a hook replaced it. Only an edit can change its files. */
async function isSame({ parts }: SentMessage, stored: Message, log: ChatLog, edits: Edits): Promise<boolean> {
  for (const content of new Set([stored.entry.content, stored.content])) {
    if (textOf(content) !== textOf(parts)) continue;
    if (edits === 'none' || filesOf(await toUiParts(content, log)) === filesOf(parts)) return true;
  }
  return false;
}

function textOf(parts: ContentPart[]): string {
  return parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
}

/** Without media types, which Bridle corrects. */
function filesOf(parts: ({ type: 'text' } | { type: 'file'; url: string })[]): string {
  return parts
    .flatMap((part) => (part.type === 'file' ? new URL(part.url).href.replace(/^data:[^,]*/, '') : []))
    .join();
}

function isAfter(a: Message, b: Message): boolean {
  return a.entry.seq > b.entry.seq;
}

function conflict(message: string): Refusal {
  return new Refusal('history-conflict', message);
}

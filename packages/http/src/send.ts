import { BridleError, type Input } from '@bridle/core';
import type { Task } from 'bridle-internal';
import { answeredQuestions, type GivenAnswer } from './answers.ts';
import { type ChatLog, dataFor } from './chat-log.ts';
import { place } from './edit.ts';
import type { Target } from './follow.ts';
import type { ChatHandlerOptions, ChatQueue } from './options.ts';
import { Refusal } from './refusal.ts';
import type { SentMessage, Submission } from './submission.ts';

/**
 * Stores what is new in a submission, and says which reply answers it. Sending the same thing again stores nothing:
 * the reply is then the one that it had, and is tried again if it has failed.
 */
export async function send(
  submission: Submission,
  log: ChatLog,
  { queue, answers, edits = 'none' }: { queue: ChatQueue; answers: GivenAnswer[] } & Pick<ChatHandlerOptions, 'edits'>,
): Promise<Target> {
  const { threadId, message } = submission;
  const version = message ? await place({ ...submission, message }, log, edits) : 0;
  const failedRun = (task: Task | undefined): number | undefined =>
    answers.length === 0 && log.end?.status === 'failed' && (!task || task === log.tasks.at(-1))
      ? log.lastRun
      : undefined;

  for (const { pending, answer } of answers) {
    await queue.answer(threadId, pending.id, answer).catch((error: unknown) => {
      // Another tab was first. The stream shows the answer that counted.
      if (!(error instanceof BridleError && ['already-answered', 'unknown-pending'].includes(error.code))) throw error;
    });
  }

  if (!message) {
    const given = new Set(answers.map(({ pending }) => pending.id));
    const [latest] =
      answeredQuestions(submission, log).findLast(([{ open, pending }]) => !open || given.has(pending.id)) ?? [];
    if (!latest) throw new Refusal('history-conflict', 'The last message answers nothing that this chat has asked.');
    return { find: () => latest.task, after: latest.seq, resumeAfter: failedRun(latest.task) };
  }

  const stored = log.versions.get(message.id)?.[version];
  if (!stored) {
    // A message id has no spaces, so no other message can take an edit's key.
    const key = version === 0 ? `http:${message.id}` : `http:${message.id} ${version}`;
    await queue.submit(threadId, inputOf(message), { key, data: dataFor(message.id) });
  }
  return {
    find: () => log.versions.get(message.id)?.[version]?.task,
    resumeAfter: stored && failedRun(stored.task),
  };
}

function inputOf({ parts }: SentMessage): Input {
  return parts.map((part) =>
    part.type === 'text'
      ? part
      : { type: 'file', mediaType: part.mediaType, filename: part.filename, data: new URL(part.url) },
  );
}

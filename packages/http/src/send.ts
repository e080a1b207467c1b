import { BridleError } from '@bridle/core';
import { type ChatLog, dataFor, type EntryOf, messageIdOf, type Question } from './chat-log.ts';
import type { Target } from './follow.ts';
import type { ChatQueue } from './options.ts';
import { Refusal } from './refusal.ts';
import type { Submission } from './submission.ts';

/**
 * Stores what is new in a submission, and says which reply answers it. Sending the same thing again stores nothing:
 * `repeat` is then true, and the reply is the one that it had.
 */
export async function send(
  submission: Submission,
  log: ChatLog,
  queue: ChatQueue,
): Promise<Target & { repeat: boolean }> {
  const { threadId, message } = submission;
  const stored = (): EntryOf<'input'> | undefined =>
    [...log.inputs.values()].findLast((input) => messageIdOf(input) === message?.id);
  let input = stored();
  if (input && message && !isRepeat(log, input, message.text)) {
    throw new Refusal('history-conflict', 'Earlier messages cannot be edited or regenerated. Send a new message.');
  }

  const answered = [...log.questions.values()].flatMap((question) => {
    const answer = submission.answerTo(question.pending);
    return answer ? { question, answer } : [];
  });
  let repeat = true;
  for (const { question, answer } of answered.filter(({ question }) => question.open)) {
    repeat = false;
    await queue.answer(threadId, question.pending.id, answer).catch((error: unknown) => {
      // Another tab was first. The stream shows the answer that counted.
      if (!(error instanceof BridleError && ['already-answered', 'unknown-pending'].includes(error.code))) throw error;
    });
  }

  if (!message) {
    const latest: Question | undefined = answered.at(-1)?.question;
    if (!latest) throw new Refusal('history-conflict', 'The last message answers nothing that this chat has asked.');
    return { find: () => latest.turn, after: latest.seq, repeat };
  }
  if (!input) {
    repeat = false;
    await queue.submit(threadId, message.input, { key: `http:${message.id}`, data: dataFor(message.id) });
  }
  return {
    find() {
      input ??= stored();
      return log.turns.findLast(({ inputs }) => inputs.some((candidate) => candidate === input));
    },
    repeat,
  };
}

function isRepeat(log: ChatLog, input: EntryOf<'input'>, text: string): boolean {
  const newest = log.queued.has(input) || log.turns.at(-1)?.inputs.includes(input);
  return newest === true && input.content.map((part) => (part.type === 'text' ? part.text : '')).join('') === text;
}

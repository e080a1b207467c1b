import { createUIMessageStream } from 'ai';
import type { Message, Task } from 'bridle-internal';
import { type ChatLog, messageIdOf, replyIdOf } from './chat-log.ts';
import { toUiParts } from './content.ts';
import type { Describe } from './failure.ts';
import type { ChatMessage, ChatThread, Chunk } from './message.ts';
import { Refusal } from './refusal.ts';
import { Reply } from './reply.ts';
import type { Page } from './submission.ts';

/** A page of the thread as `useChat` would hold it had it followed every stream. Only that page's files are read. */
export async function toMessages(
  log: ChatLog,
  { limit = Infinity, before }: Page,
  describe: Describe,
): Promise<Omit<ChatThread, 'status'>> {
  const items: (Message | Task)[] = log.tasks.flatMap((task) => [...task.messages, task]);
  // `useChat` sends answers only from its last message.
  const asking = log.blocked ? items.splice(-1) : [];
  const all = [...items, ...log.queued, ...asking];

  const end = before === undefined ? all.length : all.findLastIndex((item) => idOf(item) === before);
  if (end < 0) throw new Refusal('invalid-request', '`before` is not the id of a message in this chat.');
  const start = Math.max(0, end - limit);
  const messages: ChatMessage[] = [];
  for (const item of all.slice(start, end)) {
    messages.push('entry' in item ? await userMessage(log, item) : await assistantMessage(log, item, describe));
  }
  return { messages, ...(start > 0 && { before: messages[0]?.id }) };
}

function idOf(item: Message | Task): string {
  return 'entry' in item ? messageIdOf(item) : replyIdOf(item);
}

async function userMessage(log: ChatLog, message: Message): Promise<ChatMessage> {
  return { id: messageIdOf(message), role: 'user', parts: await toUiParts(message.content, log) };
}

// `readUIMessageStream` copies the message at every chunk, which is quadratic in a long task. `onEnd` builds it once.
async function assistantMessage(log: ChatLog, task: Task, describe: Describe): Promise<ChatMessage> {
  const reply = new Reply(log, task, describe);
  const chunks: Chunk[] = [reply.start()];
  for await (const chunk of reply.finish()) chunks.push(chunk);
  const message = Promise.withResolvers<ChatMessage>();
  await createUIMessageStream<ChatMessage>({
    execute({ writer }): void {
      for (const chunk of chunks) writer.write(chunk);
    },
    onEnd: ({ responseMessage }) => message.resolve(responseMessage),
  }).pipeTo(new WritableStream());
  return message.promise;
}

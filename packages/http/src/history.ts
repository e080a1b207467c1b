import { createUIMessageStream } from 'ai';
import { type ChatLog, type EntryOf, messageIdOf, type Turn } from './chat-log.ts';
import { toUiParts } from './content.ts';
import type { Describe } from './failure.ts';
import type { ChatMessage } from './message.ts';
import { Reply } from './reply.ts';

/** The whole thread as `useChat` would hold it had it followed every stream. */
export async function toMessages(log: ChatLog, describe: Describe): Promise<ChatMessage[]> {
  const messages: ChatMessage[] = [];
  for (const turn of log.turns) {
    for (const input of turn.inputs) messages.push(await userMessage(log, input));
    messages.push(await assistantMessage(log, turn, describe));
  }
  // `useChat` sends answers only from its last message.
  const asking = log.blocked ? messages.splice(-1) : [];
  for (const input of log.queued) messages.push(await userMessage(log, input));
  return [...messages, ...asking];
}

async function userMessage(log: ChatLog, input: EntryOf<'input'>): Promise<ChatMessage> {
  return { id: messageIdOf(input), role: 'user', parts: await toUiParts(input.content, log) };
}

// `readUIMessageStream` copies the message at every chunk, which is quadratic in a long task. `onEnd` builds it once.
async function assistantMessage(log: ChatLog, turn: Turn, describe: Describe): Promise<ChatMessage> {
  const reply = new Reply(log, turn, describe);
  const chunks = [reply.start()];
  for await (const chunk of reply.advance()) chunks.push(chunk);
  const message = Promise.withResolvers<ChatMessage>();
  await createUIMessageStream<ChatMessage>({
    execute({ writer }): void {
      for (const chunk of [...chunks, ...reply.finish()]) writer.write(chunk);
    },
    onEnd: ({ responseMessage }) => message.resolve(responseMessage),
  }).pipeTo(new WritableStream());
  return message.promise;
}

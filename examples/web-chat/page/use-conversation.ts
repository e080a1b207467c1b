import { Chat, useChat } from '@ai-sdk/react';
import type { ChatMessage } from '@bridle/http';
import { isToolUIPart, lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai';
import { useEffect, useEffectEvent, useState } from 'react';
import { RequestError, stopTask, transport } from './api.ts';
import { useSync } from './use-sync.ts';

/** A message that the server does not have yet. Its id stays the same, so sending it twice stores it once. */
export interface Unsent {
  id: string;
  text: string;
  /** It was typed during a reply, so it is no response to an approval that the reply goes on to ask for. */
  early?: boolean;
  failure?: string;
}

export interface Answer {
  id: string;
  approved: boolean;
  /** The arguments to run the call with, where the user has changed them. */
  input?: unknown;
}

export interface Conversation {
  messages: ChatMessage[];
  outbox: Unsent[];
  busy: boolean;
  /** What went wrong, in words for the user. */
  problem: string | undefined;
  /** Rises whenever the stored thread changes. */
  changes: number;
  /** Sends a message as soon as no reply is under way. With the `id` of an unsent one, sends that again. */
  send(text: string, id?: string): void;
  discard(id: string): void;
  /** Resolves to whether the server took the new text. */
  edit(messageId: string, text: string): Promise<boolean>;
  regenerate(messageId: string): void;
  /** Resumes a reply that failed. */
  retry(): void;
  answer(answer: Answer): void;
  stop(): void;
}

export function useConversation(id: string, stored: ChatMessage[]): Conversation {
  const [chat] = useState(() => new Chat<ChatMessage>({ id, messages: stored, transport }));
  const { messages, status, error } = useChat({ chat });
  const busy = status === 'submitted' || status === 'streaming';
  const { syncing, offline, changes } = useSync(chat, busy);
  const [unsent, setUnsent] = useState<Unsent[]>([]);
  const [problem, setProblem] = useState<string>();

  // A request can fail after the server has stored its message.
  const outbox = unsent.filter((each) => !messages.some((message) => message.id === each.id));
  const discard = (id: string): void => setUnsent((all) => all.filter((each) => each.id !== id));

  /** useChat changes its messages before it asks. If the server does not take the request, this undoes that and says why. */
  async function attempt(request: () => Promise<void>): Promise<string | undefined> {
    const before = chat.messages;
    setProblem(undefined);
    chat.clearError();
    await request();
    if (!(chat.error instanceof RequestError)) return undefined;
    chat.messages = before;
    return chat.error.message;
  }

  async function act(what: string, request: () => Promise<void>): Promise<boolean> {
    const failure = await attempt(request);
    if (failure) setProblem(`${what} ${failure}`);
    return !failure;
  }

  const deliver = useEffectEvent(async ({ id, text }: Unsent) => {
    discard(id);
    const failure = await attempt(() => chat.sendMessage({ id, role: 'user', parts: [{ type: 'text', text }] }));
    if (failure) setUnsent((all) => [...all, { id, text, failure }]);
  });
  const asking = messages.at(-1)?.metadata?.status === 'waiting';
  const next = busy || syncing ? undefined : outbox.find(({ early, failure }) => !failure && !(early && asking));
  useEffect(() => void (next && deliver(next)), [next]);

  async function sendAnswer({ input, ...response }: Answer): Promise<void> {
    if (input !== undefined) chat.messages = chat.messages.map((message) => withInput(message, response.id, input));
    await chat.addToolApprovalResponse(response);
    if (lastAssistantMessageIsCompleteWithApprovalResponses(chat)) await chat.sendMessage();
  }

  return {
    messages,
    outbox,
    busy,
    problem: problem ?? (offline ? 'The connection was lost. Trying again…' : unexplained(error, messages)),
    changes,
    discard,
    send: (text, id = crypto.randomUUID()) =>
      setUnsent((all) => [...all.filter((each) => each.id !== id), { id, text, early: busy }]),
    edit: (messageId, text) => act('The message was not changed.', () => chat.sendMessage({ messageId, text })),
    regenerate: (messageId) => void act('The reply was kept.', () => chat.regenerate({ messageId })),
    retry: () => void act('The reply was not resumed.', () => chat.regenerate()),
    answer: (answer) => void act('Your answer did not go through.', () => sendAnswer(answer)),
    stop: () => void stopTask(id).catch((error: Error) => setProblem(`The reply was not stopped. ${error.message}`)),
  };
}

/** The error of a stream, unless the page already tells of it. A lost connection is a `TypeError`. */
function unexplained(error: Error | undefined, messages: ChatMessage[]): string | undefined {
  const told = error instanceof RequestError || error instanceof TypeError;
  return told || messages.at(-1)?.metadata?.status === 'failed' ? undefined : error?.message;
}

function withInput(message: ChatMessage, approvalId: string, input: unknown): ChatMessage {
  const parts = message.parts.map((part) =>
    isToolUIPart(part) && part.approval?.id === approvalId ? { ...part, input } : part,
  );
  return { ...message, parts };
}

// Every request that the page makes.
import type { ChatMessage, ChatThread } from '@bridle/http';
import { DefaultChatTransport } from 'ai';
import type { ChatSummary } from '../chats.ts';

const UNREACHABLE = 'The server cannot be reached.';
const RECONNECT_MS = 250;
const OFFLINE_RECONNECT_MS = 2_000;

/** The server did not take a request. The message is fit to show. */
export class RequestError extends Error {}

async function request(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((cause: unknown) => {
    throw init?.signal?.aborted ? cause : new RequestError(UNREACHABLE, { cause });
  });
  if (response.ok) return response;
  // A proxy's error page is not JSON.
  const refusal = await response.json().catch(() => undefined);
  throw new RequestError(refusal?.error?.message ?? UNREACHABLE);
}

function route(id: string, name: string): string {
  return `/api/chat/${encodeURIComponent(id)}/${name}`;
}

/** Sends only the last message, since the server has the rest. */
export const transport = new DefaultChatTransport<ChatMessage>({
  fetch: request,
  prepareSendMessagesRequest: ({ id, messages, trigger, messageId }) => ({
    body: { id, message: messages.at(-1), trigger, messageId },
  }),
});

export async function loadChats(): Promise<ChatSummary[]> {
  return (await request('/api/chats')).json();
}

export async function loadThread(id: string): Promise<ChatThread> {
  return (await request(route(id, 'messages'))).json();
}

/** useChat's own `stop()` only closes the connection, and the run goes on. */
export async function stopTask(id: string): Promise<void> {
  await request(route(id, 'stop'), { method: 'POST' });
}

/** Calls `onChange` on each connection and each change to the chat, until the returned function is called. */
export function watchThread(id: string, onChange: () => void, onLost: () => void): () => void {
  let source: EventSource | undefined;
  let timer: number | undefined;

  function close(): void {
    source?.close();
    clearTimeout(timer);
  }

  function open(): void {
    close();
    // A browser has six connections to a host, so a hidden tab gives its own up.
    if (document.hidden) return;
    source = new EventSource(route(id, 'changes'));
    let heard = false;
    source.onmessage = () => {
      heard = true;
      onChange();
    };
    // EventSource would give up for good on a proxy's 502.
    source.onerror = () => {
      close();
      // The server also ends a stream on purpose, as when the chat is created.
      if (!heard) onLost();
      timer = window.setTimeout(open, heard ? RECONNECT_MS : OFFLINE_RECONNECT_MS);
    };
  }

  open();
  document.addEventListener('visibilitychange', open);
  return () => {
    close();
    document.removeEventListener('visibilitychange', open);
  };
}

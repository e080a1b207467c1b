import type { ChatThread } from '@bridle/http';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { Chat } from './chat.tsx';

// The chat's id is in the address, so a reload or a bookmark finds the same thread.
const id = new URLSearchParams(location.search).get('chat') ?? crypto.randomUUID();
history.replaceState(null, '', `?${new URLSearchParams({ chat: id })}`);

async function load(): Promise<ReactNode> {
  const response = await fetch(`/api/chat/${encodeURIComponent(id)}/messages`);
  if (!response.ok) throw new Error((await response.json()).error.message);
  const thread: ChatThread = await response.json();
  return <Chat id={id} stored={thread.messages} />;
}

void load()
  .catch((error: Error) => <p role="alert">{error.message}</p>)
  .then((page) => createRoot(document.getElementById('chat') as HTMLElement).render(page));

import { type ReactNode, useEffect, useState } from 'react';
import type { ChatSummary } from '../chats.ts';
import { loadChats } from './api.ts';

/** A column on a wide screen, and a popover on a narrow one. It is loaded again whenever `changes` rises. */
export function ChatList({ current, changes }: { current: string; changes: number }): ReactNode {
  const [chats, setChats] = useState<ChatSummary[]>([]);

  useEffect(() => {
    let newest = changes > 0;
    if (newest) {
      // Without the server the old list stays, and the chat says that the connection is lost.
      loadChats().then((loaded) => newest && setChats(loaded), console.warn);
    }
    return () => {
      newest = false;
    };
  }, [changes]);

  return (
    <nav id="chats" popover="auto" aria-label="Chats">
      {chats.length === 0 && <p className="hint">No chats yet.</p>}
      {chats.map(({ id, title, waiting }) => (
        <a key={id} href={`?${new URLSearchParams({ chat: id })}`} aria-current={id === current ? 'page' : undefined}>
          <span>{title}</span>
          {waiting && <small>Waits for you</small>}
        </a>
      ))}
    </nav>
  );
}

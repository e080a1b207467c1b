import type { Chat } from '@ai-sdk/react';
import type { ChatMessage } from '@bridle/http';
import { useEffect, useState } from 'react';
import { loadThread, watchThread } from './api.ts';

export interface Sync {
  /** Whether the stored thread is being loaded or followed. */
  syncing: boolean;
  offline: boolean;
  /** How many times the thread has changed. */
  changes: number;
}

/** Keeps `chat` equal to the stored thread, which other tabs and workers change too. It waits while `busy`. */
export function useSync(chat: Chat<ChatMessage>, busy: boolean): Sync {
  const [changes, setChanges] = useState(0);
  const [seen, setSeen] = useState(0);
  const [syncing, setSyncing] = useState(false);
  const [offline, setOffline] = useState(false);

  useEffect(() => {
    function onChange(): void {
      setOffline(false);
      setChanges((count) => count + 1);
    }
    return watchThread(chat.id, onChange, () => setOffline(true));
  }, [chat]);

  useEffect(() => {
    if (busy || syncing || seen === changes) return;
    setSyncing(true);
    catchUp(chat)
      .then(
        (done) => done && setSeen(changes),
        () => setSeen(changes),
      )
      .finally(() => setSyncing(false));
  }, [chat, busy, syncing, seen, changes]);

  return { syncing, offline, changes };
}

/** Returns false if the user changed the chat meanwhile, which makes what was loaded out of date. */
async function catchUp(chat: Chat<ChatMessage>): Promise<boolean> {
  const before = chat.messages;
  const { status, messages } = await loadThread(chat.id);
  if (chat.messages !== before) return false;
  chat.messages = messages;
  if (status === 'running' || messages.at(-1)?.role === 'user') await chat.resumeStream();
  return true;
}

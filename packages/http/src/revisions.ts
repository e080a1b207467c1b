import { BridleError } from '@bridle/core';
import type { ChatLog } from './chat-log.ts';
import { KEEP_ALIVE_MS } from './event-stream.ts';
import { Feed } from './feed.ts';
import type { Runner } from './runner.ts';

const RECONNECT_MS = 1_000;

/**
 * Server-sent events: one at once, and one whenever a page should load the messages again. It says nothing else of the chat, and ends
 * when the chat is created or deleted, so that the client's reconnect is authorized against the new owner.
 */
export async function* revisions(
  log: ChatLog,
  runner: Runner | undefined,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const feed = new Feed(log, runner, signal);
  let sentAt = Date.now();
  try {
    yield `retry: ${RECONNECT_MS}\n\n`;
    for (let sent: number | undefined; !signal.aborted; await feed.next()) {
      if (await feed.takeStale()) {
        if ((await log.agent.options.store.get(log.threadId))?.createdAt !== log.createdAt) return;
        if (log.createdAt !== undefined) await log.update();
      }
      const changed = sent !== log.revision;
      if (!changed && Date.now() - sentAt < KEEP_ALIVE_MS) continue;
      sent = log.revision;
      sentAt = Date.now();
      yield changed ? `data: ${sent}\n\n` : ':\n\n';
    }
  } catch (error) {
    if (!(error instanceof BridleError && error.code === 'thread-not-found')) throw error;
  } finally {
    feed.close();
  }
}

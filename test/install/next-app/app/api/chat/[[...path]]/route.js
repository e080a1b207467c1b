import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { createChatHandler } from '@bridle/http';
import { postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';

const agent = createAgent({
  model: scriptedModel([{ calls: [{ toolName: 'refund' }] }, 'Refunded.']),
  tools: { refund: tool({ inputSchema: { type: 'object' }, effects: 'write', execute: () => 'R-1' }) },
  // Both are bundled, and SQLite is used.
  store: process.env.NEXT_APP_DATABASE ? postgresStore(process.env.NEXT_APP_DATABASE) : sqliteStore('data/threads.db'),
});
const handler = createChatHandler({ agent, authorize: () => ({ owner: 'me' }) });

export { handler as GET, handler as POST };

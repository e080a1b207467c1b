// A program as a user would write it, with a scripted model and a tool that logs.
import { join } from 'node:path';
import { serveAcp } from '@bridle/acp';
import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { sqliteStore } from '@bridle/sqlite';

const chatter = tool({ inputSchema: { type: 'object' }, effects: [], execute: () => console.log('Chatter') });

await serveAcp({
  agent: ({ cwd }) =>
    createAgent({
      model: scriptedModel([{ calls: [{ toolName: 'chatter', input: {} }] }, 'Logged.']),
      tools: { chatter },
      store: sqliteStore(join(cwd, 'threads.db')),
    }),
});

import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { sqliteStore } from '@bridle/sqlite';

/** The bytes in `folder`, side files included, after a thread of `steps` calls with results of 1,024 characters. */
export async function diskUse(folder, steps) {
  const usage = { inputTokens: 12_345, outputTokens: 123 };
  const calls = Array.from({ length: steps }, (_, page) => ({
    calls: [{ toolName: 'fetch_page', input: { page } }],
    usage,
  }));
  const store = sqliteStore(join(folder, 'threads.db'));
  const result = await createAgent({
    store,
    model: scriptedModel([...calls, 'Done.']),
    limits: { steps: steps + 1 },
    contextWindow: 100_000_000,
    tools: {
      fetch_page: tool({
        inputSchema: { type: 'object', properties: { page: { type: 'number' } } },
        effects: 'read',
        execute: () => randomBytes(512).toString('hex'),
      }),
    },
  }).run('Read every page.');
  const size = () => readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  const open = size();
  await store.close();
  return { status: result.status, steps: result.steps, open, closed: size() };
}

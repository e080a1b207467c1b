import assert from 'node:assert/strict';
import { createAgent, tool } from '@bridle/core';
// The workspace's copies, which core uses too. An application has one copy of each, and this package's would be a second.
import { z } from '../../../node_modules/zod/index.js';
import { modelFor, scriptedModel } from '../ai-sdk-model.js';
import { script, shapeOf } from '../script.js';

const PROVIDER = import.meta.resolve('../../../node_modules/@ai-sdk/anthropic/dist/index.js');

function agentFor({ instructions, tools, contextWindow }, model, store) {
  return createAgent({
    model,
    store,
    instructions,
    tools: Object.fromEntries(
      tools.map((each) => {
        const { name, description, execute } = each;
        return [name, tool({ description, inputSchema: z.object(shapeOf(each, z)), effects: 'read', execute })];
      }),
    ),
    limits: { steps: 100_000 },
    ...(contextWindow ? { contextWindow } : { compaction: [], contextWindow: 100_000_000 }),
  });
}

export async function prepare(job) {
  const store = job.folder && (await import('@bridle/sqlite')).sqliteStore(`${job.folder}/threads.db`);
  const agent = agentFor(job, await modelFor(job, PROVIDER), store);
  const run = async (task, onText) => {
    const thread = agent.thread(store && 'stored');
    const { status } = await thread.run(task).on('text-delta', ({ text }) => onText(text));
    assert.equal(status, 'completed');
  };
  return Object.assign(run, { close: () => store?.close() });
}

/** From a closed file to the model's next request. */
export async function prepareOpen(job) {
  const { sqliteStore } = await import('@bridle/sqlite');
  return () =>
    new Promise((resolve, reject) => {
      const model = scriptedModel((lastResult, countResults) => {
        resolve(Number.parseInt(lastResult, 10) + 1);
        return script(job)(lastResult, countResults);
      });
      agentFor(job, model, sqliteStore(`${job.folder}/threads.db`))
        .thread('stored')
        .run('Go on.')
        .catch(reject);
    });
}

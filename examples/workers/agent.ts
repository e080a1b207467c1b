import { setTimeout as sleep } from 'node:timers/promises';
import { anthropic } from '@ai-sdk/anthropic';
import { createAgent, tool } from '@bridle/core';
import { type ScriptedModel, type ScriptedStep, scriptedModel } from '@bridle/core/testing';
import { modelInfo } from '@bridle/models';
import { postgresStore } from '@bridle/postgres';
import { z } from 'zod';

const { ANTHROPIC_API_KEY, DATABASE_URL } = process.env;
if (!DATABASE_URL) {
  console.error('Set DATABASE_URL to a PostgreSQL database, such as postgres://user:password@localhost/app.');
  process.exit(2);
}

const STAGES = ['pick', 'pack', 'ship'] as const;

/** It goes by the request, as a model does, because any worker may get any step. */
const reply: ScriptedStep = ({ prompt }) => {
  const stage = STAGES[prompt.filter(({ role }) => role === 'tool').length];
  return stage ? { calls: [{ toolName: 'fulfil', input: { stage } }] } : 'The order is on its way.';
};
const scripted: ScriptedModel = {
  ...scriptedModel([]),
  doStream: (request) => scriptedModel([reply]).doStream(request),
};

export const isScripted: boolean = !ANTHROPIC_API_KEY;
export const store = postgresStore(DATABASE_URL, { schema: 'bridle_workers_example' });

/** The same in every process. It holds no thread, so one serves them all. */
export const agent = createAgent({
  model: isScripted ? scripted : anthropic('claude-sonnet-5-5'),
  modelInfo,
  store,
  instructions: 'You fulfil orders: pick, pack and ship, one at a time. Then confirm in one sentence.',
  tools: {
    fulfil: tool({
      description: 'Do one stage of the current order.',
      inputSchema: z.object({ stage: z.enum(STAGES) }),
      // A real tool earns this by giving its service `toolCallId` as an idempotency key.
      idempotent: true,
      async execute({ stage }, { metadata }): Promise<string> {
        await sleep(300);
        console.log(`worker ${process.pid}: ${stage} order ${metadata.order}`);
        return 'Done.';
      },
    }),
  },
});

import { createAgent, type RunResult, tool } from '@bridle/core';
import { modelInfo } from '@bridle/models';
import { sqliteStore } from '@bridle/sqlite';
import { z } from 'zod';
import { chooseModel } from './model.ts';

const [decision = 'approve', ...reason] = process.argv.slice(2);
if (decision !== 'approve' && decision !== 'deny') {
  console.error('The arguments are: [approve | deny [REASON]]');
  process.exit(2);
}

const store = sqliteStore('.bridle/threads.db');
const agent = createAgent({
  model: chooseModel(),
  modelInfo,
  store,
  instructions: 'You handle refunds for a shop. Use the refund tool, then tell the customer the outcome.',
  tools: {
    refund: tool({
      description: 'Refund an order.',
      inputSchema: z.object({ order: z.string(), dollars: z.number().positive() }),
      needsApproval: true,
      execute({ order, dollars }): string {
        console.log(`(The refund tool runs: $${dollars} for order ${order}.)`);
        return `Refunded $${dollars}.`;
      },
    }),
  },
});

/** Nothing but the file connects this process with the one that asked. */
async function answer(threadId: string): Promise<RunResult> {
  const thread = agent.thread(threadId);
  for (const { id, toolName, input } of (await thread.inspect()).pending) {
    console.log(`${decision === 'approve' ? 'Approving' : 'Denying'}: ${toolName} ${JSON.stringify(input)}`);
    await thread.answer(id, { approved: decision === 'approve', reason: reason.join(' ') || undefined });
  }
  return thread.resume();
}

async function ask(request: string): Promise<RunResult> {
  console.log(`Customer: ${request}`);
  return agent.run(request);
}

const [waiting] = (await agent.threads({ status: 'waiting', limit: 1 })).threads;
const result = await (waiting ? answer(waiting.id) : ask('Order A-1042 arrived broken. Please refund my $59.'));

if (result.text) console.log(`Agent: ${result.text}`);
for (const { toolName, input } of result.pending) console.log(`Needs approval: ${toolName} ${JSON.stringify(input)}`);
console.log(`Status: ${result.status}`);
if (result.status === 'waiting') console.log('Start this again to approve, or with the argument "deny" to refuse.');
await store.close();

import { anthropic } from '@ai-sdk/anthropic';
import { type Agent, checklist, createAgent, type ToolSet, tool } from '@bridle/core';
import { modelInfo } from '@bridle/models';
import { z } from 'zod';
import type { Databases } from './databases.ts';
import { scriptedClerk } from './scripted-clerk.ts';
import { findOrder, ORDERS, type Shop } from './shop.ts';

/** A real model's id, or nothing where there is no key. */
export const modelId = process.env.ANTHROPIC_API_KEY ? (process.env.MODEL ?? 'claude-sonnet-5-5') : undefined;

const orderInput = z.object({ id: z.string().describe('The order number') });

// An amount that the user changes must pass this schema too.
const refundInput = orderInput
  .extend({ euros: z.number().positive().multipleOf(0.01).optional().describe('The amount. Default: in full') })
  .refine(({ id, euros = 0 }) => ORDERS.every((order) => order.id !== id || euros <= order.euros), {
    error: 'A refund cannot be more than the order cost.',
  });

function toolsFor(shop: Shop): ToolSet {
  return {
    look_up_order: tool({
      description: 'Look up an order, and its refund if it has had one.',
      inputSchema: orderInput,
      effects: 'read',
      execute: async ({ id }) => ({ ...findOrder(id), refund: await shop.refundOf(findOrder(id)) }),
    }),
    refund_order: tool({
      description: 'Refund an order, once. Returns a receipt number.',
      inputSchema: refundInput,
      // A write waits for the user's approval.
      effects: 'write',
      // With the key below, a call that a crash cut short is safe to run again.
      idempotent: true,
      preview({ id, euros }) {
        const order = findOrder(id);
        return `Refund €${euros ?? order.euros} for order ${id}: ${order.item}`;
      },
      async execute({ id, euros }, { threadId, toolCallId }) {
        const order = findOrder(id);
        return (await shop.refund(order, euros ?? order.euros, `${threadId}/${toolCallId}`)).receipt;
      },
    }),
  };
}

const receipts = checklist({
  items: [
    {
      id: 'receipts',
      description: 'The reply gives the receipt number of every refund',
      check: ({ task, claim }) =>
        task.calls
          .filter(({ toolName, result }) => toolName === 'refund_order' && result?.status === 'ok')
          .every(({ result }) => claim.text.includes(String(result?.output.value))),
    },
  ],
});

export function createClerk({ store, shop }: Databases): Agent {
  return createAgent({
    model: modelId ? anthropic(modelId) : scriptedClerk,
    modelInfo,
    instructions: 'You help the staff of a shop with orders. Look an order up before you refund it. Write plain text.',
    tools: toolsFor(shop),
    plugins: [receipts],
    store,
  });
}

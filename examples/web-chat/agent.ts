import { anthropic } from '@ai-sdk/anthropic';
import { type Agent, checklist, createAgent, type Store, tool } from '@bridle/core';
import { z } from 'zod';
import { scriptedClerk } from './scripted-clerk.ts';

/** A real model's id, or nothing where there is no key. */
export const modelId = process.env.ANTHROPIC_API_KEY ? (process.env.MODEL ?? 'claude-sonnet-5-5') : undefined;

const ORDERS = [
  { id: '1042', item: 'Enamel teapot', euros: 38, delivery: 'The courier reports a crushed box.' },
  { id: '1043', item: 'Two linen napkins', euros: 14, delivery: 'Delivered in good order.' },
];

const orderInput = z.object({ id: z.string().describe('The order number') });

function findOrder(id: string): (typeof ORDERS)[number] {
  const order = ORDERS.find((each) => each.id === id);
  if (!order) throw new Error(`There is no order ${id}. The orders are ${ORDERS.map((each) => each.id).join(', ')}.`);
  return order;
}

const tools = {
  look_up_order: tool({
    description: 'Look up an order.',
    inputSchema: orderInput,
    effects: 'read',
    execute: ({ id }) => findOrder(id),
  }),
  refund_order: tool({
    description: 'Refund an order in full. Returns a receipt number.',
    inputSchema: orderInput,
    // A write waits for the user's approval.
    effects: 'write',
    preview: ({ id }) => `Refund €${findOrder(id).euros} for order ${id}: ${findOrder(id).item}`,
    // No money moves here. Give a payment API the `toolCallId` of the second argument as its idempotency key.
    execute: ({ id }) => `R-${findOrder(id).id}`,
  }),
};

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

export function createClerk(store: Store): Agent {
  return createAgent({
    model: modelId ? anthropic(modelId) : scriptedClerk,
    instructions: 'You help the staff of a shop with orders. Look an order up before you refund it. Write plain text.',
    tools,
    plugins: [receipts],
    store,
  });
}

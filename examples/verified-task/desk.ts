import { tool } from '@bridle/core';
import { z } from 'zod';

/** Stands in for your billing system and help desk. */
export const desk = {
  charges: [
    { id: 'ch_1', order: 'A-1042', cents: 4900, refunded: false },
    { id: 'ch_2', order: 'A-1042', cents: 4900, refunded: false },
    { id: 'ch_3', order: 'A-1077', cents: 1250, refunded: false },
  ],
  draft: '',
};

export const tools = {
  list_charges: tool({
    description: "List the customer's charges.",
    inputSchema: z.object({}),
    effects: 'read',
    execute: () => desk.charges,
  }),
  refund: tool({
    description: 'Refund one charge in full.',
    inputSchema: z.object({ chargeId: z.string() }),
    effects: ({ chargeId }) => [{ kind: 'write', resource: `charges/${chargeId}` }],
    idempotent: true,
    execute({ chargeId }): string {
      const charge = desk.charges.find(({ id }) => id === chargeId);
      if (!charge) throw new Error(`There is no charge ${chargeId}. Use list_charges.`);
      charge.refunded = true;
      return `Refunded $${(charge.cents / 100).toFixed(2)}. It reaches the card in 5 to 10 days.`;
    },
  }),
  save_reply: tool({
    description: 'Save the reply to the customer, replacing any earlier draft.',
    inputSchema: z.object({ text: z.string() }),
    effects: [{ kind: 'write', resource: 'draft' }],
    idempotent: true,
    execute({ text }): string {
      desk.draft = text;
      return 'Saved.';
    },
  }),
};

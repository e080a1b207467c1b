import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { z } from 'zod';
import { budget } from './budget.ts';

const buy = tool({
  description: 'Buy an item.',
  inputSchema: z.object({ item: z.string(), price: z.number().positive() }),
  // Writes take turns, so each purchase is gated after the one before it is counted.
  effects: 'write',
  execute: ({ item }) => `Bought the ${item}.`,
});

console.log('The model is scripted. Put any AI SDK model in its place.');
const order = Object.entries({ desk: 70, chair: 50, lamp: 20 });
const model = scriptedModel([
  { calls: order.map(([item, price]) => ({ toolName: 'buy', input: { item, price } })) },
  'I bought the desk and the lamp. The chair was over the budget.',
]);

const result = await createAgent({ model, tools: { buy }, plugins: [budget(100)] })
  .run('Furnish my office.')
  .on('tool-result', ({ status, output }) => console.log(`${status}: ${output.value}`));
console.log(result.text);

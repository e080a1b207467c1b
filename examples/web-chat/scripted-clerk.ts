// Stands in for a model when there is no key. It looks up the order that the last message names, and tries to refund it.

import { setTimeout as sleep } from 'node:timers/promises';
import { type ScriptedResponse, scriptedModel } from '@bridle/core/testing';
import { wrapLanguageModel } from 'ai';
import { ORDERS, type Order, type Refund } from './shop.ts';

type Prompt = Parameters<ReturnType<typeof scriptedModel>['doStream']>[0]['prompt'];
type Script = ScriptedResponse & { cite?: boolean };

const WORD_MS = Number(process.env.SCRIPTED_WORD_MS ?? 40);
const POLICY = {
  sourceType: 'url',
  id: 'policy',
  url: 'https://shop.example/returns',
  title: 'Returns policy',
} as const;
const HINT = `Try one of ${ORDERS.map(({ id }) => id).join(', ')}.`;

function respond(prompt: Prompt): Script {
  const asked = prompt.findLastIndex((message) => wordsOf(message) !== undefined);
  const id = /\b\d{4}\b/.exec(wordsOf(prompt[asked]) ?? '')?.[0];
  if (!id) return { text: `I am a script, and all I can do is refund an order. ${HINT}` };

  const result = prompt
    .slice(asked)
    .findLast((message) => message.role === 'tool')
    ?.content.find((part) => part.type === 'tool-result');
  if (!result) {
    return {
      reasoning: 'I should see the order before I decide.',
      calls: [{ toolName: 'look_up_order', input: { id } }],
    };
  }
  const { toolName, output } = result;
  if (toolName === 'look_up_order') {
    if (output.type !== 'json') return { text: `I cannot find order ${id}. ${HINT}` };
    const { euros, refund } = output.value as unknown as Order & { refund?: Refund };
    if (refund) return { text: `Order ${id} was already refunded: €${refund.euros}, with receipt ${refund.receipt}.` };
    return {
      text: `I found order ${id}. Our returns policy allows a full refund.`,
      cite: true,
      calls: [{ toolName: 'refund_order', input: { id, euros } }],
    };
  }
  const receipt = /\bR-\d+/.exec(JSON.stringify(output))?.[0];
  if (!receipt) return { text: 'Understood. Nothing was refunded.' };
  return {
    text: `Order ${id} is refunded, with receipt ${receipt}. Reload this page whenever you like, even while I am writing: the conversation lives on the server, so the page catches up and nothing happens twice.`,
  };
}

/** The last thing that the user wrote in a message. Bridle's notes to the model have the same role. */
function wordsOf(message: Prompt[number] | undefined): string | undefined {
  if (message?.role !== 'user') return undefined;
  const texts = message.content.flatMap((part) => (part.type === 'text' ? part.text : []));
  return texts.findLast((text) => !text.startsWith('<harness-note>'));
}

export const scriptedClerk = wrapLanguageModel({
  model: scriptedModel([]),
  middleware: {
    async wrapStream({ params }) {
      const { cite, ...response } = respond(params.prompt);
      const { stream } = await scriptedModel([response]).doStream(params);
      return {
        stream: stream.pipeThrough(
          new TransformStream({
            async transform(part, controller): Promise<void> {
              if (part.type === 'text-end' && cite) controller.enqueue({ type: 'source', ...POLICY });
              if (part.type !== 'text-delta' && part.type !== 'reasoning-delta') return controller.enqueue(part);
              for (const delta of part.delta.split(/(?= )/))
                controller.enqueue(await sleep(WORD_MS, { ...part, delta }));
            },
          }),
        ),
      };
    },
  },
});

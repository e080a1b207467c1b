// Stands in for a model when there is no key. Whatever it is told, it looks an order up and tries to refund it.

import { setTimeout as sleep } from 'node:timers/promises';
import { type ScriptedResponse, scriptedModel } from '@bridle/core/testing';
import { wrapLanguageModel } from 'ai';

type Model = ReturnType<typeof scriptedModel>;
type Prompt = Parameters<Model['doStream']>[0]['prompt'];

const WORD_MS = 40;

function respond(prompt: Prompt): ScriptedResponse {
  const asked = prompt.findLastIndex(({ role, content }) => role === 'assistant' && !hasCall(content));
  const turn = prompt.slice(asked + 1);
  const said = JSON.stringify(turn.filter(({ role }) => role === 'user'));
  const input = { id: /\b\d{4}\b/.exec(said)?.[0] ?? '1042' };
  const result = turn
    .findLast((message) => message.role === 'tool')
    ?.content.find((part) => part.type === 'tool-result');
  if (!result) {
    return { reasoning: 'I should see the order before I decide.', calls: [{ toolName: 'look_up_order', input }] };
  }
  const { toolName, output } = result;
  if (toolName === 'look_up_order') {
    if (output.type !== 'json') return { text: `I cannot find order ${input.id}. Try 1042 or 1043.` };
    return {
      text: `I found order ${input.id}. I can refund it in full.`,
      calls: [{ toolName: 'refund_order', input }],
    };
  }
  if (output.type !== 'text' || !output.value.startsWith('R-')) return { text: 'Understood. Nothing was refunded.' };
  return {
    text: `Order ${input.id} is refunded, with receipt ${output.value}. Reload this page whenever you like, even while I am writing: the conversation lives on the server, so the page catches up and nothing happens twice.`,
  };
}

function hasCall(content: Prompt[number]['content']): boolean {
  return typeof content !== 'string' && content.some(({ type }) => type === 'tool-call');
}

export const scriptedClerk = wrapLanguageModel({
  model: scriptedModel([]),
  middleware: {
    async wrapStream({ params }) {
      const { stream } = await scriptedModel([respond(params.prompt)]).doStream(params);
      return {
        stream: stream.pipeThrough(
          new TransformStream({
            async transform(part, controller): Promise<void> {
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

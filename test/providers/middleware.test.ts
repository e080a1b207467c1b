// The recipe of docs/guides/local-model.md for a model with no native calls, through the real middleware and provider package.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { hermesToolMiddleware } from '@ai-sdk-tool/parser';
import { createAgent, tool } from '@bridle/core';
import { wrapLanguageModel } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';

const CALL = '<tool_call>{"name":"get_weather","arguments":{"city":"Oslo"}}</tool_call>';

async function runWith(replies, options = {}) {
  const [bodies, cities] = [[], []];
  const fetch = async (_, init) => {
    const content = replies[bodies.length];
    bodies.push(JSON.parse(init.body));
    if (!bodies.at(-1).stream) return Response.json({ choices: [{ message: { content }, finish_reason: 'stop' }] });
    const choices = [
      ...content.match(/.{1,7}/gs).map((piece) => ({ delta: { content: piece } })),
      { finish_reason: 'stop' },
    ];
    return new Response(choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`).join(''));
  };
  const local = createOpenAICompatible({ name: 'local', baseURL: 'http://stand-in.invalid/v1', fetch });
  const result = await createAgent({
    model: wrapLanguageModel({ model: local('gemma3'), middleware: hermesToolMiddleware }),
    instructions: 'Be brief.',
    settings: { providerOptions: { toolCallMiddleware: { emitRawToolCallTextOnError: true } } },
    tools: {
      get_weather: tool({
        inputSchema: z.object({ city: z.string() }),
        execute: ({ city }) => `${cities.push(city) + 3} degrees`,
      }),
    },
    autonomy: 'act',
    ...options,
  }).run('How cold is Oslo?');
  return { result, bodies, cities };
}

test('a call in markup runs, and its result goes back as text', async () => {
  const { result, bodies, cities } = await runWith([CALL, 'It is 4 degrees.']);
  expect(result).toMatchObject({ status: 'completed', text: 'It is 4 degrees.' });
  expect(cities).toEqual(['Oslo']);
  expect(bodies[1].tools).toBeUndefined();
  expect(bodies[1].messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
  expect(bodies[1].messages[3].content).toContain('4 degrees');
});

test('markup that cannot be parsed is not taken for an answer', async () => {
  const { result, cities } = await runWith([`Checking. ${CALL.replace('"Oslo"}}', 'Oslo')}`, CALL, 'It is 4 degrees.']);
  expect(result.text).toBe('It is 4 degrees.');
  expect(cities).toEqual(['Oslo']);
});

test('a forced call runs', async () => {
  const replies = [CALL.replace(/<\/?tool_call>/g, ''), 'It is 4 degrees.'];
  expect((await runWith(replies, { toolChoice: 'required' })).cities).toEqual(['Oslo']);
});

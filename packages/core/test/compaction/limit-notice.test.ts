import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { afterEach, expect, it, vi } from 'vitest';

afterEach(() => vi.useRealTimers());

/** Each step takes a minute, 100 tokens and one unit of cost. */
function start(limits) {
  vi.useFakeTimers({ toFake: ['Date'] });
  const usage = { inputTokens: 90, outputTokens: 10 };
  const model = scriptedModel(
    Array.from({ length: 200 }, (_, n) => ({ calls: [{ toolName: 'work', input: { n } }], usage })),
  );
  const work = tool({ inputSchema: { type: 'object' }, execute: () => void vi.setSystemTime(Date.now() + 60_000) });
  const thread = createAgent({ model, tools: { work }, limits, modelInfo: () => ({ cost: () => 1 }) }).thread();
  const notices = () =>
    model.requests.map(({ prompt }) => JSON.stringify(prompt).match(/near its limit on [^.]*/g) ?? []);
  return { thread, notices };
}

it.each([
  [{ steps: 20 }, 16, 'steps, with room for about 4'],
  [{ steps: 150 }, 125, 'steps, with room for about 25'],
  [{ durationMs: 1_200_000 }, 16, 'time, with room for about 4'],
  [{ cost: 20, tokens: 2000 }, 16, 'cost, with room for about 4'],
  [{ tokens: 2000 }, 16, 'tokens, with room for about 4'],
  [{ cost: 4 }, 2, 'cost, with room for about 2'],
])('with %j the model is told once, after %i steps', async (limits, steps, text) => {
  const { thread, notices } = start(limits);
  expect((await thread.run('Go')).status).toBe('limit');
  expect(notices().findIndex((found) => found.length > 0)).toBe(steps);
  expect(notices().at(-1)).toEqual([expect.stringContaining(text)]);
});

it('the model is told again for each new allowance', async () => {
  const { thread, notices } = start({ steps: 10 });
  await thread.run('Go');
  await thread.resume();
  await thread.run('Again');
  expect([7, 8, 17, 18, 27, 28].map((index) => notices()[index].length)).toEqual([0, 1, 1, 2, 2, 3]);
});

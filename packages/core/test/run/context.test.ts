import { scriptedModel } from '@bridle/core/testing';
import { afterEach, expect, it, vi } from 'vitest';
import { call, play, resultsIn, scripted, spy } from '../support.ts';

afterEach(() => vi.useRealTimers());

async function seenByTool(execute, options = {}) {
  const steps = [{ ...call('look'), usage: { inputTokens: 5, outputTokens: 2 } }, 'ok'];
  const { agent, model } = scripted(steps, { ...options, tools: { look: spy({ execute: (_, ctx) => execute(ctx) }) } });
  const outcome = await play(agent.run('go'));
  return { ...outcome, value: resultsIn(model.requests[1])[0].value };
}

it('shows what the task has used of each limit', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const limits = { steps: 9, tokens: 100, cost: 3, durationMs: 600_000 };
  const plugins = [{ name: 'slow', beforeStep: () => void vi.setSystemTime(Date.now() + 40) }];
  const { value } = await seenByTool((ctx) => ctx.budget, { limits, plugins, modelInfo: () => ({ cost: () => 0.5 }) });
  expect(value).toEqual({
    steps: { used: 1, limit: 9 },
    tokens: { used: 7, limit: 100 },
    cost: { used: 0.5, limit: 3 },
    durationMs: { used: 40, limit: 600_000 },
  });
});

it('shows an unused budget before the first task has begun', async () => {
  const plugins = [{ name: 'p', beforeInput: (_, { budget }) => ({ refuse: `${budget.steps.used} steps` }) }];
  expect((await scripted([], { plugins }).agent.run('go')).reason).toBe('0 steps');
});

it("shows the autonomy, the models and the plugins' diff", async () => {
  const { value } = await seenByTool(
    async (ctx) => [ctx.autonomy, ctx.models.map(({ modelId }) => modelId), await ctx.diff()],
    {
      autonomy: 'act',
      fallbackModels: [scriptedModel([], { modelId: 'spare' })],
      plugins: [{ name: 'p', taskDiff: () => '+line' }],
    },
  );
  expect(value).toEqual(['act', ['scripted', 'spare'], '+line']);
});

it("passes a warning to the host's listeners", async () => {
  const { warnings } = await seenByTool((ctx) => ctx.emit({ type: 'warning', message: 'Low on ink.' }));
  expect(warnings).toEqual(['Low on ink.']);
});

it('runs work in a span under the name given', async () => {
  const spans = [];
  const plugins = [{ name: 'p', trace: (span) => void spans.push(span) }];
  const { value } = await seenByTool((ctx) => ctx.trace('lookup', async () => 'found'), { plugins });
  expect([value, spans.filter(({ kind }) => kind === 'custom')]).toMatchObject(['found', [{ name: 'lookup' }]]);
});

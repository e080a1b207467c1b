import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import { call, play, scripted, spy } from '../support.ts';

const paid = (step) => ({ ...step, usage: { outputTokens: 2 } });
const pricedAt = (cost) => ({ modelInfo: () => ({ cost }) });
const limits = { cost: 10 };
const NO_PRICE = 'limits.cost is set, and the model "judge" of scripted has no price';
const broken = () => {
  throw new Error('no table');
};

describe('with no budget', () => {
  it.each([
    [0, 0],
    [1.5, 1.5],
    [-1, undefined],
    [Infinity, undefined],
    [Number.NaN, undefined],
  ])('a price of %d is counted as %s', async (price, cost) => {
    const { result, warnings } = await play(
      scripted(
        ['ok'],
        pricedAt(() => price),
      ).agent.run('go'),
    );
    expect([result.status, result.usage.cost, warnings]).toEqual(['completed', cost, []]);
  });

  it('a model may have a window and no price', async () => {
    const { agent } = scripted(['ok'], { modelInfo: () => ({ contextWindow: 50_000 }) });
    expect((await agent.run('go')).status).toBe('completed');
  });

  it('a price function is given a copy of the usage', async () => {
    const { agent } = scripted(
      [paid({ text: 'ok' })],
      pricedAt((usage) => usage.outputTokens--),
    );
    expect((await agent.run('go')).usage).toMatchObject({ outputTokens: 2, cost: 2 });
  });

  it('a price function that throws fails the step', async () => {
    await expect(scripted(['ok'], pricedAt(broken)).agent.run('go')).rejects.toMatchObject({
      code: 'invalid-option',
      message: "modelInfo's cost for scripted failed: no table",
    });
  });
});

describe('with a budget', () => {
  it.each([
    ['is unknown', undefined, 0, NO_PRICE],
    ['has no price', { contextWindow: 50_000 }, 0, NO_PRICE],
    ['has a price that is no number', { cost: () => Number.NaN }, 1, NO_PRICE],
    ['has a price that throws', { cost: broken }, 1, 'cost for judge failed: no table'],
  ])('a model that %s fails the run, even from a tool that catches it', async (_, info, requests, message) => {
    const model = scriptedModel([paid({ text: 'Fine.' })], { modelId: 'judge' });
    const ask = spy({ execute: (_, ctx) => ctx.generate({ model, prompt: 'Well?' }).catch(() => 'caught') });
    const modelInfo = ({ modelId }) => (modelId === 'judge' ? info : { cost: () => 1 });
    const { error } = await play(
      scripted([paid(call('ask')), 'ok'], { tools: { ask }, limits, modelInfo }).agent.run('go'),
    );
    expect(error).toMatchObject({ code: 'invalid-option', message: expect.stringContaining(message) });
    expect(model.requests).toHaveLength(requests);
  });

  const [bare, answer] = [call('look'), { text: 'ok' }];
  const WARNING = expect.stringMatching(
    /^limits.cost cannot count a response: scripted reports no usage.*includeUsage/,
  );
  it.each([
    ['every response has usage', [paid(bare), paid(answer)], 'completed', []],
    ['three responses lack it', [bare, bare, answer], 'completed', [WARNING]],
    ['all but the first lack it', [paid(bare), bare, bare, answer], 'completed', [WARNING]],
    ['the first four lack it', [bare, bare, bare, answer], 'invalid-option', [WARNING]],
  ])('counts what it can where %s', async (_, steps, end, expected) => {
    const { agent } = scripted(steps, { tools: { look: spy({ polls: true }) }, limits, ...pricedAt(() => 1) });
    const { result, error, warnings } = await play(agent.run('go'));
    expect([result?.status ?? error.code, warnings]).toEqual([end, expected]);
  });

  it("a child's tool cannot generate once its parent's is spent", async () => {
    const ask = spy({ needsApproval: true, execute: (_, ctx) => ctx.generate({ prompt: 'Well?' }) });
    const child = scripted([paid(call('ask'))], { tools: { ask } });
    const said = [];
    const spawn = spy({ execute: (_, ctx) => ctx.spawn(child.agent, 'go') });
    // The parent learns what the child has spent when the child stops to wait.
    const thread = scripted([paid(call('spawn'))], { tools: { spawn }, limits, ...pricedAt(() => 5) }).agent.thread();
    const { pending } = await thread.run('go');
    await thread.answer(pending[0].id, { approved: true });
    await thread.resume().on('tool-result', ({ output }) => said.push(output.value));
    expect([said[0], child.model.requests.length]).toEqual([
      expect.stringContaining('budget (limits.cost) is spent'),
      1,
    ]);
  });

  it('a hook may still generate between steps once it is spent', async () => {
    const beforeFinish = async (_, ctx) => ({ stop: (await ctx.generate({ prompt: 'Well?' })).text });
    const options = { plugins: [{ name: 'p', beforeFinish }], limits, ...pricedAt(() => 10) };
    const { agent } = scripted([paid(answer), paid({ text: 'Judged.' })], options);
    expect(await agent.run('go')).toMatchObject({ reason: 'Judged.', usage: { cost: 20 } });
  });
});

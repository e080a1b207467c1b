import { scriptedModel } from '@bridle/core/testing';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { call, collect, fakeTimers, httpError, ofType, play, resultsIn, scripted, spy } from '../support.ts';

afterEach(() => vi.useRealTimers());

/** A tool calls `generate`, and the agent's own model has `replies` for it. */
function generating(request, replies = [], options = {}) {
  const tools = { ask: spy({ execute: (_, ctx) => ctx.generate(request) }) };
  return scripted([call('ask'), ...replies, 'ok'], { tools, ...options });
}
const answerTo = (model) => resultsIn(model.requests.at(-1))[0].value;

describe('generate', () => {
  it('sends the instructions, the prompt and the settings, and stores what it used', async () => {
    const request = { instructions: 'Judge \ud800', prompt: 'Well \ud800', temperature: 0 };
    const { agent, model } = generating(request, [{ reasoning: 'Hm.', text: 'Fine.', usage: { outputTokens: 3 } }]);
    await agent.thread('t').run('go');
    expect(model.requests[1]).toMatchObject({
      temperature: 0,
      prompt: [
        { role: 'system', content: 'Judge \ufffd' },
        { role: 'user', content: [{ type: 'text', text: 'Well \ufffd' }] },
      ],
    });
    expect(answerTo(model)).toMatchObject({ text: 'Fine.', finishReason: 'stop', usage: { outputTokens: 3 } });
    expect(ofType(await collect(agent.thread('t').entries()), 'usage')).toMatchObject([
      { usage: { outputTokens: 3 }, model: { modelId: 'scripted' } },
    ]);
  });

  it('says that the model made a call, whatever its finish reason', async () => {
    const { agent, model } = generating({ prompt: 'Well?' }, [
      { text: 'Hm.', ...call('look'), finishReason: 'length' },
    ]);
    await agent.run('go');
    expect([model.requests[1].prompt.length, answerTo(model).finishReason]).toEqual([1, 'tool-calls']);
  });

  it("sends the agent's headers only to the agent's own model", async () => {
    const [other, settings] = [scriptedModel(['Fine.']), { headers: { key: 'secret' } }];
    const own = generating({ prompt: 'Well?' }, ['Fine.'], { settings });
    await own.agent.run('go');
    await generating({ prompt: 'Well?', model: other }, [], { settings }).agent.run('go');
    expect([own.model.requests[1].headers, other.requests[0].headers]).toEqual([{ key: 'secret' }, undefined]);
  });

  it.each([
    ['openai.responses', { user: 'ann', store: false }],
    ['openai.chat', { user: 'ann' }],
  ])('gives a scripted %s the options %j', async (provider, openai) => {
    const model = scriptedModel(['Fine.'], { provider });
    await generating({ prompt: 'Well?', model, providerOptions: { openai: { user: 'ann' } } }).agent.run('go');
    expect(model.requests[0].providerOptions).toEqual({ openai });
  });

  it('warns of a retry', async () => {
    fakeTimers();
    const { agent, model } = generating({ prompt: 'Well?' }, [httpError(503, 'busy'), 'Fine.']);
    const { warnings } = await play(agent.run('go'));
    expect([warnings, answerTo(model).text]).toEqual([
      [expect.stringMatching(/^Trying scripted again: .*busy/)],
      'Fine.',
    ]);
  });
});

describe('the wait before a retry', () => {
  it('ends with a pause, and leaves no timer', async () => {
    fakeTimers();
    const { agent, model } = scripted([httpError(503, 'busy')]);
    const run = agent.thread('t').run('go');
    run.on('retry', () => queueMicrotask(() => run.pause()));
    expect([(await run).status, model.requests.length, vi.getTimerCount()]).toEqual(['waiting', 1, 0]);
    expect((await collect(agent.thread('t').entries())).at(-1).reason).toBe('paused');
  });

  it('goes on through a pause inside a tool', async () => {
    fakeTimers();
    const { agent } = generating({ prompt: 'Well?' }, [httpError(503, 'busy'), 'Fine.']);
    const run = agent.run('go');
    const { result, events } = await play(run.on('warning', () => run.pause()));
    expect([result.status, ofType(events, 'tool-result')]).toMatchObject(['waiting', [{ status: 'ok' }]]);
  });

  it('ends with an abort, and the model is not asked again', async () => {
    fakeTimers();
    const [abort, { agent, model }] = [new AbortController(), scripted([httpError(503, 'busy'), 'ok'])];
    const run = agent.run('go', { signal: abort.signal }).on('retry', () => queueMicrotask(() => abort.abort()));
    expect([(await run).status, model.requests.length, vi.getTimerCount()]).toEqual(['aborted', 1, 0]);
  });
});

it("traces a model call with its request, and ends the span with the provider's response", async () => {
  const traced = [];
  const trace = (span) => (end) => span.kind === 'model' && traced.push(span, end);
  const finish = {
    type: 'finish',
    finishReason: { unified: 'stop' },
    usage: { inputTokens: { total: 4 }, outputTokens: { total: 1 } },
  };
  const reply = [{ type: 'response-metadata', id: 'r1' }, { type: 'text-delta', id: 't', delta: 'ok' }, finish];
  const { agent, model } = scripted([reply], { plugins: [{ name: 'p', trace }] });
  await agent.run('go');
  expect(traced).toMatchObject([
    { model: { modelId: 'scripted' }, request: { prompt: model.requests[0].prompt } },
    { status: 'stop', usage: { totalTokens: 5 }, content: [{ text: 'ok' }], response: { id: 'r1' } },
  ]);
});

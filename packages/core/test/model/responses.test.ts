import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import {
  call,
  collect,
  expectValid,
  fakeTimers,
  httpError as http,
  never,
  ofType,
  play,
  promptText,
  resultsIn,
  scripted,
  spy,
} from '../support.ts';

const delta = (text) => ({ type: 'text-delta', id: 't', delta: text });
const finish = (unified, raw = unified) => ({ type: 'finish', finishReason: { unified, raw } });

beforeEach(() => fakeTimers());
afterEach(() => vi.useRealTimers());

describe('finish reasons', () => {
  it.each(['stop', 'other', 'error'])('runs a complete call that ends with %s', async (finishReason) => {
    const save = spy();
    const { agent } = scripted([{ ...call('save', { a: 1 }), finishReason }, 'ok'], { tools: { save } });
    expect((await agent.run('go')).steps).toBe(2);
    expect(save.ran).toHaveLength(1);
  });

  it.each([
    ['a malformed call', [finish('error', 'MALFORMED_FUNCTION_CALL')]],
    ['a stream that just closes', [delta('half')]],
    [
      'an error inside the stream',
      [delta('half'), { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }],
    ],
    ['a call before the stream breaks', [{ type: 'tool-call', toolCallId: 'a', toolName: 'save', input: '{}' }]],
  ])('retries after %s, and keeps nothing of it', async (_, broken) => {
    const save = spy();
    const { agent, model } = scripted([broken, 'whole'], { tools: { save } });
    const { result, retries } = await play(agent.run('go'));
    expect(result).toMatchObject({ text: 'whole', steps: 1 });
    expect(retries).toHaveLength(1);
    expect(model.requests[1].prompt).toEqual(model.requests[0].prompt);
    expect(save.ran).toEqual([]);
  });

  it('accepts an empty stop after a tool', async () => {
    const { agent, model } = scripted([call('save'), {}, 'ok'], { tools: { save: spy() } });
    const thread = agent.thread();
    expect(await thread.run('go')).toMatchObject({ status: 'completed', text: '' });
    await thread.run('more');
    expectValid(model);
  });

  it('continues an answer that was cut off', async () => {
    const { agent, model } = scripted([{ text: 'One, tw', finishReason: 'length' }, 'o.']);
    expect((await agent.run('count')).text).toBe('One, two.');
    expectValid(model);
  });

  it.each([
    ['length', /output limit.*smaller/],
    ['stop', /not JSON/],
  ])('never runs a half-sent call that ends with %s', async (finishReason, told) => {
    const save = spy();
    const half = (index) => ({ ...call('save', `{"content": "part ${index}`), finishReason });
    const { agent, model } = scripted([1, 2, 3, 4, 5].map(half), { tools: { save } });
    expect((await agent.run('go')).status).toBe('limit');
    expect(resultsIn(model.requests[1])[0].value).toMatch(told);
    expect(save.ran).toEqual([]);
  });
});

describe('retries', () => {
  it.each(['silence', 'pings'])('gives up on a stream of %s, and aborts its request', async (kind) => {
    const good = scriptedModel(['whole']);
    let signal;
    const stalled = (request) => {
      signal = request.abortSignal;
      const pull = (controller) =>
        kind === 'pings'
          ? new Promise((resolve) => setTimeout(resolve, 400)).then(() => controller.enqueue({ type: 'ping' }))
          : never();
      return { stream: new ReadableStream({ start: (controller) => controller.enqueue(delta('half')), pull }) };
    };
    const model = { ...good, doStream: async (request) => (signal ? good.doStream(request) : stalled(request)) };
    const { result, retries } = await play(createAgent({ model, limits: { idleMs: 1000 } }).run('go'));
    expect([result.text, signal.aborted]).toEqual(['whole', true]);
    expect(retries[0].message).toContain('1000 ms');
  });

  it('backs off, then falls back for the rest of the run', async () => {
    const spare = scriptedModel([call('save'), 'ok'], { modelId: 'spare' });
    const { agent, model } = scripted(Array(3).fill(http(529, 'Overloaded')), {
      tools: { save: spy() },
      fallbackModels: [spare],
      limits: { retries: 2 },
    });
    const { result, retries } = await play(agent.run('go'));
    expect(result.status).toBe('completed');
    expect(retries.map((retry) => retry.model.modelId)).toEqual(['scripted', 'scripted', 'spare']);
    expect(retries[1].delayMs).toBeGreaterThan(retries[0].delayMs);
    model.assertDone();
  });

  it('honours a short Retry-After', async () => {
    const { retries } = await play(scripted([http(429, 'Slow down', { 'retry-after': '2' }), 'ok']).agent.run('go'));
    expect(retries[0].delayMs).toBeGreaterThanOrEqual(2000);
    expect(retries[0].delayMs).toBeLessThan(3000);
  });

  it.each([
    ['model-quota', http(429, 'Slow down', { 'retry-after': '1209600' })],
    ['model-auth', http(401, 'invalid x-api-key')],
    ['model-refused', http(404, 'no such model')],
  ])('fails at once with %s, and the thread resumes', async (code, cause) => {
    const { agent } = scripted([cause, 'ok']);
    const thread = agent.thread();
    const { error, retries } = await play(thread.run('go'));
    expect(error).toMatchObject({ name: 'BridleError', code, threadId: thread.id, cause });
    expect(retries).toEqual([]);
    expect(await thread.inspect()).toMatchObject({ status: 'failed', error: { code }, runnable: false });
    expect((await thread.resume()).text).toBe('ok');
  });

  it('does not shrink the window when only the room for the response overflows', async () => {
    const { agent } = scripted([
      http(400, 'The maximum context length is 32768 tokens. However, you requested 33000.'),
      'ok',
    ]);
    await expect(agent.thread('t').run('go')).rejects.toMatchObject({ code: 'context-overflow' });
    expect(ofType(await collect(agent.thread('t').resume()), 'step-start')).toMatchObject([{ contextWindow: 32768 }]);
  });

  it('can be aborted while it waits, and leaves no timer', async () => {
    const abort = new AbortController();
    const { agent } = scripted([http(503, 'Down')], { limits: { durationMs: 60_000 } });
    const result = await agent.run('go', { signal: abort.signal }).on('retry', () => setImmediate(() => abort.abort()));
    expect(result.status).toBe('aborted');
    expect(vi.getTimerCount()).toBe(0);
  });
});

describe('structured output', () => {
  const output = z.object({ total: z.number() });

  it('asks for the schema, corrects a bad answer, and parses a good one in any process', async () => {
    const { agent, model } = scripted(['{"total":"x"}', 'Here:\r\n```json\r\n{"total":3}\r\n```'], { output });
    const result = await agent.run('add');
    expect(result.output).toEqual({ total: 3 });
    expect(model.requests[0].prompt[0].content).toContain('"total"');
    expect(promptText(model.requests[1])).toMatch(/not accepted: total/);
    expect(await agent.thread(result.threadId).resume()).toEqual(result);
  });

  it('takes a schema that throws as refusing the answer', async () => {
    const { agent } = scripted(['"nowhere"', '"https://a.test/"'], {
      output: z.string().transform((text) => new URL(text)),
    });
    expect((await agent.run('where?')).output.host).toBe('a.test');
  });

  it('stops after three bad answers', async () => {
    const result = await scripted(['a', 'b', 'c'], { output }).agent.run('add');
    expect(result).toMatchObject({ status: 'limit', reason: 'output' });
    expect(result.output).toBeUndefined();
  });
});

it('streams reasoning, text and tool input in order', async () => {
  const { agent } = scripted([{ reasoning: 'hm', text: 'Saving', ...call('save', { a: 1 }) }, 'ok'], {
    tools: { save: spy() },
  });
  const events = await collect(agent.run('go'));
  expect(events.map(({ type }) => type).join(' ')).toBe(
    'run-start input epoch step-start reasoning-delta text-delta tool-input-delta tool-call tool-result step-end step-start text-delta step-end run-end',
  );
  expect(new Set(events.map((event) => event.callId).filter(Boolean)).size).toBe(1);
});

it.each(['v2', 'v3'])('runs a model of specification %s', async (specificationVersion) => {
  const ending =
    specificationVersion === 'v2'
      ? { finishReason: 'stop', usage: { inputTokens: 5, outputTokens: 2 } }
      : { finishReason: { unified: 'stop' }, usage: { inputTokens: { total: 5 }, outputTokens: { total: 2 } } };
  const model = { ...scriptedModel([[delta('old'), { type: 'finish', ...ending }]]), specificationVersion };
  expect(await createAgent({ model }).run('go')).toMatchObject({ text: 'old', usage: { totalTokens: 7 } });
});

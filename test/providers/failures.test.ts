import { createAgent, tool } from '@bridle/core';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { simulatedApi } from '../support/providers/index.ts';
import { entriesOf, eventsOf, resultTexts } from '../support/providers/observe.ts';

const APIS = [
  'anthropic',
  'openai-chat',
  'openai-responses',
  'gemini',
  'mistral',
  'bedrock',
  'compatible',
  'gateway-claude',
];
const write = (content) => ({ toolName: 'write', input: { content } });

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => vi.useRealTimers());

/** Starts a run on a clock that skips each wait between retries. */
function start(route, script, { apiKey = 'test-key', ...options } = {}) {
  const api = simulatedApi(script);
  const written = [];
  const tools = {
    write: tool({ inputSchema: z.object({ content: z.string() }), execute: ({ content }) => written.push(content) }),
  };
  const thread = createAgent({ model: api.model(route, { apiKey }), tools, ...options }).thread();
  const run = thread.run('Go');
  run.on('retry', ({ delayMs }) => delayMs > 0 && setImmediate(() => vi.advanceTimersByTime(delayMs + 1)));
  return { api, thread, run, written, retries: eventsOf(run, 'retry') };
}

describe.each(APIS)('through the %s package', (route) => {
  it('a complete call runs though the finish reason is stop', async () => {
    const { run, written } = start(route, [{ calls: [write('a')], finish: 'stop' }, 'Done.']);
    expect(await run).toMatchObject({ status: 'completed', text: 'Done.' });
    expect(written).toEqual(['a']);
  });

  it('an empty stop after a tool is an answer', async () => {
    const { run, retries } = start(route, [{ calls: [write('a')] }, {}]);
    expect((await run).status).toBe('completed');
    expect(retries).toEqual([]);
  });

  it.each(['overloaded', 'close'])(
    'a stream that ends with %s is retried whole, and its call never runs',
    async (breaks) => {
      const { run, thread, written, retries } = start(route, [
        { text: 'Partial', calls: [write('a')], breaks },
        'Done.',
      ]);
      expect(await run).toMatchObject({ status: 'completed', text: 'Done.', steps: 1 });
      expect([written.length, retries.length]).toEqual([0, 1]);
      expect(JSON.stringify(await entriesOf(thread, 'step'))).not.toContain('Partial');
    },
  );

  it.each(['stall', 'keep-alive'])('a stream that goes quiet with %s is given up and retried', async (breaks) => {
    const { run, retries } = start(route, [{ text: 'Partial', breaks }, 'Done.'], { limits: { idleMs: 1000 } });
    const clock = setInterval(() => retries.length === 0 && vi.advanceTimersByTime(400), 10);
    expect(await run.finally(() => clearInterval(clock))).toMatchObject({ status: 'completed', text: 'Done.' });
    expect(retries).toHaveLength(1);
  });

  it('a call cut off by the output limit never runs, and the model is told', async () => {
    const cut = { calls: [{ toolName: 'write', input: '{"content": "half a fi' }], finish: 'length' };
    const { api, run, written } = start(route, [cut, { calls: [write('small')] }, 'Done.']);
    expect((await run).status).toBe('completed');
    expect(written).toEqual(['small']);
    expect(api.requests[1].text).toMatch(/cut off/);
    expect(api.refusals).toEqual([]);
  });

  it('an overload is retried in one layer until the retries are spent', async () => {
    const { api, run } = start(route, { fail: 'overloaded' }, { limits: { retries: 2 } });
    await expect(run).rejects.toMatchObject({ code: 'model-unavailable' });
    expect(api.requests).toHaveLength(3);
  });

  it('a short Retry-After is honoured, and a limit on tokens a minute is no overflow', async () => {
    const { run, thread, retries } = start(route, [{ fail: 'rate', retryAfterSeconds: 2 }, 'Done.']);
    expect((await run).status).toBe('completed');
    expect(retries[0].delayMs).toBeGreaterThanOrEqual(2000);
    expect(retries[0].delayMs).toBeLessThan(3000);
    expect(await entriesOf(thread, 'repair')).toEqual([]);
  });

  it.each([
    ['a wait of two weeks', { fail: 'rate', retryAfterSeconds: 1_209_600 }, 'test-key', 'model-quota'],
    ['a spent quota', { fail: 'quota' }, 'test-key', 'model-quota'],
    ['a bad key', 'Unreached.', 'bad-key', 'model-auth'],
  ])('%s fails at once', async (_, reply, apiKey, code) => {
    const { run, retries } = start(route, reply, { apiKey });
    await expect(run).rejects.toMatchObject({ code });
    expect(retries).toEqual([]);
  });
});

it('a half-sent call never runs though the finish reason is stop', async () => {
  const { api, run, written } = start('openai-chat', [
    { calls: [{ toolName: 'write', input: '{"content": "half' }], finish: 'stop' },
    'Done.',
  ]);
  await run;
  expect(written).toEqual([]);
  expect(resultTexts(api.requests[1])[0]).toMatch(/JSON|limit/);
});

it('a model that is cut off again and again is stopped', async () => {
  const { api, run } = start('anthropic', ({ number }) => ({
    calls: [{ toolName: 'write', input: `{"content": "${number}` }],
    finish: 'length',
  }));
  expect(await run).toMatchObject({ status: 'limit', reason: 'output' });
  expect(api.requests.length).toBeLessThan(8);
});

it("Gemini's limit for the minute is waited out, though it is worded like a spent quota", async () => {
  const { run, retries } = start('gemini', [{ fail: 'rate' }, 'Done.']);
  expect((await run).text).toBe('Done.');
  expect(retries).toHaveLength(1);
});

it("Gemini's empty malformed-call response is retried, not taken for an answer", async () => {
  const { run, retries } = start('gemini', [{ finish: 'malformed' }, 'Done.']);
  expect((await run).text).toBe('Done.');
  expect(retries).toHaveLength(1);
});

it('a fallback model on another API takes over in the middle of a tool loop', async () => {
  const fallback = simulatedApi(['Done.']);
  const options = { limits: { retries: 0 }, fallbackModels: [fallback.model('mistral')] };
  const { run } = start('anthropic', [{ reasoning: 'Hm.', calls: [write('a')] }, { fail: 'overloaded' }], options);
  expect((await run).text).toBe('Done.');
  expect(resultTexts(fallback.requests[0])).toEqual(['1']);
});

import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { classify } from '../../src/model/failure.ts';
import { httpError, play, scripted } from '../support.ts';

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => vi.useRealTimers());

const limited = (headers) => httpError(429, 'Too many requests', headers);
const inStream = (message) => [{ type: 'error', error: { type: 'tokens', code: 'rate_limit_exceeded', message } }];

it.each([limited(), inStream('Rate limit reached.')])(
  'outlasts a rate limit that is counted by the minute (%#)',
  async (refusal) => {
    const until = Date.now() + 65_000;
    const { result } = await play(
      scripted(Array(20).fill(() => (Date.now() < until ? refusal : 'ok'))).agent.run('go'),
    );
    expect(result.status).toBe('completed');
  },
);

it('waits for the longer of Retry-After and its own backoff', async () => {
  const { retries } = await play(scripted([...Array(6).fill(limited({ 'retry-after': '1' })), 'ok']).agent.run('go'));
  for (const [index, least] of [1000, 1000, 2000, 4000, 8000, 16_000].entries())
    expect(retries[index].delayMs).toBeGreaterThanOrEqual(least);
});

it('waits as long as an error inside a stream asks', async () => {
  const { retries } = await play(
    scripted([inStream('Rate limit reached. Please try again in 44.1s.'), 'ok']).agent.run('go'),
  );
  expect(retries[0].delayMs).toBeGreaterThanOrEqual(44_100);
});

it.each([
  [{ limits: { retries: 2 } }, 2],
  [{}, 10],
  [{ fallbackModels: [scriptedModel(['ok'])] }, 6],
])('with %j, is tried again %i times under a rate limit', async (options, count) => {
  expect((await play(scripted(Array(20).fill(limited()), options).agent.run('go'))).retries).toHaveLength(count);
});

// Ten retries a second apart are enough for 200, so only the larger herd needs the backoff.
it.each([
  [200, {}],
  [200, { 'retry-after': '1' }],
  [400, { 'retry-after': '1' }],
])('gets %i threads through a server that takes 20 requests a second, with %j', async (length, headers) => {
  const served = new Map();
  const doStream = (request) => {
    const second = Math.floor(Date.now() / 1000);
    served.set(second, (served.get(second) ?? 0) + 1);
    return scriptedModel([served.get(second) > 20 ? limited(headers) : 'ok']).doStream(request);
  };
  const agent = createAgent({ model: { ...scriptedModel([]), doStream } });
  const all = Promise.all(Array.from({ length }, () => agent.run('go')));
  const { result } = await play(Object.assign(all, { async *[Symbol.asyncIterator]() {} }));
  expect(new Set(result.map(({ status }) => status))).toEqual(new Set(['completed']));
});

it('hears a pause between retries, and goes on at the next resume', async () => {
  const { agent, model } = scripted([limited({ 'retry-after': '60' }), 'ok']);
  const thread = agent.thread();
  const run = thread.run('go');
  run.on('retry', () => setImmediate(() => run.pause()));
  expect([(await run).status, model.requests.length, (await thread.inspect()).runnable]).toEqual(['waiting', 1, true]);
  expect((await thread.resume()).text).toBe('ok');
});

it.each([
  [400, "You passed 9001 input tokens. However, the model's context length is only 8192 tokens", 'overflow', 8192],
  [400, 'prompt too long; exceeded max context length by 120 tokens', 'overflow'],
  [400, 'The number of tokens to keep from the initial prompt is greater than the context length', 'overflow'],
  [400, "The input (9001 tokens) is longer than the model's context length (8192 tokens).", 'overflow', 8192],
  [400, 'Input length 9001 exceeds the maximum allowed input length of 8,192 tokens.', 'overflow', 8192],
  [400, 'prompt token count of 9001 exceeds the limit of 8192', 'overflow', 8192],
  [400, 'invalid params, context window exceeds limit', 'overflow'],
  [400, 'Prompt too long', 'overflow'],
  [400, 'Prompt exceeds max length', 'overflow'],
  [400, 'Range of input length should be [1, 8192]', 'overflow', 8192],
  [
    400,
    'ContextWindowExceededError: Context Window exceeded for given call. Max Input Tokens=8192, Got=9001',
    'overflow',
    8192,
  ],
  [500, 'Context size has been exceeded.', 'overflow'],
  [429, 'Request too large for gpt-5 on tokens per min (TPM): Limit 30000, Requested 41000.', 'overflow'],
  [429, 'Too many tokens, please wait before trying again.', 'transient'],
  [424, 'The model failed to process the request', 'transient'],
  [498, 'Flex tier capacity exceeded', 'transient'],
  [499, 'The operation was cancelled', 'transient'],
  [403, 'This model requires moderation. Your input was flagged', 'refused'],
  [403, 'You invoked an unsupported model or your request did not allow prompt caching.', 'refused'],
  [403, 'Key limit exceeded', 'quota'],
  [403, 'Forbidden', 'auth'],
])('takes %i "%s" as %s', (status, message, kind, window = undefined) => {
  const failure = classify(httpError(status, message));
  expect([failure.kind, failure.window]).toEqual([kind, window]);
});

it("says when it was Node's fetch that gave up", () => {
  const error = new TypeError('fetch failed', { cause: new Error('Headers Timeout Error') });
  expect(classify(error)).toMatchObject({ kind: 'transient', message: expect.stringContaining('headersTimeout') });
});

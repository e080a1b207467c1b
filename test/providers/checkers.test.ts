import { describe, expect, it } from 'vitest';
import { anthropicCache } from '../support/anthropic-cache.ts';
import { ROUTES, simulatedApi } from '../support/providers/index.ts';
import { png } from '../support/providers/png.ts';

const text = (value, providerOptions = undefined) => ({ type: 'text', text: value, providerOptions });
const user = (...content) => ({
  role: 'user',
  content: content.map((part) => (typeof part === 'string' ? text(part) : part)),
});
const assistant = (...content) => ({ role: 'assistant', content });
const call = (toolCallId = 'abcdefghi', toolName = 'look') => ({ type: 'tool-call', toolCallId, toolName, input: {} });
const result = (toolCallId = 'abcdefghi') => ({
  role: 'tool',
  content: [{ type: 'tool-result', toolCallId, toolName: 'look', output: { type: 'text', value: 'seen' } }],
});
const image = (data, mediaType = 'image/png') => ({ type: 'file', mediaType, data: { type: 'data', data } });
const look = (inputSchema = { type: 'object', properties: {} }, name = 'look') => ({
  type: 'function',
  name,
  inputSchema,
});
const withField = (field) => [look({ type: 'object', properties: { field } })];
const loop = (id) => [user('Go'), assistant(call(id)), result(id)];

async function send(model, prompt, tools = [look()], options = {}) {
  return Array.fromAsync((await model.doStream({ prompt, tools, ...options })).stream);
}

describe.each(Object.keys(ROUTES))('%s', (route) => {
  it('streams text, a call and usage that the real package reads', async () => {
    const api = simulatedApi([
      { reasoning: 'Hm.', text: 'Looking 🙂', calls: [{ toolName: 'look', input: { at: 'x' } }] },
    ]);
    const parts = await send(api.model(route), [user('Go')]);
    expect(parts.filter(({ type }) => type === 'error')).toEqual([]);
    expect(parts.map((part) => (part.type === 'text-delta' ? part.delta : '')).join('')).toBe('Looking 🙂');
    expect(parts.find(({ type }) => type === 'tool-call')).toMatchObject({ toolName: 'look', input: '{"at":"x"}' });
    expect(parts.at(-1).finishReason.unified).toBe('tool-calls');
    expect(parts.at(-1).usage.inputTokens.total).toBeGreaterThan(0);
  });

  it.each([
    ['a call with no result', [user('Go'), assistant(call()), user('Well?')]],
    ['a result with no call', [user('Go'), assistant(text('Yes')), result()]],
    ['half an emoji', [user('Go \ud83d')]],
  ])('refuses %s', async (_, prompt) => {
    const api = simulatedApi('Fine.');
    await expect(send(api.model(route), prompt)).rejects.toMatchObject({ statusCode: 400 });
    expect(api.refusals).toHaveLength(1);
  });
});

const thought = (providerOptions) => ({ type: 'reasoning', text: 'Hm.', providerOptions });
const marked = (ttl) => text('x', { anthropic: { cacheControl: { type: 'ephemeral', ttl } } });
const cachePoint = text('x', { bedrock: { cachePoint: { type: 'default' } } });

it.each([
  ['anthropic', /non-whitespace/, [user('Go'), assistant(text('\n\n'), call()), result()]],
  ['anthropic', /prefill/, [user('Go'), assistant(text('Well'))]],
  ['anthropic', /unique/, [...loop(), assistant(call()), result()]],
  ['anthropic', /Invalid call id/, loop('functions.look:0')],
  ['anthropic', /before any other/, [user('Go'), assistant(call()), user('Note'), result()]],
  ['anthropic', /union/, [user('Go')], [look({ anyOf: [{ type: 'object' }] })]],
  ['anthropic', /Invalid tool name/, [user('Go')], [look(undefined, 'a.b')]],
  ['anthropic', /ttl/, [user(marked('5m'), marked('1h'))]],
  ['anthropic', /8000 pixels/, [user(image(png(8001, 1)))]],
  ['anthropic', /many-image/, [user(image(png(2001, 1)), ...Array(20).fill(image(png(1, 1))))]],
  ['anthropic', /5 MB/, [user(image(png(1, 1, 4_000_000)))]],
  ['anthropic', /media type/, [user(image(png(1, 1), 'image/jpeg'))]],
  [
    'anthropic',
    /signature/,
    [user('Go'), assistant(thought({ anthropic: { signature: 'made-up' } }), call()), result()],
  ],
  ['openai-chat', /Invalid call id/, loop('x'.repeat(41))],
  ['openai-chat', /missing items/, [user('Go')], withField({ type: 'array' })],
  ['openai-chat', /too long/, [user('Go')], Array.from({ length: 129 }, (_, n) => look(undefined, `t${n}`))],
  ['openai-chat', /strict/, [user('Go')], [{ ...withField({ type: 'string' })[0], strict: true }]],
  ['openai-responses', /Invalid call id/, loop('x'.repeat(65))],
  ['gemini', /immediately after a user turn/, [assistant(call()), result()]],
  ['gemini', /end with a user role/, [user('Go'), assistant(text('Well'))]],
  ['gemini', /Invalid tool name/, [user('Go')], [look(undefined, '1up')]],
  [
    'gemini',
    /Corrupted/,
    [user('Go'), assistant({ ...call(), providerOptions: { google: { thoughtSignature: 'x' } } }), result()],
  ],
  ['mistral', /Invalid call id/, loop('call_1')],
  ['mistral', /Unexpected role 'user' after role 'tool'/, [...loop(), user('Note')]],
  ['mistral', /draft 7/, [user('Go')], withField({ type: 'int' })],
  ['bedrock', /start with a user message/, [assistant(text('Hello')), user('Go')]],
  ['bedrock', /Invalid call id/, loop('x'.repeat(65))],
  ['bedrock', /maximum of 4/, [user(...Array(5).fill(cachePoint))]],
  ['bedrock-llama', /no prompt caching/, [user(cachePoint)]],
  ['bedrock-llama', /same turn/, [...loop(), user('Note')]],
  ['kimi', /reasoning_content is missing/, loop()],
  ['compatible-claude', /Invalid call id/, loop('functions.look:0')],
  ['compatible-gemini', /missing a thought_signature/, loop()],
  ['compatible-gemini', /Invalid JSON payload/, [user('Go')], withField({ enum: [1, 2] })],
  ['compatible-mistral', /Invalid call id/, loop('call_1')],
  ['gateway-mistral', /Invalid call id/, loop('call_1')],
])('%s refuses a request with %s', async (route, message, prompt, tools = undefined) => {
  await expect(send(simulatedApi('Fine.').model(route), prompt, tools)).rejects.toThrow(message);
});

it.each([
  [/following item/, (item) => [user('Go'), assistant(item), user('Well?')]],
  [
    /could not be verified/,
    (item) => [
      user('Go'),
      assistant(thought({ openai: { ...item.providerOptions.openai, reasoningEncryptedContent: 'x' } }), call()),
      result(),
    ],
  ],
])('openai-responses refuses reasoning with %s', async (message, prompt) => {
  const model = simulatedApi({ reasoning: 'Hm.', text: 'Yes' }).model('openai-responses');
  const stateless = { providerOptions: { openai: { store: false } } };
  const { providerMetadata } = (await send(model, [user('Go')], [], stateless)).find(
    ({ type }) => type === 'reasoning-end',
  );
  await expect(send(model, prompt(thought(providerMetadata)), [look()], stateless)).rejects.toThrow(message);
});

it('bedrock refuses tool blocks with no tool configuration', async () => {
  const toolUse = { toolUseId: 'a', name: 'look', input: {} };
  const messages = [
    { role: 'user', content: [{ text: 'Go' }] },
    { role: 'assistant', content: [{ toolUse }] },
    { role: 'user', content: [{ toolResult: { toolUseId: 'a', content: [{ text: 'seen' }] } }] },
  ];
  const response = await simulatedApi('Fine.').fetch('http://simulated.invalid/model/m/converse-stream', {
    body: JSON.stringify({ messages }),
  });
  expect((await response.json()).message).toMatch(/toolConfig/);
});

it.each(['anthropic', 'bedrock'])('%s takes thinking back only unedited and behind the same prefix', async (route) => {
  const model = simulatedApi({ reasoning: 'Hm.', calls: [{ toolName: 'look' }] }).model(route);
  const parts = await send(model, [user('Go')]);
  const signed = thought(
    parts.findLast((part) => part.type.startsWith('reasoning') && part.providerMetadata).providerMetadata,
  );
  const replay = (first, block, tools) => send(model, [user(first), assistant(block, call()), result()], tools);
  await replay('Go', signed);
  await expect(replay('Go', { ...signed, text: 'Hm!' })).rejects.toThrow(/Invalid `signature`/);
  await expect(replay('Go!', signed)).rejects.toThrow(/different conversation/);
  await expect(replay('Go', signed, [look(), look(undefined, 'more')])).rejects.toThrow(/different conversation/);
});

describe('the simulated Anthropic cache', () => {
  const long = 'x'.repeat(8000);
  const request = (texts, marks = [texts.length - 1]) => ({
    model: 'claude',
    messages: [
      {
        role: 'user',
        content: texts.map((value, n) => ({
          type: 'text',
          text: value,
          cache_control: marks.includes(n) ? { type: 'ephemeral' } : undefined,
        })),
      },
    ],
  });
  const reads = (first, second, laterMs = 0) => {
    let time = 0;
    const cache = anthropicCache({ now: () => time });
    cache.charge(first);
    time = laterMs;
    return cache.charge(second).read > 0;
  };
  const many = [long, ...Array(25).fill('more')];

  it('reads a marked prefix that a request extends', () =>
    expect(reads(request([long]), request([long, 'more']))).toBe(true));
  it('misses with no marker', () => expect(reads(request([long], []), request([long, 'more']))).toBe(false));
  it('misses a changed prefix', () => expect(reads(request([long]), request([`${long}!`, 'more']))).toBe(false));
  it('misses a short prefix', () => expect(reads(request(['hi']), request(['hi', long]))).toBe(false));
  it('misses after five minutes', () => expect(reads(request([long]), request([long]), 300_000)).toBe(false));
  it('looks back 20 blocks from each marker and no further', () => {
    expect(reads(request([long]), request(many))).toBe(false);
    expect(reads(request([long]), request(many, [0, 25]))).toBe(true);
  });
});

// Open models and their servers, through the real package for compatible servers.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createAgent } from '@bridle/core';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { call, fakeTimers, ofType, play, promptText, resultsIn, scripted, spy } from '../support.ts';

beforeEach(() => fakeTimers());
afterEach(() => vi.useRealTimers());

const CALL = { tool_calls: [{ index: 0, id: 'c', function: { name: 'get_weather', arguments: '{"city":"Oslo"}' } }] };

/** Each reply is `[pieces, finish_reason, usage]`, or text that stops normally. The last is repeated. */
async function serve(replies, { input = 'go', ...options } = {}) {
  const [bodies, tool] = [[], spy()];
  const fetch = async (_, { body }) => {
    const reply = replies[Math.min(bodies.push(JSON.parse(body)), replies.length) - 1];
    const [pieces, finish_reason, usage] = typeof reply === 'string' ? [reply, 'stop'] : reply;
    const chunks = [pieces]
      .flat()
      .map((piece) => ({ choices: [{ delta: typeof piece === 'string' ? { content: piece } : piece }] }));
    chunks.push({ choices: finish_reason ? [{ delta: {}, finish_reason }] : [], usage });
    return new Response(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(''));
  };
  const provider = createOpenAICompatible({ name: 'local', baseURL: 'http://127.0.0.1:1', fetch });
  const thread = createAgent({ model: provider('open'), tools: { get_weather: tool }, ...options }).thread();
  return { ...(await play(thread.run(input))), bodies, ran: tool.ran, thread, provider };
}

describe('a reply that is no answer', () => {
  const json = '{"name":"get_weather","arguments":{"city":"Oslo"}}';

  it.each([
    `<tool_call>${json}</tool_call>`,
    `Let me look.\n<tool_call>\n${json}`,
    '<tool_call>\n<function=get_weather>\n<parameter=city>Oslo</parameter>\n</function>\n</tool_call>',
    '<tool_call>get_weather<arg_key>city</arg_key><arg_value>Oslo</arg_value></tool_call>',
    '<function=get_weather>{"city":"Oslo"}</function>',
    '<|python_tag|>{"name":"get_weather","parameters":{"city":"Oslo"}}',
    '[TOOL_CALLS]get_weather[ARGS]{"city":"Oslo"}',
    '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>get_weather<｜tool▁sep｜>{"city":"Oslo"}<｜tool▁call▁end｜>',
    '<|tool_calls_section_begin|><|tool_call_begin|>functions.get_weather:0<|tool_call_argument_begin|>{}',
    '<|channel|>commentary to=functions.get_weather<|message|>{"city":"Oslo"}',
    '<minimax:tool_call><invoke name="get_weather"></invoke></minimax:tool_call>',
    '```tool_code\nprint(default_api.get_weather(city="Oslo"))\n```',
    '[get_weather(city="Oslo")]',
    'get_weather("Oslo")',
    'get_weather{"city":"Oslo"}',
    '<get_weather><city>Oslo</city></get_weather>',
    `<tools>${json}</tools>`,
    `${json}\n</tool_call>`,
    `${json}<|eom_id|>`,
    `I will check. ${json}`,
    `Let me check.\n\`\`\`json\n${JSON.stringify(JSON.parse(json), null, 2)}\n\`\`\``,
    `Checking. <tool_call>${json}</tool_call> One moment.`,
    '<tool_call>{"name":"made_up","arguments":{}}</tool_call>',
    `<think>I should look.\n<tool_call>${json}</tool_call></think>`,
    json,
    `\`\`\`json\n[${json}]\n\`\`\``,
  ])('is a call written as text, which never runs: %s', async (text) => {
    const { result, bodies, ran } = await serve([text]);
    expect([result.status, result.reason, result.text, bodies.length, ran]).toEqual(['limit', 'output', '', 3, []]);
    expect(bodies[1].messages.at(-1).content).toContain('as text');
  });

  it.each([
    'I would call get_weather with the city, but you gave none.',
    `Qwen writes \`<tool_call>${json}</tool_call>\` for a call.`,
    `The format is:\n\`\`\`\n<tool_call>${json}</tool_call>\n\`\`\`\nYour parser must handle it.`,
    'Wrap a call to get_weather in <tool_call> tags, and the server parses it.',
    'The <tool_call> tag wraps a call such as get_weather (see the docs)',
    `Like this:\r\n~~~xml\r\n<tool_call>${json}</tool_call>\r\n~~~\r\nSee?`,
    '```python\nclient.get_weather(city="Oslo")\n```',
    '{"steps":[{"tool":"get_weather","input":"Oslo"}]}',
    '{"name":"Ada","arguments":["for","against"]}',
  ])('is not one that only talks about a call: %s', async (text) => {
    expect((await serve([text])).result).toMatchObject({ status: 'completed', text });
  });

  it.each([
    ['nothing', ['', 'stop']],
    ['only reasoning', [[{ reasoning_content: 'Hm.' }], 'stop']],
    ['a call that never came', ['Let me check.', 'tool_calls']],
    ['the same words in large chunks', [Array(150).fill('Let me look at the file again. '.repeat(130)), 'stop']],
    ['the same words without end', [Array(2000).fill('Let me look at the file again. '), 'stop']],
  ])('is %s: the model is asked again, but not for ever', async (_, reply) => {
    expect((await serve([reply, 'Sunny.'])).result).toMatchObject({ status: 'completed', text: 'Sunny.' });
    const { result, bodies } = await serve([reply]);
    expect([result.status, bodies.length, JSON.stringify(bodies[2]).length < 3000]).toEqual(['limit', 3, true]);
  });

  it.each([
    ['a table', '| none | none |\n', ''],
    ['JSON', '{"status":"empty"},', '['],
    ['numbers', '0.0, 0.0,\n', ''],
    ['code', 'await step();\n', '```js\n'],
  ])('is not %s with many equal lines', async (_, line, start) => {
    const pieces = [start, ...Array(2000).fill(line)];
    expect((await serve([[pieces, 'stop']])).result.text).toBe(pieces.join(''));
  });
});

it('questions reasoning alone, or a stray tool_calls, after a tool has run, but only once', async () => {
  expect((await serve([[[CALL], 'tool_calls'], '<think>I should say so.</think>', 'Sunny.'])).result.text).toBe(
    'Sunny.',
  );
  expect((await serve([[[CALL], 'tool_calls'], '<think>Done.</think>'])).result).toMatchObject({
    status: 'completed',
    steps: 3,
  });
  expect(
    (
      await serve([
        [[CALL], 'tool_calls'],
        ['Sunny.', 'tool_calls'],
      ])
    ).result,
  ).toMatchObject({ status: 'completed', text: 'Sunny.' });
});

it('holds a server to a forced call', async () => {
  const { result, bodies, ran } = await serve(['No.', [[CALL], 'tool_calls'], 'Sunny.'], { toolChoice: 'required' });
  expect([result.text, ran.length, bodies.map((body) => body.tool_choice)]).toEqual([
    'Sunny.',
    1,
    ['required', 'required', undefined],
  ]);
});

it('takes a structured answer that looks like a call', async () => {
  const output = z.object({ name: z.string(), args: z.array(z.string()) });
  expect((await serve(['{"name":"get_weather","args":[]}'], { output })).result.status).toBe('completed');
});

describe('a finish reason', () => {
  it.each([
    'network_error',
    'insufficient_system_resource',
    'abort',
    'OTHER',
    'UNEXPECTED_TOOL_CALL',
    'timeout',
    'unfinished',
    'backend_down',
    'max_tool_calls',
  ])('%s is retried, and a whole call before it runs', async (reason) => {
    expect((await serve([['It will', reason], 'Sunny.'])).result).toMatchObject({ text: 'Sunny.', steps: 1 });
    expect((await serve([[[CALL], reason], 'Sunny.'])).ran).toHaveLength(1);
  });

  it.each(['eos', 'end_turn', 'COMPLETE', 'stop_sequence', 'eos_token'])('%s is a normal stop', async (reason) => {
    expect(await serve([['Sunny.', reason]])).toMatchObject({ result: { status: 'completed' }, warnings: [] });
  });

  it('that means a full context is an overflow', async () => {
    expect((await serve([['It will', 'model_context_window_exceeded']])).error.code).toBe('context-overflow');
  });

  it.each(['content_filter', 'sensitive'])('%s runs no call, and keeps the explanation', async (reason) => {
    const { error, ran } = await serve([[['I cannot.', CALL], reason]]);
    expect([error.code, error.message, ran]).toEqual(['model-refused', expect.stringContaining('I cannot.'), []]);
  });

  it('that is a cut-off runs no call, and tells the model', async () => {
    const save = spy();
    const { agent, model } = scripted([{ ...call('save', { a: 1 }), finishReason: 'length' }, 'ok'], {
      tools: { save },
    });
    await agent.run('go');
    expect([save.ran, resultsIn(model.requests[1])[0].value]).toEqual([[], expect.stringContaining('Send it again')]);
  });

  it('may be missing from a reply that has its closing usage, but not from one that was cut', async () => {
    const usage = { prompt_tokens: 9, completion_tokens: 3 };
    const { result, ran, retries } = await serve([['It wi'], [[CALL], undefined, usage], ['Sunny.', undefined, usage]]);
    expect([result.text, ran.length, retries.length]).toEqual(['Sunny.', 1, 1]);
  });
});

describe('thinking in tags', () => {
  const reply = '\n<think>17 times 3 is 51.</think>\n{"total":51}';

  it.each([1, 3, 100])('is reasoning, in chunks of %i', async (size) => {
    const pieces = reply.match(new RegExp(`.{1,${size}}`, 'gs'));
    const { result, events } = await serve([[pieces, 'stop']], { output: z.object({ total: z.number() }) });
    const joined = (type) =>
      ofType(events, type)
        .map(({ text }) => text)
        .join('');
    expect([result.output, joined('reasoning-delta'), joined('text-delta')]).toEqual([
      { total: 51 },
      '17 times 3 is 51.',
      '{"total":51}',
    ]);
  });

  it('is reasoning where the template opened the block', async () => {
    expect((await serve(['17 times 3 is 51.\n</think>\n\n51'])).result.text).toBe('51');
  });

  it('goes back in its tags, and only to the model that wrote it', async () => {
    const { thread, bodies, provider } = await serve([reply]);
    await thread.run('more');
    await thread.run('more', { model: provider('other') });
    expect(bodies.slice(1).map(({ messages }) => messages[1].content)).toEqual([
      '<think>17 times 3 is 51.</think>{"total":51}',
      '{"total":51}',
    ]);
  });

  it.each([
    ['<thi', {}],
    ['Use <think> tags.', {}],
    ['It ends at `</think>`.', {}],
    ['<reasoning>a</reasoning>b', { input: 'Reply with <reasoning> first.' }],
    ['<thinking>a</thinking>b', { instructions: 'Begin with <thinking> tags.' }],
  ])('is not %s', async (text, options) => {
    expect((await serve([text], options)).result.text).toBe(text);
  });
});

it.each([
  [4096, 1],
  [30_000, 0],
  [undefined, 0],
])('a server that counts %s tokens in a long prompt gets %i warning', async (prompt_tokens, count) => {
  const usage = { prompt_tokens, completion_tokens: 1 };
  const { warnings } = await serve(
    [
      [[CALL], 'tool_calls', usage],
      ['ok', 'stop', usage],
    ],
    { input: 'a line of a log, and more\n'.repeat(5000) },
  );
  expect(warnings).toEqual(Array(count).fill(expect.stringMatching(/counted 4096 tokens in a prompt of about 3\d{4}/)));
});

it('keeps the text that was shown when it is stopped, and drops what was unfinished', async () => {
  const abort = new AbortController();
  const { agent, model } = scripted(['ok'], { tools: { save: spy() } });
  const parts = [
    { type: 'reasoning-delta', id: 'r', delta: 'UNSIGNED' },
    { type: 'tool-input-start', id: 'c', toolName: 'save' },
    { type: 'text-delta', id: 't', delta: 'Day 1: arrive in Kyoto.' },
  ];
  const stream = new ReadableStream({ start: (controller) => parts.map((part) => controller.enqueue(part)) });
  const thread = agent.thread();
  const run = thread.run('Plan it', { signal: abort.signal, model: { ...model, doStream: async () => ({ stream }) } });
  expect(await run.on('text-delta', () => abort.abort())).toMatchObject({
    status: 'aborted',
    text: 'Day 1: arrive in Kyoto.',
  });
  await thread.run('Change day 1.');
  expect(promptText(model.requests[0]).match(/Kyoto|stopped at|UNSIGNED|tool-call|Change/g)).toEqual([
    'Kyoto',
    'stopped at',
    'Change',
  ]);
});

it('retries a stream that was cut, though its server counts usage on every chunk', async () => {
  const counted = (content) =>
    `data: ${JSON.stringify({ choices: [{ delta: { content } }], usage: { prompt_tokens: 9, completion_tokens: 2 } })}\n\n`;
  const fetch = async () => new Response(counted('It ') + counted('will'));
  const model = createOpenAICompatible({ name: 'local', baseURL: 'http://127.0.0.1:1', fetch })('open');
  expect((await play(createAgent({ model }).run('go'))).error.code).toBe('model-unavailable');
});

it('asks for a named tool in other words where the server ignores it, and runs no call under none', async () => {
  const named = await serve(['No.', [[CALL], 'tool_calls'], 'Sunny.'], {
    toolChoice: { type: 'tool', toolName: 'get_weather' },
  });
  expect([named.bodies[1].tool_choice, named.bodies[1].tools.length, named.ran.length]).toEqual(['required', 1, 1]);
  expect((await serve([[[CALL], 'tool_calls'], 'Sunny.'], { toolChoice: 'none' })).ran).toEqual([]);
});

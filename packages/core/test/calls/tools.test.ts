import { tool } from '@bridle/core';
import { tool as aiTool, jsonSchema } from 'ai';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import {
  call,
  calls,
  collect,
  expectValid,
  held,
  ofType,
  promptText,
  resultsIn,
  scripted,
  spy,
  tick,
} from '../support.ts';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const plain = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
const standard = {
  '~standard': {
    version: 1,
    vendor: 'own',
    validate: async (value) =>
      typeof value.n === 'number' ? { value } : { issues: [{ message: 'no number', path: [{ key: 'n' }] }] },
    jsonSchema: { input: () => plain, output: () => plain },
  },
};

describe('schemas', () => {
  it.each([
    ['zod', z.object({ n: z.number() })],
    ['JSON Schema', plain],
    ['an AI SDK schema', jsonSchema(plain)],
    ['a Standard Schema', standard],
  ])('%s describes the tool and checks its arguments', async (_, inputSchema) => {
    const double = spy({ inputSchema, execute: ({ n }) => n * 2 });
    const { agent, model } = scripted([call('double', { n: 'x' }), call('double', { n: 2 }), 'ok'], {
      tools: { double },
    });
    await agent.run('go');
    expect(model.requests[0].tools[0].inputSchema).toMatchObject(plain);
    expect(resultsIn(model.requests[2])).toEqual([
      { type: 'error-text', value: expect.stringMatching(/not valid.*\bn: /) },
      { type: 'json', value: 4 },
    ]);
    expect(double.ran).toEqual([{ n: 2 }]);
  });

  it('gives a tool its parsed input, which it may change without changing the history', async () => {
    const inputSchema = z.object({ list: z.any(), size: z.number().default(3) });
    const grow = spy({ inputSchema, execute: ({ list, size }) => list.push(size) });
    const { agent, model } = scripted([call('grow', { list: [1] }), 'ok'], { tools: { grow } });
    await agent.run('go');
    expect(grow.ran).toEqual([{ list: [1, 3], size: 3 }]);
    expect(model.requests[1].prompt[1].content[0].input).toEqual({ list: [1] });
  });
});

describe('failures become results', () => {
  it('names the tools that exist when the model invents one', async () => {
    const { agent, model } = scripted([call('constructor'), 'ok'], { tools: { real: spy() } });
    await agent.run('go');
    expect(resultsIn(model.requests[1])[0].value).toMatch(/no tool named "constructor".*real/);
  });

  it.each([
    [() => Promise.reject(new Error('disk on fire')), /disk on fire/],
    [() => Promise.reject(new Error('')), /no message/],
    [() => Promise.reject({ status: 7 }), /"status":7/],
    [() => ((value) => Object.assign(value, { value }))({}), /ran, but its output cannot be sent/],
  ])('tells the model of a tool that fails (%#)', async (execute, expected) => {
    const { agent, model } = scripted([call('bad'), 'ok'], { tools: { bad: spy({ execute }) } });
    expect((await agent.run('go')).status).toBe('completed');
    expect(resultsIn(model.requests[1])).toEqual([{ type: 'error-text', value: expect.stringMatching(expected) }]);
  });

  it.each(['{"path": "a', '[1]', `${'{"a":'.repeat(200)}1${'}'.repeat(200)}`])(
    'replays malformed arguments as an object (%#)',
    async (input) => {
      const save = spy();
      const { agent, model } = scripted([call('save', input), 'ok', 'again'], { tools: { save } });
      const { threadId } = await agent.run('go');
      await agent.thread(threadId).run('more');
      expect(save.ran).toEqual([]);
      expect(model.requests[2].prompt[1].content[0].input).toEqual({});
      expect(resultsIn(model.requests[2])[0].value).toMatch(/did not run.*JSON/);
      expectValid(model);
    },
  );

  it('refuses two tools with one name before it calls the model', async () => {
    const { agent } = scripted([], { tools: { a: spy() }, plugins: [{ name: 'p', tools: { a: spy() } }] });
    await expect(agent.run('go')).rejects.toMatchObject({
      code: 'invalid-option',
      message: expect.stringMatching(/"a".*plugin "p"/),
    });
  });
});

describe("the AI SDK's tools", () => {
  it('run with toModelOutput, a checked context and the messages so far', async () => {
    let seen;
    const look = aiTool({
      inputSchema: z.object({}),
      contextSchema: z.object({ user: z.string() }),
      description: ({ context }) => `For ${context.user}`,
      execute: (_, options) => {
        seen = { ...options };
        return PNG;
      },
      toModelOutput: ({ output }) => ({
        type: 'content',
        value: [{ type: 'file', mediaType: 'image/png', data: { type: 'data', data: output } }],
      }),
    });
    const { agent, model } = scripted([call('look'), 'ok'], { tools: { look } });
    await agent.run('go', { context: { user: 'u1', secret: 's' } });
    expect(model.requests[0].tools[0].description).toBe('For u1');
    expect(seen.context).toEqual({ user: 'u1' });
    expect(seen.messages).toEqual([{ role: 'user', content: [{ type: 'text', text: 'go' }] }]);
    expect(resultsIn(model.requests[1])[0].value).toEqual([
      { type: 'file', mediaType: 'image/png', data: { type: 'data', data: PNG } },
    ]);
  });

  it("turns a generator's values into progress, and its last into the result", async () => {
    const count = aiTool({
      inputSchema: z.object({}),
      async *execute() {
        yield* [1, 2];
      },
    });
    const { agent, model } = scripted([call('count'), 'ok'], { tools: { count } });
    const events = await collect(agent.run('go'));
    expect(ofType(events, 'tool-progress').map((event) => event.data)).toEqual([1, 2]);
    expect(resultsIn(model.requests[1])).toEqual([{ type: 'json', value: 2 }]);
  });

  it('waits for the output of a tool with no execute', async () => {
    const ask = aiTool({ inputSchema: z.object({}), outputSchema: z.string() });
    const { agent, model } = scripted([calls(['ask'], ['ask']), 'ok'], { tools: { ask } });
    const thread = agent.thread();
    const { pending } = await thread.run('go');
    expect(pending.map(({ kind }) => kind)).toEqual(['input', 'input']);
    await expect(thread.answer(pending[0].id, { approved: true })).rejects.toMatchObject({ code: 'invalid-input' });
    await thread.answer(pending[0].id, { output: 'blue' });
    await expect(thread.answer(pending[1].id, { output: 5 })).rejects.toThrow(/does not fit the outputSchema of ask/);
    await thread.answer(pending[1].id, { output: 'five' });
    await thread.resume();
    expect(resultsIn(model.requests[1])).toEqual([
      { type: 'text', value: 'blue' },
      { type: 'text', value: 'five' },
    ]);
  });

  it("replays a provider's own calls, and refuses an undeclared one in plan", async () => {
    const search = {
      type: 'provider',
      id: 'scripted.search',
      args: {},
      isProviderExecuted: true,
      inputSchema: z.object({}),
    };
    const response = [
      { type: 'tool-call', toolCallId: 'p1', toolName: 'search', input: '{}', providerExecuted: true },
      { type: 'tool-result', toolCallId: 'p1', toolName: 'search', result: { hits: 3 } },
      { type: 'finish', finishReason: { unified: 'stop', raw: 'stop' } },
    ];
    const { agent, model } = scripted([response, 'ok'], { tools: { search } });
    const thread = agent.thread();
    const events = await collect(thread.run('go'));
    expect(ofType(events, 'tool-result')).toMatchObject([{ providerExecuted: true, output: { value: { hits: 3 } } }]);
    await expect(thread.run('plan it', { autonomy: 'plan' })).rejects.toThrow(/"search".*plan/);
    await agent
      .with({ tools: { search: { ...search, effects: 'network' } } })
      .thread(thread.id)
      .resume();
    expect(promptText(model.requests[1])).toContain('"hits":3');
  });
});

it('narrows every tool to activeTools, and runs no other', async () => {
  const hidden = spy();
  const { agent, model } = scripted([call('hidden'), 'ok'], {
    tools: { shown: spy() },
    plugins: [{ name: 'p', tools: () => ({ hidden }) }],
    activeTools: ['shown'],
  });
  await agent.run('go');
  expect(model.requests[0].tools.map(({ name }) => name)).toEqual(['shown', 'read_output']);
  expect(hidden.ran).toEqual([]);
});

it('takes images as input', async () => {
  const { agent, model } = scripted(['a dot']);
  await agent.run([
    { type: 'text', text: 'What is it?' },
    { type: 'image', image: Buffer.from(PNG, 'base64') },
  ]);
  expect(model.requests[0].prompt[0].content[1]).toEqual({
    type: 'file',
    mediaType: 'image/png',
    data: { type: 'data', data: PNG },
  });
});

describe('scheduling', () => {
  const read = (resource) => [{ kind: 'read', resource }];
  const write = (resource) => [{ kind: 'write', resource }];
  it.each([
    [read('/a'), read('/a'), true],
    [write('/a'), write('/ab'), true],
    [undefined, write('/a'), true],
    [[], 'exec', true],
    [write('/a'), read('/a/b'), false],
    ['write', read('/a'), false],
    ['exec', undefined, false],
    [read('/a'), 'exec', false],
  ])('%j then %j overlap: %s', async (one, two, overlap) => {
    const [first, second] = [held({ effects: one }), spy({ effects: two })];
    const { agent, model } = scripted([calls(['first'], ['second']), 'ok'], {
      tools: { first, second },
      autonomy: 'act',
    });
    const run = agent.run('go');
    await first.started;
    await tick();
    expect(second.ran.length).toBe(overlap ? 1 : 0);
    first.release('slow');
    await run;
    expect(resultsIn(model.requests[1]).map(({ value }) => value)).toEqual(['slow', 'done']);
  });

  it('gates a call again when its turn comes, since the calls before it may have changed what it touches', async () => {
    let target = '/safe';
    const link = spy({
      effects: 'exec',
      execute: async () => {
        await tick();
        target = '/secret';
      },
    });
    const save = tool({ ...spy(), effects: () => write(target) });
    const plugins = [
      { name: 'guard', beforeTool: ({ effects }) => (effects[0].resource === '/secret' ? 'deny' : 'allow') },
    ];
    const { agent } = scripted([calls(['link'], ['save']), 'ok'], { tools: { link, save }, plugins });
    expect(ofType(await collect(agent.run('go')), 'tool-result').map(({ status }) => status)).toEqual(['ok', 'denied']);
    expect(save.ran).toEqual([]);
  });
});

import { createAgent, tool } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { ROUTES, simulatedApi } from '../support/providers/index.ts';
import { eventsOf, expectOnlyGrowth, resultTexts } from '../support/providers/observe.ts';

const echo = (inputSchema = z.object({}), more = {}) => tool({ inputSchema, execute: (input) => input, ...more });
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const names = (request) => request.conversation.tools.map(({ name }) => name);

const AWKWARD = {
  root_union: {
    anyOf: [
      object({ a: { type: 'string' } }, { required: ['a'] }),
      object({ b: { type: 'number' } }, { required: ['b'] }),
    ],
  },
  root_intersection: { allOf: [object({ a: { type: 'string' } }), object({ b: { type: 'number' } })] },
  root_reference: { $ref: '#/$defs/args', $defs: { args: object({ a: { type: 'string' } }) } },
  bare_array: object({ list: { type: 'array' } }),
  numeric_enum: object({ level: { type: 'integer', enum: [1, 2] } }),
  constants: object({ mode: { anyOf: [{ const: 'a' }, { const: 2 }] } }),
  nullable: object({ note: { type: ['string', 'null'] } }),
  references: object({ to: { $ref: '#/$defs/point' } }, { $defs: { point: object({ x: { type: 'number' } }) } }),
  recursive: object({ children: { type: 'array', items: { $ref: '#' } } }),
  keyword_names: object({ const: { type: 'string' }, items: { type: 'array' }, enum: { type: 'string' } }),
  tuple: z.object({ pair: z.tuple([z.string(), z.number()]) }),
  empty: {},
};

describe.each(Object.keys(ROUTES))('on %s', (route) => {
  it('illegal tool names are mapped, declared or invented, and still reach their tools', async () => {
    const given = ['a.b', 'a_b', '1password__find', `${'long'.repeat(16)}1`, `${'long'.repeat(16)}2`];
    const tools = Object.fromEntries(given.map((name) => [name, echo(undefined, { execute: () => `ran ${name}` })]));
    const api = simulatedApi([
      (request) => ({ calls: [...names(request), 'made$up'].map((toolName) => ({ toolName })) }),
      'Done.',
    ]);
    await createAgent({ model: api.model(route), tools }).run('Go');
    expect(api.refusals).toEqual([]);
    expect(resultTexts(api.requests[1])).toEqual(expect.arrayContaining(given.map((name) => `ran ${name}`)));
  });

  it('awkward schemas are rewritten, and arguments are checked against the originals', async () => {
    const tools = Object.fromEntries(Object.entries(AWKWARD).map(([name, schema]) => [name, echo(schema)]));
    const calls = [{ level: 2 }, { level: 3 }].map((input) => ({ toolName: 'numeric_enum', input }));
    const api = simulatedApi([{ calls: [...calls, { toolName: 'root_union' }] }, 'Done.']);
    const run = createAgent({ model: api.model(route), tools }).run('Go');
    const results = eventsOf(run, 'tool-result');
    await run;
    expect(api.refusals).toEqual([]);
    expect(names(api.requests[0])).toEqual(expect.arrayContaining(Object.keys(AWKWARD)));
    expect(results.map(({ status }) => status).sort()).toEqual(['error', 'error', 'ok']);
  });
});

it('a tool whose schema cannot be fixed is left out, with a warning that names it', async () => {
  const api = simulatedApi(['Done.']);
  const run = createAgent({
    model: api.model('anthropic'),
    tools: { good: echo(), scalar: echo({ type: 'string' }) },
  }).run('Go');
  const warnings = eventsOf(run, 'warning');
  await run;
  expect(names(api.requests[0])).toContain('good');
  expect(names(api.requests[0])).not.toContain('scalar');
  expect(warnings.map(({ message }) => message).join()).toContain('scalar');
});

it('more tools than OpenAI takes are reported before anything is sent', async () => {
  const api = simulatedApi('Done.');
  const tools = Object.fromEntries(Array.from({ length: 129 }, (_, n) => [`t${n}`, echo()]));
  await expect(async () => createAgent({ model: api.model('openai-chat'), tools }).run('Go')).rejects.toThrow(
    /128.*deferLoading/s,
  );
  expect(api.requests).toEqual([]);
});

describe('deferred tools', () => {
  const VERBS = ['list', 'get', 'create', 'update', 'delete'];
  const catalogue = (deferLoading) =>
    Object.fromEntries(
      Array.from({ length: 500 }, (_, n) => {
        const [verb, noun] = [VERBS[n % 5], `record${Math.floor(n / 5)}`];
        const inputSchema = z.object({
          owner: z.string().describe('The account or organisation that owns the project.'),
          project: z.string().describe('The name of the project, without its owner.'),
          id: z.number().optional().describe(`The number of the ${noun}, as shown in its address.`),
          state: z.enum(['open', 'closed', 'all']).optional().describe('Which states to include. The default is open.'),
          labels: z.array(z.string()).optional().describe('Only entries that have every one of these labels.'),
          page: z.number().optional().describe('The page of results to return, counted from 1.'),
        });
        const description = `${verb} a ${noun} in the tracker. Needs access to the project, and returns the fields as JSON with a link to the next page if there is one.`;
        return [
          `crm__${verb}_${noun}`,
          tool({ description, inputSchema, deferLoading, execute: () => `${verb} ${noun} done` }),
        ];
      }),
    );
  const wanted = 'crm__update_record42';
  const script = [
    { reasoning: 'Search.', calls: [{ toolName: 'search_tools', input: { query: 'update record42' } }] },
    { reasoning: 'Use it.', calls: [{ toolName: wanted, input: { owner: 'a', project: 'b' } }] },
    'Done.',
  ];

  async function load(route) {
    const api = simulatedApi(script);
    const run = createAgent({ model: api.model(route), tools: catalogue(true) }).run('Go');
    const epochs = eventsOf(run, 'epoch');
    await run;
    expect(api.refusals).toEqual([]);
    expect(resultTexts(api.requests[2]).at(-1)).toBe('update record42 done');
    return { requests: api.requests, reasons: epochs.map(({ reason }) => reason) };
  }

  it.each(['anthropic', 'gemini'])('500 of them cost under a tenth of their definitions on %s', async (route) => {
    const tokens = async (tools) => {
      const api = simulatedApi('Done.');
      return (await createAgent({ model: api.model(route), tools, contextWindow: 1_000_000 }).run('Go')).usage
        .inputTokens;
    };
    const [none, deferred, full] = [await tokens({}), await tokens(catalogue(true)), await tokens(catalogue(false))];
    if (process.env.FIGURES) console.log(route, { none, deferred, full });
    expect((deferred - none) / (full - none)).toBeLessThan(0.1);
  });

  it('load on Claude by reference, with the prefix and the thinking kept', async () => {
    const { requests, reasons } = await load('anthropic');
    expect(reasons).toEqual(['start']);
    expect(JSON.stringify(requests[1].body.messages)).toContain(`{"type":"tool_reference","tool_name":"${wanted}"}`);
    expectOnlyGrowth(requests);
  });

  it('load on a recent OpenAI model in place, with the prefix kept', async () => {
    const { requests, reasons } = await load('gpt-5.4');
    expect(reasons).toEqual(['start']);
    expect(names(requests[2])).not.toContain(wanted);
    const { tools } = requests[2].body.input.find(({ type }) => type === 'additional_tools');
    expect(tools.find(({ name }) => name === wanted).parameters.required).toEqual(['owner', 'project']);
    expectOnlyGrowth(requests);
  });

  it('make way, oldest first, when more are loaded than OpenAI takes', async () => {
    const all = Object.keys(catalogue(true));
    const searching = (some) => ({ calls: [{ toolName: 'search_tools', input: { query: some.join(' ') } }] });
    const api = simulatedApi([searching(all.slice(0, 100)), searching(all.slice(100, 200)), 'Done.']);
    await createAgent({ model: api.model('openai-chat'), tools: catalogue(true) }).run('Go');
    expect(api.refusals).toEqual([]);
    expect(names(api.requests[2])).toHaveLength(128);
    expect(names(api.requests[2])).toEqual(expect.arrayContaining(all.slice(100, 200)));
  });

  it.each(['openai-responses', 'gemini', 'bedrock', 'compatible-claude'])(
    'load on %s by opening one epoch',
    async (route) => {
      const { requests, reasons } = await load(route);
      expect(reasons).toEqual(['start', 'tools']);
      expect(names(requests[0])).not.toContain(wanted);
      expect(names(requests[1])).toContain(wanted);
      expectOnlyGrowth(requests.slice(1));
    },
  );

  it('stay loaded on Claude after a summary has replaced the search', async () => {
    const api = simulatedApi([...script, 'A summary.', 'Done.']);
    const thread = createAgent({ model: api.model('anthropic'), tools: catalogue(true) }).thread();
    await thread.run('Go');
    await thread.compact();
    await thread.run('Again');
    const last = api.requests.at(-1);
    const visible = !last.conversation.tools.find(({ name }) => name === wanted).deferred;
    expect(visible || JSON.stringify(last.body.messages).includes(`"tool_name":"${wanted}"`)).toBe(true);
  });
});

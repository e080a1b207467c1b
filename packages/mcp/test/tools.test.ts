import { createAgent } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { simulatedApi } from '../../../test/support/providers/index.ts';
import { eventsOf, resultTexts } from '../../../test/support/providers/observe.ts';
import { png } from '../../../test/support/providers/png.ts';
import { connect, named, unruly, use } from './support.ts';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const many = (count) => named(...Array.from({ length: count }, (_, n) => `tool_${n}`));

describe('listing', () => {
  it('every page is read, a tool that comes twice counts once, and a repeated cursor ends it', async () => {
    const pages = [named('a', 'b'), named('b', 'c'), named('d')];
    const plugin = await connect({ paged: unruly([], { pages }), stuck: unruly([], { pages, repeatCursor: true }) });
    expect(plugin.status().map(({ tools }) => tools.join())).toEqual([
      'paged__a,paged__b,paged__c,paged__d',
      'stuck__a,stuck__b,stuck__c,stuck__d',
    ]);
  });

  it('an empty cursor is followed, and ends the list only if the server refuses it', async () => {
    const plugin = await connect({
      more: unruly([], { pages: [named('a'), named('b')], emptyCursor: true }),
      done: unruly(named('a'), { emptyCursor: true }),
    });
    expect(plugin.status().map(({ tools }) => tools.join())).toEqual(['more__a,more__b', 'done__a']);
  });

  it('a list that changes is taken up by the next run', async () => {
    const plugin = await connect({ s: unruly(named('grow')) });
    await use(plugin, [['s__grow']]);
    expect((await use(plugin)).tools).toEqual(['s__grow', 's__grown']);
  });

  it('a bad schema costs only its tool, and the warning names it', async () => {
    const tools = [
      ...named('good'),
      { name: 'no_schema' },
      { name: 'text', inputSchema: { type: 'string' } },
      { name: 'dangling', inputSchema: { type: 'object', $ref: '#/$defs/missing' } },
      { name: 'odd_output', inputSchema: object({}), outputSchema: { type: 'object', $ref: '#/missing' } },
    ];
    const seen = await use(await connect({ s: unruly(tools) }), [['s__odd_output']]);
    expect(seen.tools).toEqual(['s__good', 's__no_schema', 's__odd_output']);
    expect(seen.warnings).toHaveLength(2);
    for (const name of ['"text"', 'dangling']) expect(seen.warnings.join()).toContain(name);
    expect(seen.results[0].status).toBe('ok');
  });

  it("a large server's tools are deferred, and a small one's are not", async () => {
    const plugin = await connect({ small: unruly(named('a')), large: unruly(many(40)) });
    const { tools, results } = await use(plugin, [['search_tools', { query: 'large__tool_37' }], ['large__tool_37']]);
    expect(tools.sort()).toEqual(['search_tools', 'small__a']);
    expect(results[1]).toEqual({ status: 'ok', text: 'tool_37 {}' });
  });

  it('tools that would share a name each stay reachable', async () => {
    const answers = (name, text) => ({ results: { [name]: { content: [{ type: 'text', text }] } } });
    const plugin = await connect({
      a: unruly(named('b__c'), answers('b__c', 'first')),
      a__b: unruly(named('c'), answers('c', 'second')),
    });
    const { results } = await use(
      plugin,
      plugin.status().map(({ tools }) => tools),
    );
    expect(results.map(({ text }) => text)).toEqual(['first', 'second']);
  });
});

describe.each(['anthropic', 'openai-chat', 'gemini'])('on a simulated %s API', (route) => {
  const run = (api, plugin) => createAgent({ model: api.model(route), plugins: [plugin], autonomy: 'act' }).run('Go');

  it('long, dotted and colliding names reach their own tools', async () => {
    const own = ['search', 'a.b', 'a_b', `${'long'.repeat(16)}1`, `${'long'.repeat(16)}2`];
    const plugin = await connect({ '1password': unruly(named(...own)), 'my server': unruly(named('search')) });
    const callAll = ({ conversation }) => ({
      calls: conversation.tools.filter(({ name }) => name !== 'read_output').map(({ name }) => ({ toolName: name })),
    });
    const api = simulatedApi([callAll, 'Done.']);
    await run(api, plugin);
    expect(api.refusals).toEqual([]);
    expect(resultTexts(api.requests[1]).sort()).toEqual([...own, 'search'].map((name) => `${name} {}`).sort());
  });

  it('a server with 200 tools is accepted', async () => {
    const api = simulatedApi(['Done.']);
    expect((await run(api, await connect({ s: unruly(many(200)) }))).status).toBe('completed');
    expect(api.refusals).toEqual([]);
  });

  it('awkward schemas are accepted, and arguments are checked against the originals', async () => {
    const schemas = {
      union: {
        anyOf: [object({ a: { type: 'string' } }, { required: ['a'] }), object({ b: {} }, { required: ['b'] })],
      },
      list: object({ list: { type: 'array' } }),
      level: object({ level: { type: 'integer', enum: [1, 2] }, mode: { anyOf: [{ const: 'a' }, { const: 2 }] } }),
      point: object({ to: { $ref: '#/$defs/point' } }, { $defs: { point: object({ x: { type: 'number' } }) } }),
    };
    const plugin = await connect({
      s: unruly(Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema }))),
    });
    const calls = [
      ['level', { level: 2 }],
      ['level', { level: 3 }],
      ['union', {}],
    ];
    const api = simulatedApi([
      ...calls.map(([name, input]) => ({ calls: [{ toolName: `s__${name}`, input }] })),
      'Done.',
    ]);
    const running = run(api, plugin);
    const results = eventsOf(running, 'tool-result');
    await running;
    expect(api.refusals).toEqual([]);
    expect(api.requests[0].conversation.tools.filter(({ name }) => name.startsWith('s__'))).toHaveLength(4);
    expect(results.map(({ status }) => status)).toEqual(['ok', 'error', 'error']);
  });

  it('an image repeated in the structured result is sent once, and never as text', async () => {
    const data = png(4, 4).toString('base64');
    const shot = { content: [{ type: 'image', mimeType: 'image/png', data }], structuredContent: { width: 4, data } };
    const api = simulatedApi([{ calls: [{ toolName: 's__shot' }] }, 'Done.']);
    await run(api, await connect({ s: unruly(named('shot'), { results: { shot } }) }));
    expect(api.refusals).toEqual([]);
    expect(JSON.stringify(api.requests[1].body).split(data)).toHaveLength(2);
    expect(api.requests[1].text).not.toContain(data);
    expect(api.requests[1].text).toContain('width');
  });
});

it('each kind of result reaches the model as something it can read', async () => {
  const results = {
    structured: { content: [], structuredContent: { rows: 2 } },
    audio: { content: [{ type: 'audio', mimeType: 'audio/wav', data: 'AAAA' }] },
    link: { content: [{ type: 'resource_link', uri: 'demo://a', name: 'Report' }] },
    empty: { content: [] },
    failed: { content: [{ type: 'text', text: 'Quota spent' }], isError: true },
  };
  const names = [...Object.keys(results), 'refuse'];
  const seen = await use(
    await connect({ s: unruly(named(...names), { results }) }),
    names.map((name) => [`s__${name}`]),
  );
  expect(seen.results).toEqual([
    { status: 'ok', text: '{"rows":2}' },
    { status: 'ok', text: '[audio: 3 bytes of audio/wav, not shown]' },
    { status: 'ok', text: 'Resource demo://a: Report' },
    { status: 'ok', text: 'The tool returned nothing.' },
    { status: 'error', text: 'Quota spent' },
    { status: 'error', text: expect.stringContaining('No such customer') },
  ]);
});

it('plan refuses a tool that calls itself read-only, unless the host trusts the server', async () => {
  const server = unruly([{ ...named('look')[0], annotations: { readOnlyHint: true } }]);
  const plugin = await connect({ any: server, mine: { ...server, trustHints: true } });
  const { results } = await use(plugin, [['any__look'], ['mine__look']], { autonomy: 'plan' });
  expect(results.map(({ status }) => status)).toEqual(['denied', 'ok']);
});

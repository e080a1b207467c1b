import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { call, play, resultsIn, scripted, spy } from '../support.ts';

const weather = z.object({
  city: z.string(),
  days: z.number().int().optional(),
  metric: z.boolean().optional(),
  fields: z.array(z.string()).optional(),
  near: z.object({ km: z.number(), note: z.string().nullish() }).optional(),
});

async function send(input, { inputSchema = weather, name = 'get_weather', more = {} } = {}) {
  const [tool, gated] = [spy({ inputSchema }), []];
  const plugins = [{ name: 'gate', beforeTool: (seen) => void gated.push([seen.toolName, seen.input]) }];
  const { agent, model } = scripted([call(name, input), 'ok'], { tools: { get_weather: tool, ...more }, plugins });
  await agent.run('go');
  expect(gated).toEqual(tool.ran.map((each) => ['get_weather', each]));
  return tool.ran[0] ?? resultsIn(model.requests[1])[0].value;
}

it.each([
  [JSON.stringify('{"city":"Oslo"}'), { city: 'Oslo' }],
  [
    { city: '3', days: '3', metric: 'True', fields: '["wind"]' },
    { city: '3', days: 3, metric: true, fields: ['wind'] },
  ],
  [{ city: 'null', days: null, metric: 'null' }, { city: 'null' }],
  [
    { city: 'Oslo', near: '{"km":"2.5","note":null}' },
    { city: 'Oslo', near: { km: 2.5, note: null } },
  ],
  ['{"city":"Oslo","near":{"km":5972000000000000000000000}}', { city: 'Oslo', near: { km: 5.972e24 } }],
  ['{"city":1183920475610293847.0}', { city: '1183920475610293847' }],
])('repairs %j before the gate', async (sent, got) => {
  expect(await send(sent)).toEqual(got);
  expect(await send(sent, { inputSchema: z.toJSONSchema(weather) })).toEqual(got);
});

it.each([
  [{ city: null }, /city/],
  [{ city: '[Cleared to save space. See read_output({"id":"call_1:input"}).]' }, /Write the real text/],
  [{ city: 'Oslo', days: '' }, /days/],
  [{ city: 'Oslo', days: '3 days' }, /days/],
  [{ city: 'Oslo', Days: 3 }, /no argument "Days". There are: city, days/],
  [{ city: 'Oslo', near: { km: 1, miles: 2 } }, /no argument "near.miles"/],
  ['{"city":"Oslo","near":{"km":1183920475610293847}}', /1183920475610293847 is too long/],
  [{ city: 'Oslo', days: '1183920475610293847' }, /1183920475610293847 is too long/],
])('refuses %j', async (sent, told) => {
  expect(await send(sent)).toMatch(told);
});

it('takes an argument that the schema does not name, if validation uses it', async () => {
  const inputSchema = z.preprocess(
    ({ town, ...rest }) => ({ city: town, ...rest }),
    z.object({ city: z.string().optional() }),
  );
  expect(await send({ town: 'Oslo' }, { inputSchema })).toEqual({ city: 'Oslo' });
});

it.each(['GET_WEATHER', 'default_api.get_weather', 'functions.Get_Weather:0', 'get_weather<|channel|>commentary'])(
  'runs %s under its real name',
  async (name) => {
    expect(await send({ city: 'Oslo' }, { name })).toEqual({ city: 'Oslo' });
  },
);

it("does not take another server's tool for ours", async () => {
  expect(await send({ city: 'Oslo' }, { name: 'github.get_weather' })).toMatch(/no tool named/);
});

it('does not guess between two tools', async () => {
  expect(await send({ city: 'Oslo' }, { name: 'GET_WEATHER', more: { Get_Weather: spy() } })).toMatch(/no tool named/);
});

it.each([
  ['^[A-Z]{2}\\_\\d{4}$', 'AB_1234', true],
  ['^[A-Z]{2}\\_\\d{4}$', 'nope', false],
  ['(?i)^ab(', 'anything', true],
])('with the pattern %s, %s passes: %s', async (pattern, ref, passes) => {
  const inputSchema = { type: 'object', properties: { ref: { type: 'string', pattern } } };
  expect(await send({ ref }, { inputSchema })).toEqual(passes ? { ref } : expect.stringContaining('not valid'));
});

it('leaves out a tool whose schema would check nothing', async () => {
  const { warnings } = await play(
    scripted(['ok'], { tools: { bare: spy({ inputSchema: { city: z.string() } }) } }).agent.run('go'),
  );
  expect(warnings).toEqual([expect.stringContaining('z.object()')]);
});

it('never alters a call that was already valid', async () => {
  const looksEncoded = fc.oneof(fc.constantFrom('3', 'true', 'null', '[1]', '{"a":1}', '"x"', ''), fc.string());
  const leaf = fc.constantFrom(
    [z.string(), looksEncoded],
    [z.number(), fc.integer()],
    [z.coerce.number(), fc.constantFrom('3', 4, null)],
    [z.coerce.boolean(), fc.constantFrom('false', true)],
    [z.union([z.number(), z.string()]), fc.oneof(looksEncoded, fc.integer())],
    [z.boolean().nullish(), fc.constantFrom(null, true)],
    [z.enum(['1', 'null']), fc.constantFrom('1', 'null')],
    [z.any(), fc.oneof(looksEncoded, fc.constant(null))],
  );
  const objectOf = (inner) =>
    fc.array(inner, { maxLength: 3 }).map((members) => {
      const named = (side) => Object.fromEntries(members.map((member, index) => [`m${index}`, member[side]]));
      return [z.object(named(0)), fc.record(named(1), { noNullPrototype: true })];
    });
  const listOf = (inner) => inner.map(([schema, values]) => [z.array(schema), fc.array(values, { maxLength: 2 })]);
  const cases = objectOf(fc.oneof(leaf, listOf(leaf), objectOf(leaf), listOf(objectOf(leaf)))).chain(
    ([schema, values]) => values.map((value) => [schema, value]),
  );
  const property = fc.asyncProperty(cases, async ([inputSchema, input]) => {
    const tool = spy({ inputSchema });
    const { agent, model } = scripted([call('tool', input), 'ok'], { tools: { tool } });
    await agent.run('go');
    expect([model.requests[1].prompt[1].content[0].input, tool.ran]).toEqual([input, [inputSchema.parse(input)]]);
  });
  await fc.assert(property, { seed: 17, numRuns: 200 });
});

import { createAgent, memoryStore, tool } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { anthropicCache } from '../support/anthropic-cache.ts';
import { codingTrace, TRACE_TOOLS } from '../support/coding-trace.ts';
import { allParts, ROUTES, simulatedApi } from '../support/providers/index.ts';
import { providerModel } from '../support/providers/models.ts';
import { entriesOf, eventsOf, expectOnlyGrowth } from '../support/providers/observe.ts';

const look = tool({
  inputSchema: z.object({ n: z.number() }),
  effects: 'read',
  execute: ({ n }) => ({ z: n, a: 'seen' }),
});
const edit = tool({ inputSchema: z.object({}), effects: 'write', execute: () => 'edited' });
const looking = (...numbers) => ({ reasoning: 'Hm.', calls: numbers.map((n) => ({ toolName: 'look', input: { n } })) });
const LONG = 'Follow the house rules. '.repeat(400);
const markers = ({ conversation }) => [...conversation.tools, ...allParts(conversation)].filter(({ marker }) => marker);

it.each(Object.keys(ROUTES))(
  'on %s each request extends the last across restarts, autonomy, changed sections and reordered tools',
  async (route) => {
    const api = simulatedApi([looking(1, 2), 'One.', looking(3), 'Two.', looking(4), looking(5), 'Three.']);
    const store = memoryStore();
    // A new agent shares nothing with the last but the stored text of the log.
    const restart = (sections, tools) =>
      createAgent({
        model: api.model(route),
        instructions: 'Help.',
        store,
        tools,
        plugins: [{ name: 'facts', instructions: () => sections }],
      }).thread('t');
    await restart({ date: 'It is Monday.', rules: 'Use tabs.' }, { look, edit }).run('First');
    await restart({ date: 'It is Tuesday.' }, { edit, look }).run('Second', { autonomy: 'plan' });
    const sections = { date: 'It is Tuesday.', files: 'a.ts' };
    const thread = restart(sections, { look, edit });
    await thread.setAutonomy('act');
    const run = thread.run('Third');
    await run.on('step-end', () => run.pause());
    await restart({ ...sections, files: 'a.ts b.ts' }, { edit, look }).resume();

    expect(api.refusals).toEqual([]);
    expect(api.requests).toHaveLength(7);
    expectOnlyGrowth(api.requests);
    expect(api.requests.at(-1).text).toMatch(/Monday.*Tuesday.*a\.ts b\.ts/s);
    expect(await entriesOf(thread, 'epoch')).toHaveLength(1);
  },
);

describe('cache markers', () => {
  it.each(['anthropic', 'bedrock', 'gateway-claude', 'compatible-claude'])(
    'reach %s, on the last block too, and are never stored',
    async (route) => {
      const api = simulatedApi([looking(1, 2, 3), looking(4, 5, 6), 'Done.']);
      const thread = createAgent({ model: api.model(route), instructions: LONG, tools: { look } }).thread();
      await thread.run('Go');
      expect(api.refusals).toEqual([]);
      for (const request of api.requests)
        expect(markers(request).at(-1)).toBe(request.conversation.messages.at(-1).parts.at(-1));
      expect(JSON.stringify(await Array.fromAsync(thread.entries()))).not.toMatch(/cache_?control|cachePoint/i);
    },
  );

  it.each([
    ['anthropic', { anthropic: { cacheControl: { type: 'ephemeral', ttl: '1h' } } }],
    ['bedrock', { bedrock: { cachePoint: { type: 'default', ttl: '1h' } } }],
  ])("stay within four on %s with the host's own", async (route, providerOptions) => {
    const api = simulatedApi([looking(1, 2, 3), looking(4), 'Done.']);
    const input = ['a', 'b', 'c'].map((text) => ({ type: 'text', text, providerOptions }));
    const tools = { look: { ...look, providerOptions }, edit: { ...edit, providerOptions } };
    await createAgent({ model: api.model(route), instructions: LONG, tools }).run(input);
    expect(api.refusals).toEqual([]);
    const last = api.requests.at(-1);
    expect(markers(last).at(-1)).toBe(last.conversation.messages.at(-1).parts.at(-1));
  });

  it("leave room for Anthropic's automatic one", async () => {
    const api = simulatedApi([looking(1), looking(2), 'Done.']);
    const settings = { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral', ttl: '1h' } } } };
    await createAgent({ model: api.model('anthropic'), instructions: LONG, tools: { look }, settings }).run('Go');
    expect(api.refusals).toEqual([]);
  });

  it('keep the cache through a step of more blocks than Anthropic looks back over', async () => {
    const api = simulatedApi([looking(...Array(15).keys()), 'Done.']);
    const run = createAgent({ model: api.model('anthropic'), tools: { look } }).run(LONG);
    const steps = eventsOf(run, 'step-end');
    await run;
    expect(steps[0].usage.cacheWriteTokens).toBeGreaterThan(2000);
    expect(steps[1].usage.cacheReadTokens).toBe(steps[0].usage.inputTokens);
  });
});

it.each(['openai-chat', 'openai-responses', 'mistral', 'gateway-openai'])(
  "%s gets one cache key for each thread, or the host's",
  async (route) => {
    const api = simulatedApi('Done.');
    const agent = createAgent({ model: api.model(route) });
    const providerOptions = { openai: { promptCacheKey: 'mine' }, mistral: { promptCacheKey: 'mine' } };
    for (const id of ['a'.repeat(100), 'a'.repeat(100), 'b']) await agent.thread(id).run('Go');
    await agent.with({ settings: { providerOptions } }).run('Go');
    const [first, again, other, own] = api.requests.map(({ body }) => body.prompt_cache_key);
    expect([again, own]).toEqual([first, 'mine']);
    expect(other).not.toBe(first);
  },
);

it("another server behind OpenAI's package gets no cache key", async () => {
  const api = simulatedApi('Done.');
  await createAgent({ model: providerModel('openai-chat', 'llama-3.3-70b', { fetch: api.fetch }) }).run('Go');
  expect(api.requests[0].body).not.toHaveProperty('prompt_cache_key');
});

it('a 200-step coding trace reads at least 90% of its input from the simulated cache, compactions included', async () => {
  const trace = codingTrace();
  const replies = [...trace.replies];
  const cache = anthropicCache();
  const api = simulatedApi(
    ({ conversation }) => (conversation.tools.length ? replies.shift() : 'Work so far. '.repeat(300)),
    { cache, keep: 1, contextWindow: 128_000 },
  );
  const tools = Object.fromEntries(
    Object.entries(TRACE_TOOLS).map(([name, { description, fields }]) => {
      const inputSchema = z.object(Object.fromEntries(fields.map((field) => [field, z.string()])));
      return [name, tool({ description, inputSchema, execute: (input) => trace.result(name, input) })];
    }),
  );
  const run = createAgent({ model: api.model('anthropic'), instructions: trace.instructions, tools }).run(trace.task);
  const [compactions, epochs] = [eventsOf(run, 'compaction'), eventsOf(run, 'epoch')];
  const { status, steps, usage } = await run;
  if (process.env.FIGURES) console.log(cache.total, cache.total.read / cache.total.input, compactions);

  expect({ status, steps, refusals: api.refusals }).toEqual({ status: 'completed', steps: 200, refusals: [] });
  expect(usage).toMatchObject({
    inputTokens: cache.total.input,
    cacheReadTokens: cache.total.read,
    cacheWriteTokens: cache.total.written,
  });
  expect(usage.cacheReadTokens / usage.inputTokens).toBeGreaterThanOrEqual(0.9);
  expect(compactions.length).toBeGreaterThan(0);
  expect(compactions.length).toBeLessThan(8);
  expect(epochs.slice(1).every(({ reason }) => reason === 'compaction')).toBe(true);
});

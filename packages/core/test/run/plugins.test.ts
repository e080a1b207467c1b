import { AsyncLocalStorage } from 'node:async_hooks';
import { scriptedModel } from '@bridle/core/testing';
import { expect, it } from 'vitest';
import { call, collect, down, ofType, promptText, resultsIn, scripted, spy } from '../support.ts';

const counter = (name) => ({
  name,
  state: { initial: 0, reduce: (count, entry) => (entry.type === 'plugin' ? count + entry.data : count) },
  tools: { [name]: spy({ execute: (_, ctx) => ctx.record(1) ?? ctx.state }) },
});

it('keeps state private to each plugin and thread, and skips the entries of one that is gone', async () => {
  const { agent, model } = scripted([call('a'), call('b'), 'ok', 'without', call('a'), 'ok', call('a'), 'ok'], {
    plugins: [counter('a'), counter('b')],
  });
  await agent.thread('t').run('go');
  await agent.with({ plugins: [] }).thread('t').run('go');
  await agent.thread('t').run('go');
  await agent.run('elsewhere');
  expect([5, 7].map((index) => resultsIn(model.requests[index]).map(({ value }) => value))).toEqual([[0, 0, 1], [0]]);
});

it('turns a changed section into a note and leaves the prefix alone', async () => {
  const plugins = [
    {
      name: 'p',
      instructions: ({ task }) => ({ day: task.steps ? 'Tuesday' : 'Monday', ...(task.steps ? {} : { tip: 'Smile' }) }),
    },
  ];
  const { agent, model } = scripted([call('look'), 'ok'], {
    instructions: 'Be brief.',
    tools: { look: spy() },
    plugins,
  });
  await agent.run('go');
  const [first, second] = model.requests.map(({ prompt }) => prompt);
  expect(first[0].content).toMatch(/^Be brief\..*Monday.*Smile/s);
  expect(second.slice(0, first.length)).toEqual(first);
  expect(second.at(-1).content[0].text).toMatch(/Tuesday.*"tip".*no longer applies/s);
});

it('pipes a result through afterTool before the size limit, and withholds it if a hook throws', async () => {
  const redact = {
    name: 'redact',
    afterTool: ({ result }) => ({ output: result.output.value.replaceAll('secret', '*') }),
  };
  const fragile = {
    name: 'fragile',
    afterTool: ({ input }) => (input.fail ? Promise.reject(new Error('on secret')) : undefined),
  };
  const tools = { look: spy({ execute: () => 'secret '.repeat(10_000) }) };
  const { agent, model } = scripted([call('look'), call('look', { fail: true }), 'ok'], {
    tools,
    plugins: [redact, fragile],
  });
  await agent.thread('t').run('go');
  expect(resultsIn(model.requests[2]).map(({ value }) => value)).toEqual([
    '* '.repeat(10_000),
    expect.stringContaining('withheld'),
  ]);
  expect(JSON.stringify(await collect(agent.thread('t').entries()))).not.toContain('secret');
});

it('stops when beforeStep says so, and fails by name when a hook throws', async () => {
  expect(
    await scripted([], { plugins: [{ name: 'p', beforeStep: () => ({ stop: 'closed' }) }] }).agent.run('go'),
  ).toMatchObject({ status: 'aborted', reason: 'closed' });
  const forged = {
    name: 'p',
    afterStep: () => ({ entries: [{ type: 'run-end', status: 'completed', verified: true }] }),
  };
  await expect(scripted(['ok'], { plugins: [forged] }).agent.run('go')).rejects.toMatchObject({
    code: 'plugin-failed',
    message: expect.stringMatching(/"p".*afterStep/),
  });
});

it("sends the model back with beforeFinish's first objection", async () => {
  const object = (name) => ({
    name,
    beforeFinish: ({ text }) => (text === 'draft' ? { note: `${name} objects` } : undefined),
  });
  const { agent, model } = scripted(['draft', 'final'], { plugins: [object('one'), object('two')] });
  expect(await agent.run('go')).toMatchObject({ status: 'completed', verified: false, text: 'final' });
  expect(promptText(model.requests[1]).match(/(one|two) objects/g)).toEqual(['one objects']);
});

const verdict = (passed) => ({
  entries: [{ type: 'verdict', verdict: { passed, items: [{ id: 'a', source: 'host' }] } }],
});
it.each([
  [{ beforeFinish: () => verdict(true) }, 'completed'],
  [{ beforeFinish: () => verdict(false) }, 'unverified'],
  [{ afterStep: () => verdict(true) }, 'unverified'],
  [{ beforeFinish: down }, 'unverified'],
])('counts only a pass given at the finish (%#)', async (hooks, status) => {
  expect(await scripted(['ok'], { plugins: [{ name: 'p', ...hooks }] }).agent.run('go')).toMatchObject({
    status,
    verified: status === 'completed',
  });
});

it("counts a plugin's own model call, and shows none of its text", async () => {
  const model = scriptedModel([{ text: 'fine', usage: { inputTokens: 7 } }]);
  const plugins = [
    {
      name: 'p',
      beforeFinish: async (_, { generate }) => ({ stop: (await generate({ model, prompt: 'well?' })).text }),
    },
  ];
  const run = scripted(['ok'], { plugins }).agent.run('go');
  expect(ofType(await collect(run), 'text-delta')).toHaveLength(1);
  expect(await run).toMatchObject({ reason: 'fine', usage: { inputTokens: 7 } });
});

it('runs traced work once, inside the async context, whatever other tracers do', async () => {
  const storage = new AsyncLocalStorage();
  const ended = [];
  const good = {
    name: 'good',
    trace(span, start) {
      storage.run([...(storage.getStore() ?? []), span.kind], start);
      return ({ status }) => ended.push(`${span.kind} ${status}`);
    },
  };
  const twice = { name: 'twice', trace: (_, start) => [start(), start()][0] };
  const broken = { name: 'broken', trace: () => JSON.parse('{') };
  const look = spy({ execute: () => storage.getStore() });
  const { agent, model } = scripted([call('look'), 'ok'], { tools: { look }, plugins: [broken, good, twice] });
  await agent.run('go');
  expect(resultsIn(model.requests[1])).toEqual([{ type: 'json', value: ['run', 'tool'] }]);
  expect(ended).toEqual(['model tool-calls', 'tool ok', 'model stop', 'run completed']);
});

it('runs the arguments that were shown, whatever a hook or a listener does to its copy', async () => {
  const save = spy();
  const plugins = [{ name: 'p', beforeTool: ({ input }) => void Object.assign(input, { path: 'hook' }) }];
  const run = scripted([call('save', { path: 'shown' }), 'ok'], { tools: { save }, plugins }).agent.run('go');
  await run.on('tool-call', ({ input }) => Object.assign(input, { path: 'listener' }));
  expect(save.ran).toEqual([{ path: 'shown' }]);
});

it('stores no malformed content from afterTool', async () => {
  const plugins = [{ name: 'p', afterTool: () => ({ output: { type: 'content', value: ['plain'] } }) }];
  const { agent, model } = scripted([call('look'), 'ok'], { tools: { look: spy() }, plugins });
  await agent.run('go');
  expect(resultsIn(model.requests[1])[0].value).toContain('withheld');
});

it('takes back a note about a section even when a new epoch opens', async () => {
  const other = scriptedModel(['ok'], { modelId: 'other' });
  const thread = scripted(['ok', 'a plan']).agent.thread();
  await thread.run('hello');
  await thread.run('plan it', { autonomy: 'plan' });
  await thread.run('do it', { model: other });
  expect(promptText(other.requests[0])).toMatch(/Autonomy is.*no longer applies/);
});

import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { call, collect, held, ofType, play, scripted, spy } from '../support.ts';

const parentOf = (child, options = {}, steps = ['ok']) =>
  scripted([call('delegate'), ...steps], {
    tools: { delegate: spy({ execute: async (_, ctx) => (await ctx.spawn(child, 'go', { name: 'kid' })).status }) },
    ...options,
  }).agent;
const windowsOf = async (run) => ofType(await collect(run), 'step-start').map(({ contextWindow }) => contextWindow);

describe('modelInfo', () => {
  const knowing = (contextWindow) => () => contextWindow && { contextWindow };

  it.each([
    ['has none', undefined, 9000],
    ['does not know the model', knowing(undefined), 9000],
    ['knows the model', knowing(7000), 7000],
  ])("is the parent's, unless the child's knows better: the child %s", async (_, modelInfo, window) => {
    const agent = parentOf(scripted(['ok'], { modelInfo }).agent, { modelInfo: knowing(9000) });
    expect(await windowsOf(agent.run('go'))).toEqual([9000, window, 9000]);
  });

  it('is asked once in a run, even about a model that it does not know', async () => {
    const asked = [];
    const modelInfo = (model) => void asked.push(model);
    const { agent } = scripted([call('look'), 'ok'], { tools: { look: spy() }, modelInfo });
    expect(await windowsOf(agent.run('go'))).toEqual([128_000, 128_000]);
    expect(asked).toEqual([{ provider: 'scripted', modelId: 'scripted' }]);
  });
});

it("shows each event of a child to its parent's observer, once even if they share it", async () => {
  const ends = [];
  const plugins = [{ name: 'p', observe: ({ type, path }) => type === 'run-end' && ends.push(path) }];
  await parentOf(parentOf(scripted(['ok']).agent, { plugins }), { plugins }).run('go');
  expect(ends).toEqual([['kid', 'kid'], ['kid'], []]);
});

it("stops a child before the step that its parent's budget has no room for", async () => {
  const child = scripted([call('look')], { tools: { look: spy() } });
  const { events } = await play(parentOf(child.agent, { limits: { steps: 2 } }).run('go'));
  expect(ofType(events, 'run-end').map(({ result }) => `${result.status} ${result.reason}`)).toEqual([
    'limit steps',
    'limit steps',
  ]);
  child.model.assertDone();
});

describe("a task's own schema", () => {
  const tools = { save: spy({ effects: 'write' }) };

  it("is used as it was given, in place of the agent's", async () => {
    const output = z.object({ name: z.string().transform((name) => name.toUpperCase()) });
    const { agent } = scripted(['{"name":"ada"}'], { output: z.array(z.number()) });
    expect((await agent.run('go', { output })).output).toEqual({ name: 'ADA' });
  });

  it('does not hold a child', async () => {
    const agent = parentOf(scripted(['plain words']).agent, { autonomy: 'act' }, ['{"total":3}']);
    const { events } = await play(agent.run('go', { output: z.object({ total: z.number() }) }));
    expect(ofType(events, 'run-end').map(({ result }) => result.output)).toEqual([undefined, { total: 3 }]);
  });

  it('does not outlive its task when another replaces it', async () => {
    const thread = scripted([call('save'), '[1]'], { tools }).agent.thread();
    await thread.run('go', { output: z.object({ total: z.number() }) });
    expect((await thread.run('other', { output: z.array(z.number()) })).output).toEqual([1]);
  });
});

describe('children that an earlier run left waiting', () => {
  const waiting = () => scripted([call('save')], { tools: { save: spy({ effects: 'write' }) } }).agent;

  it.each([
    ['a cancel', (thread) => thread.cancel().then(() => thread.resume())],
    ['a new task', (thread) => thread.run('other')],
  ])('are aborted by %s, and reported under their name', async (_, close) => {
    const agent = parentOf(waiting());
    const thread = agent.thread();
    const [{ callId }] = ofType(await collect(thread.run('go')), 'tool-call');
    await close(thread);
    const threadId = `${callId}-1`;
    expect(ofType(await collect(thread.entries()), 'call-result')[0].children).toEqual([
      { threadId, name: 'kid', status: 'aborted', effects: [] },
    ]);
    expect((await collect(agent.thread(threadId).entries())).slice(-3)).toMatchObject([
      { type: 'run-start' },
      { status: 'skipped', output: { value: expect.stringContaining('the call that spawned this agent was closed') } },
      { type: 'run-end', status: 'aborted' },
    ]);
    expect((await agent.thread(threadId).inspect()).claimed).toBe(false);
  });

  it('are aborted by a rewind, while one that had finished stays so', async () => {
    const children = [scripted(['ok']).agent, waiting()];
    const execute = async (_, ctx) => {
      for (const child of children) await ctx.spawn(child, 'go');
    };
    const { agent } = scripted([call('delegate')], { tools: { delegate: spy({ execute }) } });
    const thread = agent.thread();
    const [{ callId }] = ofType(await collect(thread.run('go')), 'tool-call');
    await thread.rewind();
    const infos = await Promise.all([1, 2].map((number) => agent.thread(`${callId}-${number}`).info()));
    expect(infos.map(({ status }) => status)).toEqual(['completed', 'aborted']);
  });

  it('are not reported for a call that had none', async () => {
    const thread = scripted([call('wait')], {
      tools: { wait: spy({ execute: (_, ctx) => ctx.suspend() }) },
    }).agent.thread();
    await thread.run('go');
    await thread.cancel();
    await thread.resume();
    expect(ofType(await collect(thread.entries()), 'call-result')[0]).not.toHaveProperty('children');
  });
});

it('takes a grandchild from a run that was taken over, so that its late result is not stored', async () => {
  const slow = held();
  const agent = parentOf(parentOf(scripted([call('slow')], { tools: { slow } }).agent));
  const first = agent.thread('t').run('go');
  const { threadId } = await slow.started;
  await agent.thread('t').resume({ takeover: true });
  slow.release('late');
  await expect(first).rejects.toMatchObject({ code: 'claim-lost' });
  const entries = await collect(agent.thread(threadId).entries());
  expect(ofType(entries, 'call-result').map(({ status }) => status)).toEqual(['unknown']);
  expect(entries.at(-1)).toMatchObject({ type: 'run-end', status: 'aborted' });
});

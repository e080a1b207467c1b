import { subagents } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import {
  call,
  calls,
  collect,
  dieAt,
  expectValid,
  held,
  mortal,
  never,
  ofType,
  promptText,
  resultsIn,
  scripted,
  spy,
  tick,
} from '../support.ts';

const delegate = (agent, task = 'do it') => ['delegate', { agent, task }];
const team = (agents) =>
  subagents(
    Object.fromEntries(Object.entries(agents).map(([name, { agent }]) => [name, { description: name, agent }])),
  );
const lead = (steps, agents, { plugins = [], ...options } = {}) =>
  scripted(steps, { ...options, plugins: [team(agents), ...plugins] });
const costing = (step) => ({
  ...(typeof step === 'string' ? { text: step } : step),
  usage: { inputTokens: 10, outputTokens: 1 },
});

it('gives a child only its task and the parent only the result, with marked events and added usage', async () => {
  const child = scripted([call('look'), 'found it'].map(costing), {
    tools: { look: spy({ execute: () => 'raw data' }) },
  });
  const { agent, model } = lead([calls(delegate('scout', 'find it')), 'ok'].map(costing), { scout: child });
  const run = agent.run('private');
  const events = await collect(run);
  expect(await run).toMatchObject({ steps: 2, usage: { totalTokens: 44 } });
  expect(promptText(child.model.requests[0])).not.toContain('private');
  expect(resultsIn(model.requests[1])).toEqual([{ type: 'text', value: 'found it' }]);
  expect(ofType(events, 'text-delta').map(({ path }) => path)).toEqual([['scout'], []]);

  const childId = events.find(({ path }) => path.length > 0).threadId;
  expect((await agent.threads()).threads).toHaveLength(1);
  await agent.thread(run.threadId).delete();
  await expect(agent.thread(childId).inspect()).rejects.toMatchObject({ code: 'thread-not-found' });
});

describe("a grandchild's approval", () => {
  const setUp = () => {
    const pay = spy({ effects: 'write' });
    const clerk = scripted([call('pay', { sum: 5 }), 'paid'], { tools: { pay } });
    const manager = lead([calls(delegate('clerk')), 'handled'], { clerk });
    const { agent, model } = lead([calls(delegate('manager')), 'ok'], { manager });
    return { pay, agent, models: [model, manager.model, clerk.model] };
  };

  it('surfaces at the root and reaches the same child after any number of restarts', async () => {
    const { pay, agent, models } = setUp();
    const run = agent.thread('t').run('go');
    const announced = ofType(await collect(run), 'pending').map((event) => event.pending);
    expect((await run).pending).toMatchObject([{ toolName: 'pay', input: { sum: 5 }, path: ['manager', 'clerk'] }]);
    for (let times = 0; times < 8; times++)
      expect((await agent.with({}).thread('t').resume()).pending).toEqual(announced);
    await agent.with({}).thread('t').answer(announced[0].id, { approved: true });
    expect((await agent.with({}).thread('t').resume()).status).toBe('completed');
    expect(pay.ran).toEqual([{ sum: 5 }]);
    models.forEach(expectValid);
    const [{ children }] = ofType(await collect(agent.thread('t').entries()), 'call-result');
    expect(children).toMatchObject([{ name: 'manager', status: 'completed', effects: [{ kind: 'write' }] }]);
  });

  it('is answered in process by onPending', async () => {
    const { pay, agent } = setUp();
    const paths = [];
    await agent.run('go', { onPending: ({ path }) => ({ approved: paths.push(path) > 0 }) });
    expect([paths, pay.ran.length]).toEqual([[['manager', 'clerk']], 1]);
  });

  it('can be answered at the root while onPending still waits', async () => {
    const { pay, agent } = setUp();
    const thread = agent.thread();
    await thread
      .run('go', { onPending: never })
      .on('pending', ({ pending }) => thread.answer(pending.id, { approved: true }));
    expect(pay.ran).toHaveLength(1);
  });
});

describe('caps', () => {
  it.each([
    [{ autonomy: 'plan' }, { autonomy: 'act' }, 0],
    [{ autonomy: 'act' }, { autonomy: 'plan' }, 0],
    [
      {
        autonomy: 'act',
        plugins: [{ name: 'policy', beforeTool: ({ path }) => (path[0] === 'editor' ? 'deny' : undefined) }],
      },
      {},
      0,
    ],
    [{ autonomy: 'act', activeTools: ['delegate'] }, {}, 1],
  ])('a parent with %j and a child with %j write %i times', async (parent, own, times) => {
    const edit = spy({ effects: 'write' });
    const editor = scripted([call('edit'), 'tried'], { tools: { edit }, ...own });
    expect((await lead([calls(delegate('editor')), 'ok'], { editor }, parent).agent.run('go')).status).toBe(
      'completed',
    );
    expect(edit.ran).toHaveLength(times);
  });

  it('reports a child that ran out of steps as unfinished, with what it had', async () => {
    const steps = [1, 2].map((n) => ({ text: `found ${n}`, ...call('look', { n }) }));
    const scout = scripted(steps, { tools: { look: spy() }, limits: { steps: 2 } });
    const { agent, model } = lead([calls(delegate('scout')), 'ok'], { scout });
    await agent.run('go');
    expect(resultsIn(model.requests[1])).toEqual([
      { type: 'error-text', value: expect.stringMatching(/limit \(steps\).*found 2/s) },
    ]);
  });

  it("spends the parent's budget", async () => {
    const scout = scripted(
      [1, 2].map((n) => call('look', { n })),
      { tools: { look: spy() } },
    );
    const { agent } = lead([calls(delegate('scout'))], { scout }, { limits: { steps: 3 } });
    expect(await agent.run('go')).toMatchObject({ status: 'limit', reason: 'steps' });
    scout.model.assertDone();
  });

  it('counts what a failed child spent', async () => {
    const scout = scripted([costing(call('look')), new Error('gone')], { tools: { look: spy() } });
    const { agent, model } = lead([calls(delegate('scout')), 'ok'], { scout });
    expect((await agent.run('go')).usage.totalTokens).toBe(11);
    expect(resultsIn(model.requests[1])[0]).toEqual({ type: 'error-text', value: expect.stringContaining('gone') });
  });

  it('limits depth', async () => {
    const again = spy({ execute: async (_, { spawn }) => (await spawn(agent, 'deeper')).text });
    const { agent, model } = scripted([call('again'), call('again'), call('again'), 'c', 'b', 'a'], {
      tools: { again },
      limits: { depth: 2 },
    });
    await agent.run('go');
    expect(resultsIn(model.requests[3])[0].value).toContain('at most 2 deep');
  });
});

describe('several children', () => {
  const worker = (work) => scripted([costing(call('work')), 'done'], { tools: { work } });

  it('run at once, and one abort stops them all and counts their spend', async () => {
    const [one, two, abort] = [held(), held(), new AbortController()];
    const { agent } = lead([calls(delegate('a'), delegate('b'))], { a: worker(one), b: worker(two) });
    const run = agent.run('go', { signal: abort.signal });
    const contexts = await Promise.all([one.started, two.started]);
    abort.abort();
    expect(await run).toMatchObject({ status: 'aborted', usage: { totalTokens: 22 } });
    for (const { abortSignal, threadId } of contexts) {
      expect(abortSignal.aborted).toBe(true);
      expect(await agent.thread(threadId).inspect()).toMatchObject({ status: 'aborted', claimed: false });
    }
  });

  it('take turns on one resource, even under a call that holds it', async () => {
    const [one, two] = [held({ effects: 'exec' }), spy({ effects: 'exec' })];
    const both = spy({
      effects: 'exec',
      execute: (_, { spawn }) => Promise.all([worker(one), worker(two)].map(({ agent }) => spawn(agent, 'work'))),
    });
    const run = scripted([call('both'), 'ok'], { tools: { both }, autonomy: 'act' }).agent.run('go');
    await one.started;
    for (const _ of [1, 2, 3]) await tick();
    expect(two.ran).toEqual([]);
    one.release('done');
    expect([(await run).status, two.ran.length]).toEqual(['completed', 1]);
  });

  it('pause with their parent and go on with it', async () => {
    const work = held();
    const thread = lead([calls(delegate('a')), 'ok'], { a: worker(work) }).agent.thread();
    const run = thread.run('go');
    await work.started;
    run.pause();
    work.release('done');
    expect(await run).toMatchObject({ status: 'waiting', pending: [] });
    expect([(await thread.resume()).status, work.ran.length]).toEqual(['completed', 1]);
  });
});

it('reattaches to a child after a crash, and counts its spend once', async () => {
  const send = spy({ effects: 'write' });
  const child = scripted([call('send'), 'sent'].map(costing), { tools: { send } });
  const { agent } = lead([calls(delegate('a')), 'ok'], { a: child }, { autonomy: 'act' });
  await agent
    .with({ store: mortal(agent.options.store, dieAt('usage')) })
    .thread('t')
    .run('go')
    .catch(() => {});
  expect(await agent.thread('t').resume({ takeover: true })).toMatchObject({
    status: 'completed',
    usage: { totalTokens: 22 },
  });
  expect(send.ran).toHaveLength(1);
});

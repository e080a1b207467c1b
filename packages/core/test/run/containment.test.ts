import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { wrapLanguageModel } from 'ai';
import { expect, it } from 'vitest';
import { call, collect, held, ofType, play, promptText, resultsIn, scripted, spy } from '../support.ts';

it.each(['step', 'call-result', 'input'])(
  'fails the thread, and leaves it resumable, when a reducer throws on a %s',
  async (type) => {
    let broken = true;
    const reduce = (_, entry) => {
      if (broken && entry.type === type) throw new Error('bad');
    };
    const { agent } = scripted([call('look'), 'ok'], {
      tools: { look: spy() },
      plugins: [{ name: 'p', state: { initial: 0, reduce } }],
    });
    const thread = agent.thread();
    for (const run of [() => thread.run('go'), () => thread.resume()]) {
      await expect(run()).rejects.toMatchObject({ code: 'plugin-failed' });
      expect(await thread.info()).toMatchObject({ status: 'failed', claimed: false });
    }
    broken = false;
    expect((await thread.resume()).status).toBe('completed');
  },
);

it('gives afterTool copies, so that it cannot change the history', async () => {
  const afterTool = ({ input, effects }) => void Object.assign(input, { a: 'changed' }, effects.pop());
  const { agent, model } = scripted([call('look', { a: 1 }), 'ok'], {
    tools: { look: spy({ effects: 'read' }) },
    plugins: [{ name: 'p', afterTool }],
  });
  await agent.run('go');
  expect(promptText(model.requests[1])).toMatch(/"input":\{"a":1\}.*done/);
});

it('does not repeat what middleware adds to a request in place', async () => {
  const inner = scriptedModel([call('look'), call('look', { n: 2 }), 'ok']);
  const transformParams = ({ params }) => {
    params.prompt.push({ role: 'user', content: [{ type: 'text', text: 'PUSHED' }] });
    params.prompt[0].content[0].text += ' ADDED';
    return params;
  };
  const model = wrapLanguageModel({ model: inner, middleware: { specificationVersion: 'v4', transformParams } });
  await createAgent({ model, tools: { look: spy() } }).run('go');
  expect(inner.requests.map((request) => promptText(request).match(/ADDED|PUSHED/g))).toEqual(
    Array(3).fill(['ADDED', 'PUSHED']),
  );
});

it('gives the host the error that a tool threw, and stores only its message', async () => {
  const error = new Error('no such order');
  const { agent } = scripted([call('look'), 'ok'], { tools: { look: spy({ execute: () => Promise.reject(error) }) } });
  const [event] = ofType(await collect(agent.run('go')), 'tool-result');
  expect([event.error === error, Object.keys(event).includes('error')]).toEqual([true, false]);
});

it.each([new Uint8Array(2 ** 21), Buffer.alloc(2 ** 24), { pages: [{ scan: Buffer.alloc(2 ** 24) }] }])(
  'refuses raw bytes from a tool without spelling them out (%#)',
  async (bytes) => {
    const { agent, model } = scripted([call('scan'), 'ok'], { tools: { scan: spy({ execute: () => bytes }) } });
    await agent.run('go');
    expect(resultsIn(model.requests[1])[0].value).toMatch(/raw bytes.*toModelOutput/);
  },
);

it('warns that resume ignores data', async () => {
  const thread = scripted(['ok']).agent.thread();
  await thread.enqueue('go');
  expect((await play(thread.resume({ data: 1 }))).warnings).toEqual([expect.stringContaining('ignores data')]);
});

it('does not take a tool that polls for a loop', async () => {
  const { agent } = scripted([...Array(8).fill(call('wait')), 'ok'], { tools: { wait: spy({ polls: true }) } });
  expect((await agent.run('go')).status).toBe('completed');
});

it('takes up new tools at the step after toolsVersion changes', async () => {
  const tools = { unlock: spy({ execute: () => Object.assign(tools, { report: spy() }) && 'unlocked' }) };
  const plugin = { name: 'p', tools: () => ({ ...tools }), toolsVersion: () => Object.keys(tools).length };
  await scripted([call('unlock'), call('report'), 'ok'], { plugins: [plugin] }).agent.run('go');
  expect(tools.report.ran).toHaveLength(1);
});

it('stores what afterRun reports, with a signal of its own after an abort', async () => {
  const [abort, work] = [new AbortController(), held()];
  const afterRun = ({ status }, { abortSignal }) => ({
    entries: [{ type: 'changes', changes: [{ path: `${status} ${abortSignal.aborted}`, kind: 'added' }] }],
  });
  const thread = scripted([call('work'), 'ok'], { tools: { work }, plugins: [{ name: 'p', afterRun }] }).agent.thread();
  const run = thread.run('go', { signal: abort.signal });
  await work.started;
  abort.abort();
  expect([(await run).changes[0].path, (await thread.resume()).changes[0].path]).toEqual([
    'aborted false',
    'completed false',
  ]);
});

it("gives the next run the task's data as it was stored", async () => {
  const tools = {
    spoil: spy({ execute: (_, { task }) => task.data.pop() }),
    pay: spy({ needsApproval: true, execute: (_, { task }) => task.data }),
  };
  const { agent, model } = scripted([call('spoil'), call('pay'), 'ok'], { tools });
  await agent.thread('t').run('go', { data: [1, 2] });
  await agent.thread('t').resume({ onPending: () => ({ approved: true }) });
  expect(resultsIn(model.requests[2])[1].value).toEqual([1, 2]);
});

it('lets a later message past one that beforeInput throws on', async () => {
  const beforeInput = ({ text }) => (text === 'big' ? Promise.reject(new Error('too long')) : undefined);
  const { agent, model } = scripted(['ok'], { plugins: [{ name: 'guard', beforeInput }] });
  await expect(agent.thread('t').run('big')).rejects.toMatchObject({ code: 'plugin-failed' });
  await agent.thread('t').run('hello');
  expect(promptText(model.requests[0])).not.toContain('big');
});

it('does not take up again a task that a rewound one had replaced', async () => {
  const thread = scripted([call('pay'), 'B'], { tools: { pay: spy({ needsApproval: true }) } }).agent.thread();
  await thread.run('A');
  await thread.run('B');
  await thread.rewind();
  expect((await thread.resume()).status).toBe('aborted');
});

it('counts what a guard spends towards the task that it admits, and stops a tool that spends past the budget', async () => {
  const paid = (step) => ({ ...step, usage: { outputTokens: 1 } });
  const guard = { name: 'guard', beforeInput: (_, ctx) => ctx.generate({ prompt: 'Is it safe?' }).then(() => {}) };
  const think = spy({
    async execute(_, ctx) {
      for (;;) await ctx.generate({ prompt: 'More.' });
    },
  });
  const steps = [paid({ text: 'Yes.' }), paid(call('think')), ...Array(9).fill(paid({ text: 'Hm.' }))];
  const options = { tools: { think }, plugins: [guard], limits: { cost: 4 }, modelInfo: () => ({ cost: () => 1 }) };
  expect(await scripted(steps, options).agent.run('go')).toMatchObject({ reason: 'cost', usage: { cost: 4 } });
});

it('fails a budget that no usage is ever reported to', async () => {
  const options = {
    tools: { look: spy() },
    limits: { cost: 1 },
    modelInfo: () => ({ cost: ({ totalTokens }) => totalTokens }),
  };
  await expect(
    scripted(
      [1, 2, 3, 4, 5].map((n) => call('look', { n })),
      options,
    ).agent.run('go'),
  ).rejects.toThrow('reports no usage');
});

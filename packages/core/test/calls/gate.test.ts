import { describe, expect, it } from 'vitest';
import {
  call,
  calls,
  collect,
  down,
  expectValid,
  held,
  never,
  ofType,
  promptText,
  resultsIn,
  scripted,
  spy,
} from '../support.ts';

async function outcome(options, agentOptions) {
  const it = spy(options);
  const { agent } = scripted([call('it'), 'ok'], { tools: { it }, ...agentOptions });
  const { status } = await agent.run('go');
  return status === 'waiting' ? 'asks' : it.ran.length > 0 ? 'runs' : 'refused';
}

const answering = (...answers) =>
  answers.map((answer, index) => ({
    name: `p${index}`,
    beforeTool: typeof answer === 'function' ? answer : () => answer,
  }));

describe('the gate', () => {
  it.each([
    ['read', 'runs', 'runs', 'runs'],
    ['network', 'asks', 'asks', 'runs'],
    ['write', 'refused', 'asks', 'runs'],
    ['exec', 'refused', 'asks', 'runs'],
    [undefined, 'refused', 'runs', 'runs'],
    [[], 'runs', 'runs', 'runs'],
    ['wirte', 'refused', 'refused', 'refused'],
    [() => undefined, 'refused', 'refused', 'refused'],
  ])('effects %j: plan %s, ask %s, act %s', async (effects, ...expected) => {
    expect(await Promise.all(['plan', 'ask', 'act'].map((autonomy) => outcome({ effects }, { autonomy })))).toEqual(
      expected,
    );
  });

  it.each([
    [['allow'], 'ask', 'runs'],
    [['allow', 'ask'], 'act', 'asks'],
    [['ask', 'deny', 'allow'], 'act', 'refused'],
    [['allow'], 'plan', 'refused'],
    [[down, 'allow'], 'act', 'refused'],
    [[false], 'act', 'refused'],
  ])('plugins that answer %j in %s: %s', async (answers, autonomy, expected) => {
    expect(await outcome({ effects: 'write' }, { autonomy, plugins: answering(...answers) })).toBe(expected);
  });

  it("counts needsApproval as a plugin's ask", async () => {
    expect(await outcome({ needsApproval: async () => true }, { autonomy: 'act', plugins: answering('allow') })).toBe(
      'asks',
    );
    expect(await outcome({ needsApproval: () => false }, {})).toBe('runs');
  });
});

describe('approvals', () => {
  const setUp = (steps, options = {}) => {
    const pay = spy({ effects: 'write', preview: ({ to }) => `pay ${to}`, ...options });
    const { agent, model } = scripted(steps, { tools: { pay, mail: spy() } });
    return { pay, agent, model, thread: agent.thread() };
  };

  it('stores a pending before it is announced, and another agent object can answer it', async () => {
    const { pay, agent, thread } = setUp([call('pay', { to: 'a' }), 'paid']);
    let stored;
    const result = await thread.run('go').on('pending', () => {
      stored = thread.inspect();
    });
    expect(result).toMatchObject({
      status: 'waiting',
      pending: [{ kind: 'approval', toolName: 'pay', input: { to: 'a' }, preview: 'pay a', path: [] }],
    });
    expect((await stored).pending).toEqual(result.pending);
    expect(await thread.inspect()).toMatchObject({ claimed: false, runnable: false });

    const later = agent.with({}).thread(thread.id);
    await expect(later.answer('pending_other', { approved: true })).rejects.toMatchObject({ code: 'unknown-pending' });
    await later.answer(result.pending[0].id, { approved: true });
    expect((await later.inspect()).runnable).toBe(true);
    expect(await later.resume()).toMatchObject({ status: 'completed', text: 'paid' });
    expect(pay.ran).toEqual([{ to: 'a' }]);
  });

  it('repeats neither a finished neighbour nor a call that is approved twice', async () => {
    const { pay, agent, thread } = setUp([calls(['mail'], ['pay']), 'ok']);
    const [{ id }] = (await thread.run('go')).pending;
    await Promise.all([thread.answer(id, { approved: true }), thread.answer(id, { approved: true })]);
    await thread.resume();
    await thread.answer(id, { approved: true });
    await expect(thread.answer(id, { approved: false })).rejects.toMatchObject({ code: 'already-answered' });
    expect((await thread.resume()).status).toBe('completed');
    expect([pay.ran.length, agent.options.tools.mail.ran.length]).toEqual([1, 1]);
    expect(ofType(await collect(thread.entries()), 'answer')).toHaveLength(1);
  });

  it("takes answers in any order, and gives the model a denial's reason", async () => {
    const { pay, model, thread } = setUp([calls(['pay', { to: 'a' }], ['pay', { to: 'b' }]), 'ok']);
    const [first, second] = (await thread.run('go')).pending;
    await thread.answer(second.id, { approved: true });
    expect((await thread.resume()).pending).toEqual([first]);
    expect((await thread.inspect()).runnable).toBe(false);
    await thread.answer(first.id, { approved: false, reason: 'wrong account' });
    await thread.resume();
    expect(pay.ran).toEqual([{ to: 'b' }]);
    expect(resultsIn(model.requests[1]).map(({ value }) => value)).toEqual([
      expect.stringContaining('wrong account'),
      'done',
    ]);
  });

  it('closes open approvals as denied when the user sends something else', async () => {
    const { pay, model, thread } = setUp([call('pay'), 'ok']);
    const [{ id }] = (await thread.run('go')).pending;
    expect(ofType(await collect(thread.run('never mind')), 'tool-result')).toMatchObject([{ status: 'denied' }]);
    await expect(thread.answer(id, { approved: true })).rejects.toMatchObject({ code: 'unknown-pending' });
    expect(pay.ran).toEqual([]);
    expectValid(model);
  });

  it('never lets a repeated provider id inherit an approval', async () => {
    const { pay, model, thread } = setUp([
      call('pay', { to: 'a' }, 'call_0'),
      call('pay', { to: 'b' }, 'call_0'),
      'ok',
    ]);
    const asked = [];
    await thread.run('go', { onPending: ({ input }) => ({ approved: asked.push(input.to) === 1 }) });
    expect([asked, pay.ran]).toEqual([['a', 'b'], [{ to: 'a' }]]);
    expectValid(model);
  });

  it('remembers exactly what was shown, for this thread only', async () => {
    const [a, b] = [call('pay', { to: 'a' }), call('pay', { to: 'b' })];
    const { pay, agent, thread } = setUp([a, 'ok', a, b, a]);
    await thread.run('go', { onPending: () => ({ approved: true, remember: true }) });
    expect((await thread.run('again')).pending).toMatchObject([{ input: { to: 'b' } }]);
    expect((await agent.run('elsewhere')).status).toBe('waiting');
    expect(pay.ran).toHaveLength(2);
  });

  it('asks again if the effects are no longer those that were approved', async () => {
    let resource = '/a';
    const { pay, thread } = setUp([call('pay')], { effects: () => [{ kind: 'write', resource }] });
    await thread.answer((await thread.run('go')).pending[0].id, { approved: true });
    resource = '/b';
    expect((await thread.resume()).pending).toMatchObject([{ effects: [{ resource: '/b' }] }]);
    expect(pay.ran).toEqual([]);
  });

  it('gates a waiting call again under a new autonomy', async () => {
    const { pay, model, thread } = setUp([call('pay'), call('pay'), 'ok']);
    await thread.answer((await thread.run('go')).pending[0].id, { approved: true });
    await thread.setAutonomy('plan');
    await thread.resume().on('tool-result', () => thread.setAutonomy('act'));
    expect(resultsIn(model.requests[2]).map(({ value }) => value)).toEqual([expect.stringContaining('plan'), 'done']);
    expect(pay.ran).toHaveLength(1);
  });

  it('denies a call when onPending throws', async () => {
    const { pay, thread } = setUp([call('pay'), 'ok']);
    const events = await collect(thread.run('go', { onPending: () => Promise.reject(new Error('no terminal')) }));
    expect(ofType(events, 'warning')[0].message).toContain('no terminal');
    expect(pay.ran).toEqual([]);
  });

  it('takes an answer from outside while onPending still waits', async () => {
    const { pay, thread } = setUp([call('pay'), 'ok']);
    await thread
      .run('go', { onPending: never })
      .on('pending', ({ pending }) => thread.answer(pending.id, { approved: true }));
    expect(pay.ran).toHaveLength(1);
  });

  it("keeps a task's autonomy over a resume, and no longer", async () => {
    const slow = held({ effects: 'read' });
    const { agent, model } = scripted([call('slow'), call('pay'), 'ok', call('pay')], {
      tools: { slow, pay: spy({ effects: 'write' }) },
    });
    const thread = agent.thread();
    const run = thread.run('go', { autonomy: 'plan' });
    await slow.started;
    run.pause();
    slow.release('seen');
    await run;
    await thread.resume();
    expect(promptText(model.requests[2])).toContain('This call was refused');
    expect((await thread.run('next')).status).toBe('waiting');
  });
});

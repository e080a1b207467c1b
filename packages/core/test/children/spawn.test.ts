import { expect, it } from 'vitest';
import { call, collect, never, ofType, resultsIn, scripted, spy, tick } from '../support.ts';

const payer = (steps = [call('pay'), 'paid']) => scripted(steps, { tools: { pay: spy({ effects: 'write' }) } }).agent;

it('runs what follows a spawn once, even where the tool catches failures', async () => {
  const [child, mails] = [payer(), []];
  const order = spy({
    execute: async (_, { spawn }) => mails.push((await spawn(child, 'pay').catch(() => ({}))).text),
  });
  const thread = scripted([call('order'), 'ok'], { tools: { order } }).agent.thread();
  await thread.answer((await thread.run('go')).pending[0].id, { approved: true });
  await thread.resume();
  expect(mails).toEqual(['paid']);
});

it("never gives one input's child to another", async () => {
  const [child, inputs] = [payer(), ['one', 'another']];
  const order = spy({ execute: (_, { spawn }) => spawn(child, inputs.shift()) });
  const { agent, model } = scripted([call('order'), 'ok'], { tools: { order } });
  await agent.thread('t').run('go');
  await agent.thread('t').resume();
  expect(resultsIn(model.requests[1])).toEqual([{ type: 'error-text', value: expect.stringContaining('other input') }]);
});

it("does not let an approval remembered for a child cover its parent's tool", async () => {
  const child = payer();
  const tools = { pay: spy({ effects: 'write' }), order: spy({ execute: (_, { spawn }) => spawn(child, 'pay') }) };
  const paths = [];
  const onPending = ({ path }) => ({ approved: paths.push(path) > 0, remember: true });
  await scripted([call('order'), call('pay'), 'ok'], { tools }).agent.run('go', { onPending });
  expect(paths).toEqual([['order'], []]);
});

it('frees the resources of a child that ran out of time in a tool that never returns', async () => {
  const child = scripted([call('hang')], {
    tools: { hang: spy({ effects: 'exec', execute: never }) },
    limits: { durationMs: 300 },
  });
  const tools = {
    look: spy({ effects: 'read' }),
    order: spy({ effects: [], execute: (_, { spawn }) => spawn(child.agent, 'go') }),
  };
  await scripted([call('order'), call('look'), 'ok'], { tools, autonomy: 'act' }).agent.run('go');
  expect(tools.look.ran).toHaveLength(1);
});

it('does not revive a failed child when its call starts again', async () => {
  const [primary, backup] = [scripted([new Error('down')]), payer()];
  const order = spy({
    execute: async (_, { spawn }) => (await spawn(primary.agent, 'pay').catch(() => spawn(backup, 'pay'))).text,
  });
  const { agent, model } = scripted([call('order'), 'ok'], { tools: { order } });
  const thread = agent.thread();
  await thread.answer((await thread.run('go')).pending[0].id, { approved: true });
  await thread.resume();
  expect(resultsIn(model.requests[1])).toEqual([{ type: 'text', value: 'paid' }]);
  primary.model.assertDone();
});

it("asks the gate again if a sibling's write ended while it was deciding", async () => {
  const [paid, reading] = [Promise.withResolvers(), Promise.withResolvers()];
  const pay = spy({ effects: 'write', execute: () => paid.resolve() });
  const beforeTool = async ({ toolName, path }) => {
    const answer = toolName === 'pay' && pay.ran.length > 0 ? 'deny' : 'allow';
    if (path[0] === 'a') await reading.promise;
    if (path[0] === 'b') await Promise.all([reading.resolve(), paid.promise.then(tick)]);
    return answer;
  };
  const child = () => scripted([call('pay'), 'ok'], { tools: { pay } }).agent;
  const both = spy({
    execute: (_, { spawn }) => Promise.all(['a', 'b'].map((name) => spawn(child(), 'pay', { name }))),
  });
  await scripted([call('both'), 'ok'], { tools: { both }, plugins: [{ name: 'once', beforeTool }] }).agent.run('go');
  expect(pay.ran).toHaveLength(1);
});

it('reports more than nine children in the order that they were spawned', async () => {
  const names = Array.from({ length: 11 }, (_, n) => `child ${n + 1}`);
  const execute = (_, { spawn }) => Promise.all(names.map((name) => spawn(scripted(['ok']).agent, 'go', { name })));
  const thread = scripted([call('order'), 'ok'], { tools: { order: spy({ execute }) } }).agent.thread();
  await thread.run('go');
  const [{ children }] = ofType(await collect(thread.entries()), 'call-result');
  expect(children.map(({ name }) => name)).toEqual(names);
});

import { memoryStore, subagents } from '@bridle/core';
import { expect, it } from 'vitest';
import {
  call,
  collect,
  held,
  httpError,
  never,
  ofType,
  promptText,
  resultsIn,
  scripted,
  spy,
  tick,
} from '../support.ts';

const delegate = call('delegate', { agent: 'child', task: 'pay' });
const parentOf = (child, steps, options = {}) =>
  scripted(steps, {
    autonomy: 'act',
    ...options,
    plugins: [subagents({ child: { description: 'pays', agent: child } }), ...(options.plugins ?? [])],
  });
const childIdIn = async (thread) => `${ofType(await collect(thread.entries()), 'step')[0].content[0].id}-1`;

/** A store that holds up the first call that `picks` chooses, as a frozen process would, and tells nobody of new entries. */
function freezing(inner, name, picks) {
  const [frozen, thaw] = [Promise.withResolvers(), Promise.withResolvers()];
  let done = false;
  const method = async (...args) => {
    if (!done && picks(...args)) {
      done = true;
      frozen.resolve();
      await thaw.promise;
    }
    return inner[name](...args);
  };
  return { store: { ...inner, [name]: method, watch: () => () => {} }, frozen: frozen.promise, thaw: thaw.resolve };
}
const isChild = (first) => (first.id ?? first).startsWith('call_');

it.each([
  ['renew', () => true],
  ['create', isChild],
  ['claim', isChild],
])('leaves no child of a thread that is deleted just before %s', async (name, picks) => {
  const [inner, pay] = [memoryStore(), spy()];
  const { store, frozen, thaw } = freezing(inner, name, picks);
  const thread = parentOf(scripted([call('pay'), 'paid'], { tools: { pay } }).agent, [delegate], {
    store,
  }).agent.thread('t');
  const run = thread.run('go');
  await frozen;
  const childId = await childIdIn(thread);
  await inner.delete('t');
  thaw();
  await expect(run).rejects.toMatchObject({ code: 'claim-lost' });
  expect([pay.ran, await inner.get(childId)]).toEqual([[], undefined]);
});

it.each([
  ['renew', () => true],
  ['create', isChild],
  ['claim', isChild],
])("does not take its successor's child after a freeze just before %s", async (name, picks) => {
  const [inner, pay] = [memoryStore(), held()];
  const { store, frozen, thaw } = freezing(inner, name, picks);
  const old = parentOf(scripted([]).agent, [delegate], { store }).agent.thread('t').run('go');
  await frozen;
  const successor = parentOf(scripted([call('pay'), 'paid'], { tools: { pay } }).agent, ['ok'], { store: inner });
  const run = successor.agent.thread('t').resume({ takeover: true });
  await pay.started;
  thaw();
  await expect(old).rejects.toMatchObject({ code: 'claim-lost' });
  pay.release('done');
  expect((await run).status).toBe('completed');
  expect([pay.ran.length, resultsIn(successor.model.requests[0])]).toEqual([1, [{ type: 'text', value: 'paid' }]]);
});

it('stops the child of a run that was taken over, though its call is never started again', async () => {
  const [inner, pay, asked, reply] = [memoryStore(), spy(), Promise.withResolvers(), Promise.withResolvers()];
  const child = scripted([() => asked.resolve() ?? reply.promise], { tools: { pay } }).agent;
  const tools = { order: spy({ execute: (_, { spawn }) => spawn(child, 'pay') }) };
  const old = scripted([call('order')], { tools, store: { ...inner, watch: () => () => {} } })
    .agent.thread('t')
    .run('go');
  await asked.promise;
  const thread = scripted(['ok'], { tools, store: inner }).agent.thread('t');
  await thread.resume({ takeover: true });
  reply.resolve(call('pay'));
  await expect(old).rejects.toMatchObject({ code: 'claim-lost' });
  expect([pay.ran, (await inner.get(await childIdIn(thread))).status]).toEqual([[], 'aborted']);
});

it.each([1, 2])('goes on with the same child after an outage, %i deep', async (depth) => {
  const pay = spy({ effects: 'write' });
  let { agent } = scripted([call('pay'), httpError(529, 'Overloaded'), 'paid'], {
    tools: { pay },
    limits: { retries: 0 },
  });
  for (let level = 0; level < depth; level++) ({ agent } = parentOf(agent, [delegate, 'ok']));
  const thread = agent.thread('t');
  await expect(thread.run('go')).rejects.toMatchObject({ code: 'model-unavailable', threadId: 't' });
  expect([(await thread.resume()).status, pay.ran.length]).toEqual(['completed', 1]);
});

it('says that a failed child may have acted, where its call cannot start again', async () => {
  const child = scripted([call('pay'), httpError(529, 'Overloaded')], {
    tools: { pay: spy() },
    limits: { retries: 0 },
  }).agent;
  const order = spy({ execute: (_, { spawn }) => spawn(child, 'pay') });
  const { agent, model } = scripted([call('order'), 'ok'], { tools: { order } });
  await agent.run('go');
  expect(resultsIn(model.requests[1])[0].value).toMatch(/Overloaded.*called pay, so it may have acted/s);
});

it.each([
  ['a new message', (thread) => thread.run('never mind')],
  ['a cancel', async (thread) => (await thread.cancel()) ?? thread.resume()],
  ['a rewind', (thread) => thread.rewind()],
])('ends a waiting child and grandchild after %s', async (how, close) => {
  const grandchild = scripted([call('pay')], { tools: { pay: spy({ needsApproval: true }) } }).agent;
  const { agent } = parentOf(parentOf(grandchild, [delegate]).agent, [delegate, 'ok']);
  const thread = agent.thread();
  await thread.run('go');
  await close(thread);
  const child = agent.thread(await childIdIn(thread));
  const statuses = [(await child.info()).status, (await agent.thread(await childIdIn(child)).info()).status];
  expect(statuses).toEqual(['aborted', 'aborted']);
  const reports = ofType(await collect(thread.entries()), 'call-result').flatMap(({ children }) => children);
  expect(reports).toMatchObject(how === 'a rewind' ? [] : [{ threadId: child.id, name: 'child', status: 'aborted' }]);
});

it('ends a child that a crash left running, when a new message closes its call', async () => {
  const [store, asked] = [memoryStore(), Promise.withResolvers()];
  const child = scripted([() => asked.resolve() ?? never()]).agent;
  const unaware = parentOf(child, [delegate], { store: { ...store, watch: () => () => {} } });
  const stop = new AbortController();
  const first = unaware.agent.thread('t').run('go', { signal: stop.signal });
  await asked.promise;
  const thread = parentOf(child, ['ok'], { store }).agent.thread('t');
  await thread.run('never mind', { takeover: true });
  expect((await store.get(await childIdIn(thread))).status).toBe('aborted');
  stop.abort();
  await expect(first).rejects.toMatchObject({ code: 'claim-lost' });
});

it("lets a parent's afterTool redact a child's results, once, and keeps its entries out of the child's log", async () => {
  const paths = [];
  const redact = {
    name: 'redact',
    afterTool: ({ result, path }) =>
      paths.push(path) && {
        output: result.output.value.replace('secret', '***'),
        entries: [{ type: 'note', text: 'redacted' }],
      },
  };
  const child = scripted([call('look'), 'seen'], { tools: { look: spy({ execute: () => 'a secret' }) } });
  await parentOf(child.agent, [delegate, 'ok'], { plugins: [redact] }).agent.run('go');
  expect(promptText(child.model.requests[1])).not.toMatch(/secret|redacted/);
  expect(paths).toEqual([['child'], undefined]);
});

it('takes its lock back after a child, and waits for it', async () => {
  const [order, other, afterSpawn] = [[], held({ effects: 'write' }), Promise.withResolvers()];
  const first = spy({
    effects: 'write',
    async execute(_, { spawn }) {
      await spawn(scripted([() => other.started.then(() => 'ok')]).agent, 'go');
      order.push('first goes on');
      await afterSpawn.promise;
      order.push('first ends');
    },
  });
  const last = spy({ effects: 'write', execute: () => order.push('last') });
  const sibling = scripted([call('other'), call('last'), 'ok'], { tools: { other, last } }).agent;
  const beside = spy({ effects: [], execute: (_, { spawn }) => spawn(sibling, 'go') });
  const step = { calls: [{ toolName: 'first' }, { toolName: 'beside' }] };
  const run = scripted([step, 'ok'], { tools: { first, beside }, autonomy: 'act' }).agent.run('go');
  await other.started;
  for (let turn = 0; turn < 5; turn++) await tick();
  order.push('other ends');
  other.release('done');
  for (let turn = 0; turn < 5; turn++) await tick();
  afterSpawn.resolve();
  await run;
  expect(order).toEqual(['other ends', 'first goes on', 'first ends', 'last']);
});

it('does not count a crash against a call whose child has got on since the last', async () => {
  const store = memoryStore();
  const start = (input) => {
    const reached = Promise.withResolvers();
    const child = scripted([call('look', { n: Math.random() }), () => reached.resolve() ?? never()], {
      tools: { look: spy() },
    }).agent;
    const thread = parentOf(child, input ? [delegate] : [], { store }).agent.thread('t');
    return Promise.race([reached.promise, input ? thread.run(input) : thread.resume({ takeover: true })]);
  };
  await start('go');
  for (let crash = 0; crash < 7; crash++) await start();
  const { agent, model } = parentOf(scripted(['paid']).agent, ['ok'], { store });
  await agent.thread('t').resume({ takeover: true });
  expect(resultsIn(model.requests[0])).toEqual([{ type: 'text', value: 'paid' }]);
});

it('waits out an outage at the very start of a child, where its call has acted', async () => {
  const [charges, child] = [[], scripted([httpError(529, 'Overloaded'), 'shipped'], { limits: { retries: 0 } }).agent];
  const order = spy({
    execute: async (_, { once, spawn }) => (await once('charge', () => charges.push(1))) && spawn(child, 'ship'),
  });
  const thread = scripted([call('order'), 'ok'], { tools: { order } }).agent.thread();
  await expect(thread.run('go')).rejects.toMatchObject({ code: 'model-unavailable' });
  expect([(await thread.resume()).status, charges]).toEqual(['completed', [1]]);
});

it("stops the parent, and charges once, when the reply to storing a child's outage is lost", async () => {
  const [charges, child] = [[], scripted([httpError(529, 'Overloaded'), 'shipped'], { limits: { retries: 0 } }).agent];
  const order = spy({
    idempotent: true,
    execute: async (_, { once, spawn }) => (await once('charge', () => charges.push(1))) && spawn(child, 'ship'),
  });
  const inner = memoryStore();
  const append = async (id, entries, options) => {
    const reply = await inner.append(id, entries, options);
    if (isChild(id) && options.status === 'failed') throw new Error('no reply');
    return reply;
  };
  const { agent, model } = scripted([call('order'), 'ok'], { tools: { order }, store: { ...inner, append } });
  const thread = agent.thread();
  await expect(thread.run('go')).rejects.toMatchObject({ code: 'store-failed' });
  expect([(await thread.resume()).status, charges]).toEqual(['completed', [1]]);
  expect(resultsIn(model.requests[1])[0].value).toMatchObject({ text: 'shipped' });
});

it('refuses a spawn inside once, and keeps the result of work that ends after its call is parked', async () => {
  const child = scripted([call('pay'), 'paid'], { tools: { pay: spy({ needsApproval: true }) } }).agent;
  const slow = async () => (await tick()) ?? (await tick()) ?? 'sent';
  const tools = {
    inside: spy({ execute: (_, { once, spawn }) => once('k', () => spawn(child, 'pay')) }),
    beside: spy({
      execute: async (_, { once, spawn }) => (await Promise.all([spawn(child, 'pay'), once('mail', slow)]))[1],
    }),
  };
  const { agent, model } = scripted([call('inside'), call('beside'), 'ok'], { tools });
  const thread = agent.thread();
  await thread.answer((await thread.run('go')).pending[0].id, { approved: true });
  await thread.resume();
  expect(resultsIn(model.requests[2]).map(({ value }) => value)).toEqual([
    expect.stringContaining('inside once'),
    'sent',
  ]);
});

import { BridleError, memoryStore } from '@bridle/core';
import { expect, it } from 'vitest';
import { call, collect, held, ofType, scripted, spy, tick } from '../support.ts';

function parentOf(execute, options = {}) {
  return scripted([call('hire'), 'ok'], { tools: { hire: spy({ execute: (_, ctx) => execute(ctx) }) }, ...options })
    .agent;
}
const file = { type: 'file', mediaType: 'application/pdf', data: new Uint8Array([1]) };

it("creates a child once, under its parent and with its metadata, in time for the input's files", async () => {
  const [inner, created] = [memoryStore(), []];
  const store = { ...inner, create: (thread) => created.push(thread) && inner.create(thread) };
  const metadata = { user: 'ann' };
  await parentOf((ctx) => ctx.spawn(scripted(['ok']).agent, [file]), { store })
    .thread('t', { metadata })
    .run('go');
  expect(created.slice(1)).toEqual([{ id: expect.stringMatching(/^call_.*-1$/), metadata, parentId: 't' }]);
  expect(await store.listBlobs(created[1].id)).toHaveLength(1);
});

it.each([
  [{}, 'hire'],
  [{ name: 'clerk' }, 'clerk'],
])('begins a child that is spawned with %j under the name %s, with its input and data', async (options, name) => {
  const seen = [];
  const beforeStep = ({ path, task }) => void seen.push(path, task.input, task.data);
  const child = scripted(['ok'], { plugins: [{ name: 'p', beforeStep }] }).agent;
  const agent = parentOf((ctx) => ctx.spawn(child, 'count', { ...options, data: 7 }));
  const [, start] = ofType(await collect(agent.run('go')), 'run-start');
  expect(seen).toEqual([[name], 'count', 7]);
  expect(ofType(await collect(agent.thread(start.threadId).entries()), 'input')).toMatchObject([{ when: 'now' }]);
});

it("does not store the autonomy of the parent's run as the child's own", async () => {
  const agent = parentOf((ctx) => ctx.spawn(scripted(['ok'], { autonomy: 'plan' }).agent, 'go'));
  const [, start] = ofType(await collect(agent.run('go', { autonomy: 'act' })), 'run-start');
  expect((await collect(agent.thread(start.threadId).entries())).filter(({ autonomy }) => autonomy)).toEqual([]);
});

it('does not begin a child whose parent is aborted while it is being created', async () => {
  const [inner, abort, child] = [memoryStore(), new AbortController(), scripted(['ok'])];
  let childId;
  const create = (thread) => {
    if (thread.parentId) {
      childId = thread.id;
      abort.abort();
    }
    return inner.create(thread);
  };
  await parentOf((ctx) => ctx.spawn(child.agent, 'go'), { store: { ...inner, create } }).run('go', {
    signal: abort.signal,
  });
  await tick();
  expect([child.model.requests, await inner.read(childId, 0, 1)]).toEqual([[], []]);
});

it("fails the parent on a failure of the child's store, even if the tool catches it", async () => {
  const beforeStep = () => Promise.reject(new BridleError('store-failed', 'The disk is gone.'));
  const child = scripted([], { plugins: [{ name: 'p', beforeStep }] }).agent;
  const agent = parentOf((ctx) => ctx.spawn(child, 'go').catch(() => 'caught'));
  await expect(agent.run('go')).rejects.toMatchObject({ code: 'store-failed' });
});

it("charges a grandchild's steps to the root while its parent still runs", async () => {
  const used = [];
  const low = scripted([{ ...call('look'), usage: { outputTokens: 3 } }, 'ok'], { tools: { look: spy() } }).agent;
  const middle = parentOf((ctx) => ctx.spawn(low, 'go'));
  const run = parentOf((ctx) => {
    run.on('step-start', ({ path }) => path.length === 2 && used.push(ctx.budget.tokens.used));
    return ctx.spawn(middle, 'go');
  }).run('go');
  await run;
  expect(used).toEqual([0, 3]);
});

it('takes its lock back only when the last of its children has ended', async () => {
  const [wait, write, quickEnded] = [held({ effects: [] }), spy({ effects: 'write' }), Promise.withResolvers()];
  const slow = scripted([call('wait'), call('write'), 'ok'], { tools: { wait, write } }).agent;
  const hire = spy({
    effects: 'write',
    execute: (_, { spawn }) =>
      Promise.all([spawn(slow, 'go'), spawn(scripted(['ok']).agent, 'go').then(quickEnded.resolve)]),
  });
  const run = scripted([call('hire'), 'ok'], { tools: { hire }, autonomy: 'act' }).agent.run('go');
  await quickEnded.promise;
  wait.release('done');
  expect([(await run).status, write.ran.length]).toEqual(['completed', 1]);
});

it("gives a child's result to its call without waiting for a lock, while another of its children runs", async () => {
  const write = held({ effects: 'write' });
  const slow = scripted([call('write'), 'ok'], { tools: { write } }).agent;
  const quick = scripted([() => write.started.then(() => 'quick')]).agent;
  const hire = spy({
    effects: 'write',
    execute: (_, { spawn }) =>
      Promise.all([spawn(slow, 'go'), spawn(quick, 'go').then(({ text }) => write.release(text))]),
  });
  const events = await collect(scripted([call('hire'), 'ok'], { tools: { hire }, autonomy: 'act' }).agent.run('go'));
  expect(ofType(events, 'tool-result')[0]).toMatchObject({ toolName: 'write', output: { value: 'quick' } });
});

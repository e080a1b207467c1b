import { memoryStore, subagents } from '@bridle/core';
import { expect, it } from 'vitest';
import { call, calls, collect, dieAt, expectValid, mortal, ofType, promptText, scripted, spy } from '../support.ts';

it.each([
  ['run', (thread) => thread.run('go', { autonomy: 'plan' })],
  ['resume', (thread) => thread.enqueue('go').then(() => thread.resume({ autonomy: 'plan' }))],
])('keeps the autonomy given to a %s that dies before its task begins', async (_, begin) => {
  const [edit, store] = [spy({ effects: 'write' }), memoryStore()];
  const { agent } = scripted([call('edit'), 'ok'], { tools: { edit }, autonomy: 'act', store });
  await begin(agent.with({ store: mortal(store, dieAt('run-start')) }).thread('t')).catch(() => {});
  expect((await agent.thread('t').resume({ takeover: true })).status).toBe('completed');
  expect(edit.ran).toEqual([]);
});

it("ends a waiting child when a new task comes, and lends it none of that task's autonomy", async () => {
  const edit = spy({ effects: 'write' });
  const child = scripted([calls(['edit', { n: 1 }], ['edit', { n: 2 }])], { tools: { edit } });
  const plugins = [subagents({ child: { description: 'Edits', agent: child.agent } })];
  const { agent, model } = scripted([call('delegate', { agent: 'child', task: 'edit' }), 'ok'], { plugins });
  const thread = agent.thread();
  await thread.answer((await thread.run('go')).pending[0].id, { approved: false });
  expect((await thread.run('forget that', { autonomy: 'act' })).status).toBe('completed');
  expect(edit.ran).toEqual([]);
  expectValid(model);
});

it('leaves queued tasks their own turn and data when another runs first', async () => {
  const seen = [];
  const plugins = [{ name: 'p', beforeStep: ({ task }) => void seen.push([task.input, task.data]) }];
  const thread = scripted(['c', 'a'], { plugins }).agent.thread();
  await thread.enqueue('A', { data: 1 });
  await thread.run('C');
  await thread.resume();
  expect(seen).toEqual([
    ['C', undefined],
    ['A', 1],
  ]);
});

it('tells the model that queued input was cancelled', async () => {
  const { agent, model } = scripted(['noon']);
  const thread = agent.thread();
  await thread.enqueue('Delete the rows.');
  await thread.cancel();
  await thread.run('What time is it?');
  expect(promptText(model.requests[0])).toMatch(/Delete the rows.*cancelled.*What time/);
  expect((await thread.inspect()).runnable).toBe(false);
});

it.each([
  [{ approved: true }, 'ok'],
  [undefined, 'denied'],
])('input queued while onPending asks, which answers %j, leaves the call %s', async (answer, status) => {
  const thread = scripted([call('pay'), 'ok', 'ok'], { tools: { pay: spy({ effects: 'write' }) } }).agent.thread();
  await thread.run('go', { onPending: () => thread.enqueue('next').then(() => answer) });
  await thread.resume();
  expect(ofType(await collect(thread.entries()), 'call-result')).toMatchObject([{ status }]);
});

it('lets a new task past a step that afterStep fails on', async () => {
  const plugins = [{ name: 'p', afterStep: ({ text }) => JSON.parse(text) }];
  const thread = scripted(['oops', '{}'], { plugins }).agent.thread();
  await expect(thread.run('go')).rejects.toMatchObject({ code: 'plugin-failed' });
  expect((await thread.run('again')).status).toBe('completed');
});

it('frees the thread when compact() is aborted, whatever its strategy does', async () => {
  const abort = new AbortController();
  const compaction = [{ name: 'stuck', compact: () => new Promise(() => abort.abort()) }];
  const thread = scripted(['one', 'two'], { compaction }).agent.thread();
  await thread.run('go');
  await expect(thread.compact({ signal: abort.signal })).rejects.toMatchObject({ name: 'AbortError' });
  expect((await thread.run('more')).text).toBe('two');
});

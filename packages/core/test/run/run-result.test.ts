import { expect, it } from 'vitest';
import { z } from 'zod';
import { NO_USAGE } from '../../src/log/usage.ts';
import { call, scripted, spy } from '../support.ts';

const output = z.object({ total: z.number() });
const empty = { verified: false, text: '', threadId: 't', steps: 0, usage: NO_USAGE, sources: [], pending: [] };

it('has no optional member for a plain answer', async () => {
  const thread = scripted([{ text: 'ok', usage: { inputTokens: 3, outputTokens: 2 } }]).agent.thread('t');
  expect(await thread.run('go')).toStrictEqual({
    ...empty,
    status: 'completed',
    text: 'ok',
    taskId: (await thread.inspect()).tasks[0].id,
    steps: 1,
    usage: { ...NO_USAGE, inputTokens: 3, outputTokens: 2, totalTokens: 5 },
  });
});

it('has nothing of the task before, when the run is aborted before its own begins', async () => {
  const thread = scripted([{ text: '{"total":3}', usage: { inputTokens: 3 } }], { output }).agent.thread('t');
  await thread.run('add');
  await thread.enqueue('again');
  expect(await thread.resume({ signal: AbortSignal.abort() })).toStrictEqual({
    ...empty,
    status: 'aborted',
    taskId: expect.any(String),
  });
});

it('names no task when the run is aborted before the thread has had one', async () => {
  const thread = scripted([]).agent.thread('t');
  await thread.enqueue('go');
  expect(await thread.resume({ signal: AbortSignal.abort() })).toStrictEqual({
    ...empty,
    status: 'aborted',
    taskId: '',
  });
});

it('gives no reason for a pause', async () => {
  const run = scripted([]).agent.run('go');
  run.pause();
  expect((await run).status).toBe('waiting');
  expect(await run).not.toHaveProperty('reason');
});

it('has no output while the task is open, even if its last words would pass', async () => {
  const { agent } = scripted([{ text: '{"total":3}', ...call('look') }], {
    output,
    tools: { look: spy() },
    limits: { steps: 1 },
  });
  const result = await agent.run('add');
  expect(result).toMatchObject({ status: 'limit', text: '{"total":3}' });
  expect(result).not.toHaveProperty('output');
});

it('has no output when it is read again under a schema that the answer fails', async () => {
  const { agent } = scripted(['plain words']);
  await agent.thread('t').run('go');
  expect(await agent.with({ output }).thread('t').resume()).not.toHaveProperty('output');
});

it('is a copy, so a host that changes it changes no later one', async () => {
  const verdict = { passed: true, items: [{ id: 'a', source: 'host' }] };
  const changes = [{ path: 'a.txt', kind: 'added' }];
  const entries = [
    { type: 'verdict', verdict },
    { type: 'changes', changes },
  ];
  const thread = scripted(['ok'], { plugins: [{ name: 'p', beforeFinish: () => ({ entries }) }] }).agent.thread();
  const first = await thread.run('go');
  first.verdict.items.pop();
  first.changes.pop();
  first.sources.push('mine');
  first.usage.totalTokens = 99;
  expect(await thread.resume()).toMatchObject({ verdict, changes, sources: [], usage: { totalTokens: 0 } });
});

import { createAgent, memoryStore } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import {
  call,
  calls,
  collect,
  dieAt,
  expectValid,
  held,
  mortal,
  ofType,
  promptText,
  resultsIn,
  scripted,
  spy,
  tick,
} from '../support.ts';

describe('input from outside a run', () => {
  it('delivers steering after the results, and once for each key', async () => {
    const slow = held();
    const { agent, model } = scripted([call('slow'), 'ok'], { tools: { slow } });
    const thread = agent.thread();
    const run = thread.run('go');
    await slow.started;
    for (const _ of [1, 2]) await agent.thread(thread.id).steer('in French', { key: 'm1' });
    slow.release('seen');
    await run;
    expect(model.requests[1].prompt.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'user']);
    expectValid(model);
  });

  it('does not finish past steering that arrives during the last checks', async () => {
    const plugins = [
      { name: 'p', beforeFinish: ({ text }) => (text === 'first' ? thread.steer('one more thing') : undefined) },
    ];
    const thread = scripted(['first', 'second'], { plugins }).agent.thread();
    expect((await thread.run('go')).text).toBe('second');
  });

  it('runs queued input as one task for each resume, in order', async () => {
    const { agent, model } = scripted(['one', 'two']);
    const thread = agent.thread('queued');
    await thread.enqueue('first');
    await thread.enqueue('second');
    expect([(await thread.resume()).text, (await thread.inspect()).runnable]).toEqual(['one', true]);
    expect(promptText(model.requests[0])).not.toContain('second');
    expect([await thread.resume(), (await thread.inspect()).runnable]).toMatchObject([
      { text: 'two', steps: 1 },
      false,
    ]);
  });

  it('cancels a live run, a waiting one, and nothing that comes later', async () => {
    const [slow, pay] = [held(), spy({ effects: 'write' })];
    const { agent, model } = scripted([call('slow'), call('pay'), 'ok'], { tools: { slow, pay } });
    const thread = agent.thread();
    const run = thread.run('go');
    await slow.started;
    await agent.thread(thread.id).cancel();
    expect((await run).status).toBe('aborted');

    const { pending } = await thread.run('pay');
    await thread.cancel();
    expect(await thread.inspect()).toMatchObject({ status: 'aborted', pending: [] });
    await expect(thread.answer(pending[0].id, { approved: true })).rejects.toMatchObject({ code: 'unknown-pending' });
    expect((await thread.resume()).status).toBe('aborted');
    await thread.cancel();
    expect((await thread.run('hello')).status).toBe('completed');
    expect(pay.ran).toEqual([]);
    expectValid(model);
  });

  it('does not run an approved call that was cancelled, even when new input follows', async () => {
    const pay = spy({ effects: 'write' });
    const thread = scripted([call('pay'), 'ok'], { tools: { pay } }).agent.thread();
    await thread.answer((await thread.run('go')).pending[0].id, { approved: true });
    await thread.cancel();
    expect((await thread.run('something else')).status).toBe('completed');
    expect(pay.ran).toEqual([]);
  });
});

describe('claims', () => {
  it('refuses a second run, and fences off one that is taken over', async () => {
    const slow = held();
    const { agent, model } = scripted([call('slow'), 'ok'], { tools: { slow } });
    const thread = agent.thread();
    const first = thread.run('go');
    await slow.started;
    await expect(thread.run('me too')).rejects.toMatchObject({ code: 'thread-busy' });
    await thread.resume({ takeover: true });
    await expect(first).rejects.toMatchObject({ code: 'claim-lost' });
    expect((await slow.started).abortSignal.aborted).toBe(true);
    const before = await collect(thread.entries());
    slow.release('late');
    await tick();
    expect(await collect(thread.entries())).toEqual(before);
    expectValid(model);
  });
});

describe('after a crash', () => {
  it.each([
    [{ effects: 'write' }, 'call-start', 'before', 1, /^done/],
    [{ effects: 'write' }, 'call-result', 'before', 1, /outcome is unknown/],
    [{}, 'call-result', 'before', 1, /outcome is unknown/],
    [{ effects: 'read' }, 'call-result', 'before', 2, /^done/],
    [{ effects: 'write', idempotent: true }, 'call-result', 'before', 2, /^done/],
    [{ effects: 'write' }, 'call-result', 'after', 1, /^done/],
  ])('a tool %j killed at %s (%s) runs %i times', async (options, type, moment, times, told) => {
    const ids = new Set();
    const it = spy({ ...options, execute: (_, { toolCallId }) => ids.add(toolCallId) && 'done' });
    const { agent, model } = scripted([call('it'), 'ok'], { tools: { it }, autonomy: 'act' });
    await expect(
      agent
        .with({ store: mortal(agent.options.store, dieAt(type, moment)) })
        .thread('t')
        .run('go'),
    ).rejects.toMatchObject({ code: 'store-failed' });
    expect(await agent.thread('t').inspect()).toMatchObject({ status: 'running', runnable: true });
    await agent.thread('t').resume({ takeover: true });
    expect([it.ran.length, ids.size]).toEqual([times, 1]);
    expect(resultsIn(model.requests[1])[0].value).toMatch(told);
  });

  it('gives every open call a result before a new message', async () => {
    const tools = { a: spy({ effects: 'exec' }), b: spy({ effects: 'exec' }) };
    const { agent, model } = scripted([calls(['a'], ['b']), 'ok'], { tools, autonomy: 'act' });
    await agent
      .with({ store: mortal(agent.options.store, dieAt('call-start')) })
      .thread('t')
      .run('go')
      .catch(() => {});
    const events = await collect(agent.thread('t').run('stop that', { takeover: true }));
    expect(ofType(events, 'tool-result').map(({ status }) => status)).toEqual(['unknown', 'skipped']);
    expectValid(model);
  });

  it('stops repeating a call that keeps killing its process', async () => {
    const it = spy({ effects: 'read' });
    const { agent, model } = scripted([call('it'), 'ok'], { tools: { it } });
    const doomed = () => agent.with({ store: mortal(agent.options.store, dieAt('call-result', 'before')) }).thread('t');
    await doomed()
      .run('go')
      .catch(() => {});
    for (const _ of [1, 2, 3])
      await doomed()
        .resume({ takeover: true })
        .catch(() => {});
    await agent.thread('t').resume({ takeover: true });
    expect(it.ran).toHaveLength(4);
    expect(resultsIn(model.requests[1])[0].value).toContain('unknown');
  });

  it('parks a thread whose runs keep dying', async () => {
    const { agent } = scripted(Array(6).fill('ok'));
    const doomed = () => agent.with({ store: mortal(agent.options.store, dieAt('step', 'before')) }).thread('t');
    await doomed()
      .run('go')
      .catch(() => {});
    for (const _ of [1, 2, 3, 4])
      await doomed()
        .resume({ takeover: true })
        .catch(() => {});
    await expect(agent.thread('t').resume({ takeover: true })).rejects.toMatchObject({ code: 'crash-loop' });
    expect((await agent.thread('t').resume()).status).toBe('completed');
  });
});

describe('the handle', () => {
  it('hands a thread to another agent', async () => {
    const { agent } = scripted([call('sell'), 'sold'], { instructions: 'Sell.', tools: { sell: spy() } });
    const { threadId } = await agent.run('buy');
    const model = scriptedModel(['helped'], { modelId: 'other' });
    await createAgent({ model, instructions: 'Help.', store: agent.options.store }).thread(threadId).run('it broke');
    expect(model.requests[0].prompt[0].content).toBe('Help.');
    expect(model.requests[0].tools.map(({ name }) => name)).toEqual(['read_output']);
    expect(promptText(model.requests[0])).toContain('sold');
    expectValid(model);
  });

  it('forks at any step, with blobs that outlive the original', async () => {
    const big = spy({ execute: ({ n }) => `${'x'.repeat(30_000)} needle ${n} ${'x'.repeat(30_000)}` });
    const readIt = (request) =>
      call('read_output', { id: /"id":"(\w+)"/.exec(resultsIn(request)[0].value)[1], search: 'needle' });
    const { agent, model } = scripted([call('big', { n: 1 }), call('big', { n: 2 }), 'ok', readIt, 'forked'], {
      tools: { big },
    });
    const thread = agent.thread('source', { metadata: { user: 'u' } });
    await thread.run('go');
    await expect(thread.fork({ at: 9 })).rejects.toMatchObject({ code: 'invalid-input' });
    const fork = await thread.fork({ at: 1 });
    await thread.delete();
    expect(await fork.resume()).toMatchObject({ text: 'forked', steps: 3 });
    expect(resultsIn(model.requests[4])[1].value).toContain('needle 1');
    expect((await fork.inspect()).metadata).toEqual({ user: 'u' });
    expect(big.ran).toHaveLength(2);
  });

  it('lists by metadata and status, a page at a time', async () => {
    const { agent } = scripted(['a', 'b', call('ask')], { tools: { ask: { inputSchema: {} } } });
    for (const [id, user] of [
      ['t1', 'u'],
      ['t2', 'v'],
      ['t3', 'u'],
    ])
      await agent.thread(id, { metadata: { user } }).run('go');
    const ids = ({ threads }) => threads.map(({ id }) => id);
    const page = await agent.threads({ metadata: { user: 'u' }, limit: 1 });
    expect([ids(page), ids(await agent.threads({ metadata: { user: 'u' }, cursor: page.cursor }))]).toEqual([
      ['t3'],
      ['t1'],
    ]);
    expect(ids(await agent.threads({ status: 'completed' }))).toEqual(['t2', 't1']);
  });

  it.each(['resume', 'inspect', 'cancel', 'fork', 'compact'])(
    '%s names a thread that does not exist',
    async (method) => {
      await expect(scripted([]).agent.thread('nope')[method]()).rejects.toMatchObject({
        code: 'thread-not-found',
        threadId: 'nope',
      });
    },
  );

  it.each([true, false])('follows new entries (the store can watch: %s)', async (watches) => {
    const store = watches ? memoryStore() : { ...mortal(memoryStore(), () => false), watch: undefined };
    const thread = scripted(['one', 'two'], { store }).agent.thread();
    await thread.run('first');
    const after = (await collect(thread.entries())).length;
    const seen = [];
    setImmediate(() => thread.run('second'));
    for await (const entry of thread.entries({ after, follow: true }))
      if (seen.push(entry) && entry.type === 'run-end') break;
    expect(seen).toEqual(await collect(thread.entries({ after })));
  });
});

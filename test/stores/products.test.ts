// What a product is built on, on each store. Every `open()` is another process's view, which shares no cache.
import { join } from 'node:path';
import { createAgent, memoryStore, subagents } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import {
  call,
  collect,
  dieAt,
  mortal,
  ofType,
  play,
  problemIn,
  promptText,
  resultsIn,
  spy,
} from '../../packages/core/test/support.ts';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { scratch } from './support.ts';

const STORES = {
  memory: () => memoryStore(),
  SQLite: (onEnd) => sqliteStore(join(scratch(onEnd), 'threads.db')),
  async PostgreSQL(onEnd) {
    const server = await startPostgres();
    onEnd(() => server.stop());
    return postgresStore(server.url);
  },
};

describe.each(Object.keys(STORES).filter((name) => name !== 'PostgreSQL' || hasPostgres()))('on %s', (name) => {
  const cleanUps = [];
  let store;
  beforeAll(async () => {
    store = await STORES[name]((cleanUp) => cleanUps.push(cleanUp));
  });
  afterAll(async () => {
    await store.close?.();
    for (const cleanUp of cleanUps) await cleanUp();
  });

  /** A new thread, and a way to open it as another process would. */
  function threadWith(steps, options = {}) {
    const [id, model] = [crypto.randomUUID(), scriptedModel(steps)];
    const open = (dies = () => false) =>
      createAgent({ model, store: mortal({ watch: () => () => {}, ...store }, dies), ...options }).thread(id);
    const prompt = () => {
      expect(model.requests.map(problemIn).filter(Boolean)).toEqual([]);
      return promptText(model.requests.at(-1));
    };
    return { open, model, prompt, id };
  }
  const tasksOf = async (thread) => (await thread.inspect()).tasks.map(({ input, status }) => `${input}: ${status}`);

  describe('rewind', () => {
    it('hides a task and later ones from the model and inspect(), and keeps the log, the spend and the autonomy', async () => {
      const said = (text) => ({ text, usage: { outputTokens: 1 } });
      const { open, prompt } = threadWith([said('A1'), call('pay'), said('A3'), said('A4')], {
        tools: { pay: spy({ needsApproval: true }) },
      });
      const first = await open().run('Q1');
      const { taskId, pending } = await open().run('Q2');
      await open().run('Q3');
      await open().setAutonomy('act');
      await open().enqueue('QUEUED');
      expect(await tasksOf(open())).toEqual(['Q1: completed', 'Q2: aborted', 'Q3: completed']);
      const before = await collect(open().entries());

      await open().rewind({ task: taskId });
      expect(await open().inspect()).toMatchObject({
        status: 'completed',
        runnable: false,
        autonomy: 'act',
        usage: { outputTokens: 2 },
        messages: { length: 2 },
      });
      expect(await open().resume()).toEqual(first);
      await expect(open().answer(pending[0].id, { approved: true })).rejects.toMatchObject({ code: 'unknown-pending' });
      await open().run('Q4');
      expect(prompt().match(/[QA]\d|QUEUED|pay/g)).toEqual(['Q1', 'A1', 'Q4']);
      expect((await collect(open().entries())).slice(0, before.length)).toEqual(before);
    });

    it('takes back a summary that knew of the task, and an approval that it remembered', async () => {
      const compaction = [
        { name: 'all', compact: ({ history }) => ({ summary: 'SUMMARY', through: history.at(-1).step }) },
      ];
      const { open, prompt } = threadWith(['A1', call('pay'), 'A2', call('pay')], {
        compaction,
        tools: { pay: spy({ effects: 'write' }) },
      });
      await open().run('Q1');
      await open().run('Q2', { onPending: () => ({ approved: true, remember: true }) });
      await open().compact();
      await open().rewind();
      expect((await open().run('Q3')).status).toBe('waiting');
      expect(prompt().match(/[QA]\d|SUMMARY/g)).toEqual(['Q1', 'A1', 'Q3']);
    });

    it('empties a thread, and refuses an unknown task, a stale position and a thread that is running', async () => {
      const rewinding = () =>
        open()
          .rewind()
          .catch(({ code }) => code);
      const { open } = threadWith([rewinding]);
      expect((await open().run('Q1')).text).toBe('thread-busy');
      await expect(open().rewind({ task: 'nope' })).rejects.toMatchObject({ code: 'invalid-input' });
      await expect(open().rewind({ position: 1 })).rejects.toMatchObject({ code: 'thread-busy' });
      await open().rewind();
      expect([(await open().info()).status, await tasksOf(open()), await rewinding()]).toEqual([
        'idle',
        [],
        'invalid-input',
      ]);
    });
  });

  it('changes metadata, and lists by last use', async () => {
    const agent = createAgent({ model: scriptedModel(['a', 'b', 'c']), store });
    const metadata = { user: crypto.randomUUID(), draft: true };
    const [a, b] = [agent.thread(undefined, { metadata }), agent.thread(undefined, { metadata })];
    for (const thread of [a, b]) await thread.run('hi');
    await vi.waitUntil(async () => Date.now() > (await b.info()).updatedAt + 2);
    await a.run('again');
    await a.setMetadata({ title: 'Hi', draft: undefined });
    const ids = async (order) =>
      (await agent.threads({ metadata: { user: metadata.user }, order })).threads.map(({ id }) => id);
    expect([await ids(), await ids('updated')]).toEqual([
      [b.id, a.id],
      [a.id, b.id],
    ]);
    expect((await a.info()).metadata).toEqual({ user: metadata.user, title: 'Hi' });
    await expect(
      agent
        .with({ store: { ...store, setMetadata: undefined } })
        .thread(a.id)
        .setMetadata({}),
    ).rejects.toMatchObject({ code: 'invalid-option' });
  });

  it('imports a broken history into valid requests, and runs nothing of it', async () => {
    const pay = spy();
    const { open, prompt } = threadWith(['ok'], { tools: { pay } });
    const paying = (toolCallId, input) => ({ type: 'tool-call', toolCallId, toolName: 'pay', input });
    const result = (toolCallId, value) => ({
      type: 'tool-result',
      toolCallId,
      toolName: 'pay',
      output: { type: 'text', value },
    });
    const messages = [
      { role: 'system', content: 'SYSTEM' },
      { role: 'assistant', content: 'Hello' },
      {
        role: 'user',
        content: [
          { type: 'text', text: 'Q1' },
          { type: 'image', image: 'not an image!' },
        ],
      },
      {
        role: 'assistant',
        content: [
          { type: 'reasoning', text: 'THOUGHT' },
          paying('a', '{"n":1}'),
          paying('b', null),
          { type: 'tool-approval-request', approvalId: 'x', toolCallId: 'b' },
        ],
      },
      {
        role: 'tool',
        content: [
          result('a', 'R1'),
          result('z', 'ORPHAN'),
          { type: 'tool-approval-response', approvalId: 'x', approved: true },
        ],
      },
      { role: 'assistant', content: '' },
      { role: 'assistant', content: [paying('a', {})] },
      { role: 'user', content: 'Q2' },
      { role: 'tool', content: [result('a', 'LATE')] },
    ];
    await open().import(messages);
    expect(await open().inspect()).toMatchObject({ pending: [], runnable: false });
    await open().run('Q3');
    expect(
      prompt()
        .match(/SYSTEM|Hello|THOUGHT|[QR]\d|left out|unknown|ORPHAN|LATE/g)
        .join(),
    ).toBe('Hello,Q1,left out,R1,unknown,ORPHAN,LATE,Q2,Q3');
    expect(pay.ran).toEqual([]);
    await expect(open().import(messages)).rejects.toThrow('not empty');
    await expect(open().import([{ role: 'user', parts: [] }])).rejects.toThrow('convertToModelMessages');
  });

  describe('beforeInput', () => {
    const guard = {
      name: 'guard',
      beforeInput: ({ text }) =>
        text.includes('BAD') ? { refuse: 'not allowed' } : { content: text.replace('4242', '####') },
    };

    it('keeps what it refused or replaced from the model, for tasks and steering', async () => {
      const steer = spy({
        execute: async () => (await open().steer('BAD steering')) ?? open().steer('card 4242 again'),
      });
      const { open, prompt, model } = threadWith([call('steer'), 'ok'], { plugins: [guard], tools: { steer } });
      const refused = await open().run('BAD task');
      expect([refused.status, refused.reason, await open().resume(), model.requests]).toEqual([
        'aborted',
        'not allowed',
        refused,
        [],
      ]);
      const { warnings } = await play(open().run('card 4242'));
      expect([warnings, prompt().match(/BAD|4242|####/g)]).toEqual([
        [expect.stringContaining('not allowed')],
        ['####', '####'],
      ]);
      expect(JSON.stringify(await open().inspect())).not.toMatch(/BAD|4242/);
    });

    it('lets nothing past it through an abort, a cancel or a crash', async () => {
      const { open, prompt } = threadWith(['ok'], { plugins: [guard] });
      await open().run('BAD aborted', { signal: AbortSignal.abort() });
      await open().enqueue('BAD cancelled');
      await open().cancel();
      await open().resume();
      await open(dieAt('screen', 'before'))
        .run('BAD crashed')
        .catch(() => {});
      await open().run('fine', { takeover: true });
      expect(prompt()).not.toContain('BAD');
    });
  });

  describe('an approval with other arguments', () => {
    const refunding = (plugins = []) => {
      const refund = spy({ effects: 'write', inputSchema: z.object({ amount: z.number().max(100) }) });
      return { refund, ...threadWith([call('refund', { amount: 50 }), 'ok'], { tools: { refund }, plugins }) };
    };

    it('runs with them and tells the model, after refusing what does not fit', async () => {
      const { open, refund, prompt } = refunding();
      const [{ id }] = (await open().run('go')).pending;
      for (const bad of [
        { input: { amount: 500 } },
        { input: { amount: 5, sum: 1 } },
        { inptu: {} },
        { inputs: {} },
        { remeber: true },
        { input: { amount: 5 }, remember: true },
      ])
        await expect(open().answer(id, { approved: true, ...bad })).rejects.toMatchObject({ code: 'invalid-input' });
      await open().answer(id, { approved: true, input: { amount: 5 }, by: 'manager' });
      await open().resume();
      expect([refund.ran, prompt()]).toEqual([[{ amount: 5 }], expect.stringMatching(/in place of yours.*amount.":5/)]);
    });

    it('is still stopped by a deny', async () => {
      const { open, refund } = refunding([
        { name: 'cap', beforeTool: ({ input }) => (input.amount > 60 ? 'deny' : undefined) },
      ]);
      await open().run('go', { onPending: () => ({ approved: true, input: { amount: 70 } }) });
      expect(refund.ran).toEqual([]);
    });

    it("reaches a child's call, checked against its schema", async () => {
      const { refund, model } = refunding();
      const plugins = [
        subagents({ clerk: { description: 'refunds', agent: createAgent({ model, tools: { refund } }) } }),
      ];
      const { open } = threadWith([call('delegate', { agent: 'clerk', task: 'go' }), 'ok'], { plugins });
      const [{ id }] = (await open().run('go')).pending;
      await expect(open().answer(id, { approved: true, input: { amount: 500 } })).rejects.toThrow('does not fit');
      await open().answer(id, { approved: true, input: { amount: 5 } });
      await open().resume();
      expect(refund.ran).toEqual([{ amount: 5 }]);
    });
  });

  describe('suspend', () => {
    const waiting = (until) => {
      const ship = spy({ outputSchema: z.string(), execute: (_, ctx) => ctx.suspend({ until, data: { parcel: 7 } }) });
      return { ship, ...threadWith([call('ship'), 'ok'], { tools: { ship } }) };
    };

    it('waits for an answer without running the tool again', async () => {
      const { open, ship, model } = waiting();
      const { pending } = await open().run('go');
      expect(pending).toMatchObject([{ kind: 'input', suspended: true, data: { parcel: 7 } }]);
      expect([(await open().inspect()).runnable, (await open().resume()).pending]).toEqual([false, pending]);
      await expect(open().answer(pending[0].id, { output: 1 })).rejects.toThrow('outputSchema');
      await open().answer(pending[0].id, { output: 'delivered' });
      await open().resume();
      expect([ship.ran.length, resultsIn(model.requests[1])]).toEqual([1, [{ type: 'text', value: 'delivered' }]]);
    });

    it('goes on when its time has come', async ({ onTestFinished }) => {
      const until = Date.now() + 3_600_000;
      const { open, prompt } = waiting(until);
      expect((await open().run('go')).pending).toMatchObject([{ until }]);
      vi.useFakeTimers({ toFake: ['Date'], now: until });
      onTestFinished(() => vi.useRealTimers());
      expect([(await open().inspect()).runnable, (await open().resume()).status]).toEqual([true, 'completed']);
      expect(prompt()).toContain('has come');
    });
  });

  describe('once', () => {
    const ordering = () => {
      const charges = [];
      const child = createAgent({
        model: scriptedModel([call('ship'), 'shipped']),
        tools: { ship: spy({ effects: 'write' }) },
      });
      const execute = async (_, { once, spawn }) =>
        `${await once('charge', () => charges.push(1))} ${(await spawn(child, 'ship')).text}`;
      return {
        charges,
        ...threadWith([call('order'), 'ok'], { tools: { order: spy({ idempotent: true, execute }) } }),
      };
    };

    it('acts once though the call starts again after its child has waited', async () => {
      const { open, charges, model } = ordering();
      await open().answer((await open().run('go')).pending[0].id, { approved: true });
      await open().resume();
      expect([charges, resultsIn(model.requests[1])[0].value]).toEqual([[1], '1 shipped']);
    });

    it('does not repeat work that began and has no result', async () => {
      const { open, charges, prompt } = ordering();
      await open(([entry]) => entry.outcome && 'before')
        .run('go')
        .catch(() => {});
      await open().resume({ takeover: true });
      expect([charges, prompt()]).toEqual([[1], expect.stringContaining('outcome is unknown')]);
    });
  });

  describe('a budget in money', () => {
    const modelInfo = ({ modelId }) =>
      modelId === 'scripted' ? { contextWindow: 9000, cost: ({ outputTokens }) => outputTokens / 4 } : undefined;
    const paid = (step) => ({ ...step, usage: { outputTokens: 1 } });
    const delegating = (model, limits) => {
      const child = createAgent({ model, tools: { look: spy() } });
      const plugins = [subagents({ child: { description: 'looks', agent: child } })];
      return threadWith([paid(call('delegate', { agent: 'child', task: 'go' })), paid({ text: 'ok' })], {
        plugins,
        modelInfo,
        limits,
      });
    };

    it('counts what children spend, and gives each model its window', async () => {
      const { open } = delegating(scriptedModel(Array.from({ length: 50 }, (_, n) => paid(call('look', { n })))), {
        cost: 1,
      });
      const { result, events } = await play(open().run('go'));
      expect(result).toMatchObject({ status: 'limit', reason: 'cost', usage: { cost: 1 } });
      expect([(await open().inspect()).usage.cost, ofType(events, 'step-start').at(-1).contextWindow]).toEqual([
        1, 9000,
      ]);
    });

    it('never takes an unknown price for zero', async () => {
      const unpriced = () => scriptedModel([paid({ text: 'seen' })], { modelId: 'other' });
      expect((await delegating(unpriced()).open().run('go')).usage).not.toHaveProperty('cost');
      const [model, { open }] = [unpriced(), threadWith([], { modelInfo, limits: { cost: 1 } })];
      await expect(open().run('go', { model })).rejects.toMatchObject({
        code: 'invalid-option',
        message: expect.stringContaining('no price'),
      });
      expect(model.requests).toEqual([]);
    });
  });
});

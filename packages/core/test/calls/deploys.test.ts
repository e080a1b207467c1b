import { memoryStore } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { call, collect, dieAt, mortal, ofType, resultsIn, scripted, spy } from '../support.ts';

const WRITE = { effects: 'write' };
const IDEMPOTENT = { effects: 'write', idempotent: true };

it.each([
  [WRITE, IDEMPOTENT, 0],
  [IDEMPOTENT, WRITE, 0],
  [{ effects: 'read' }, WRITE, 0],
  [WRITE, { effects: 'read' }, 0],
  [{ effects: [] }, { effects: [], idempotent: true }, 0],
  [{ effects: 'read' }, IDEMPOTENT, 1],
  [IDEMPOTENT, { effects: 'read' }, 1],
])('a call that started as %j and is now %j runs %i more times', async (before, after, times) => {
  const store = memoryStore();
  const dying = mortal(store, dieAt('call-result', 'before'));
  await scripted([call('act')], { store: dying, tools: { act: spy(before) }, autonomy: 'act' })
    .agent.thread('t')
    .run('go')
    .catch(() => {});
  const act = spy(after);
  const { agent, model } = scripted(['ok'], { store, tools: { act }, autonomy: 'act' });
  await agent.thread('t').resume({ takeover: true });
  expect(act.ran).toHaveLength(times);
  expect(resultsIn(model.requests[0])[0].value).toMatch(times ? 'done' : 'outcome is unknown');
});

describe('an approval binds the arguments that the tool will get', () => {
  const amount = z.number().optional();

  /** Approves `{ amount: 5 }` under one tool, and resumes under another. */
  async function across(before, after, { answer = { approved: true }, steps = ['ok'] } = {}) {
    const store = memoryStore();
    const first = scripted([call('refund', { amount: 5 })], {
      store,
      tools: { refund: spy({ ...WRITE, inputSchema: before }) },
    }).agent.thread('t');
    await first.answer((await first.run('go')).pending[0].id, answer);
    const refund = spy({ ...WRITE, inputSchema: after });
    const { agent, model } = scripted(steps, { store, tools: { refund } });
    return { thread: agent.thread('t'), result: await agent.thread('t').resume(), ran: refund.ran, model };
  }

  it('fails the call if a member was renamed', async () => {
    const { ran, model } = await across(z.object({ amount }), z.object({ sum: amount }));
    expect([ran, resultsIn(model.requests[0])[0].value]).toEqual([[], expect.stringContaining('no argument "amount"')]);
  });

  it.each([
    ['a new default', z.object({ amount, all: z.boolean().default(true) }), { amount: 5, all: true }],
    ['a new transform', z.object({ amount: z.number().transform((n) => n * 100) }), { amount: 500 }],
  ])('asks again after %s, and then runs', async (_, after, input) => {
    const { thread, result, ran } = await across(z.object({ amount }), after);
    expect([result.status, result.pending[0].reason, ran]).toEqual([
      'waiting',
      expect.stringContaining('has changed'),
      [],
    ]);
    await thread.answer(result.pending[0].id, { approved: true });
    await thread.resume();
    expect(ran).toEqual([input]);
  });

  it('asks again if the approver had changed the arguments, too', async () => {
    const answer = { approved: true, input: { amount: 2 } };
    const cents = z.object({
      amount: z
        .number()
        .transform((n) => n * 100)
        .optional(),
    });
    const { result, ran } = await across(z.object({ amount }), cents, { answer });
    expect([result.pending[0].input, ran]).toEqual([{ amount: 2 }, []]);
  });

  it('gives the default that held when it was approved', async () => {
    const withFee = (fee) => z.object({ amount, fee: z.number().default(fee) });
    expect((await across(withFee(1), withFee(9))).ran).toEqual([{ amount: 5, fee: 1 }]);
  });

  it.each([
    z.object({ amount, key: z.string().default(() => crypto.randomUUID()) }),
    z.object({ amount }).transform((input) => ({ ...input, key: crypto.randomUUID() })),
  ])('does not ask again because of a value that differs each time (%#)', async (schema) => {
    expect((await across(schema, schema)).ran).toEqual([{ amount: 5, key: expect.any(String) }]);
  });

  it('does not let a remembered approval cover arguments that now mean more', async () => {
    const store = memoryStore();
    const agentWith = (inputSchema, steps) =>
      scripted(steps, { store, tools: { refund: spy({ ...WRITE, inputSchema }) } }).agent.thread('t');
    const refund = call('refund', { amount: 5 });
    await agentWith(z.object({ amount }), [refund, 'ok']).run('go', {
      onPending: () => ({ approved: true, remember: true }),
    });
    expect((await agentWith(z.object({ amount }), [refund, 'ok']).run('again')).status).toBe('completed');
    expect((await agentWith(z.object({ amount, all: z.boolean().default(true) }), [refund]).run('again')).status).toBe(
      'waiting',
    );
  });

  it('keeps its terms from the host, and the thread in format 1', async () => {
    const thread = scripted([call('refund', { amount: 5 })], { tools: { refund: spy(WRITE) } }).agent.thread();
    const run = thread.run('go');
    const shown = [
      ofType(await collect(run), 'pending')[0].pending,
      (await run).pending[0],
      (await thread.inspect()).pending[0],
    ];
    expect(shown.filter((pending) => 'terms' in pending)).toEqual([]);
    expect(new Set((await collect(thread.entries())).map(({ v }) => v))).toEqual(new Set([1]));
  });
});

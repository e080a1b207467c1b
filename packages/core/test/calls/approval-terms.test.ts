import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { isApproved } from '../../src/calls/approval.ts';
import { newPending } from '../../src/calls/pending.ts';
import { prepare } from '../../src/calls/prepare.ts';
import { spy } from '../support.ts';
import { callState, hostOf } from './plain-host.ts';

const prepared = async (inputSchema, call) => prepare(call, await hostOf({ act: spy({ inputSchema }) }));
const approve = async (inputSchema, call) => ({
  ...call,
  approved: await newPending(call, await prepared(inputSchema, call), 'approval'),
});

const base = z.object({ amount: z.number() });
const giving = (make) => base.transform(make);
const refund = callState({ input: { amount: 5 } });
let count = 0;
const fresh = () => ++count;

describe('beside a value that differs each time', () => {
  const keyed = giving(({ amount }) => ({ amount, meta: { key: fresh() } }));

  it.each([
    ['nothing else differs', keyed, false],
    ['a member has another value', giving(({ amount }) => ({ amount: amount * 100, meta: { key: fresh() } })), true],
    ['a member is gone', giving(() => ({ meta: { key: fresh() } })), true],
    ['a nested member is new', giving((input) => ({ ...input, meta: { key: fresh(), all: true } })), true],
    ['another such value is new', giving((input) => ({ ...input, meta: { key: fresh() }, at: fresh() })), true],
    ['an object of them is new', giving((input) => ({ ...input, meta: { key: fresh() }, at: { ms: fresh() } })), true],
  ])('an approval is checked when %s', async (_, after, changed) => {
    expect((await prepared(after, await approve(keyed, refund))).changed).toBe(changed);
  });
});

describe('a transform that reads the clock', () => {
  async function approvedTwice() {
    let now = 0;
    const stamp = (input) => ({ ...input, now });
    const schema = giving(stamp);
    const once = await approve(schema, refund);
    now++;
    const twice = await approve(schema, once);
    now++;
    return { schema, stamp, once, twice };
  }

  it('asks a second time, and no more', async () => {
    const { schema, once, twice } = await approvedTwice();
    expect([(await prepared(schema, once)).changed, (await prepared(schema, twice)).changed]).toEqual([true, false]);
  });

  it('asks a third time if the schema has changed too', async () => {
    const { stamp, twice } = await approvedTwice();
    const wider = base.extend({ note: z.string().optional() }).transform(stamp);
    expect((await prepared(wider, twice)).changed).toBe(true);
  });
});

it('gives the items of a list the defaults that held when it was approved', async () => {
  const withFee = (fee) => z.object({ lines: z.array(z.object({ n: z.number(), fee: z.number().default(fee) })) });
  const call = await approve(withFee(1), callState({ input: { lines: [{ n: 1 }, { n: 2, fee: 3 }] } }));
  const { changed, input } = await prepared(withFee(9), call);
  expect([changed, input.lines]).toEqual([
    false,
    [
      { n: 1, fee: 1 },
      { n: 2, fee: 3 },
    ],
  ]);
});

it.each([
  ['a list', 'a,b', z.string().transform((text) => text.split(','))],
  ['an object', 'a', z.string().transform((name) => ({ name }))],
  ['text', ['a', 'b'], z.array(z.string()).transform((list) => list.join())],
])('keeps an approved default beside a member that is parsed into %s', async (_, to, member) => {
  const withFee = (fee) => z.object({ to: member, fee: z.number().default(fee) });
  const call = await approve(withFee(1), callState({ input: { to } }));
  expect(await prepared(withFee(9), call)).toMatchObject({ changed: false, args: { to, fee: 1 } });
});

it('binds only the arguments as sent, if a transform gives what JSON cannot hold', async () => {
  const circular = giving((input) => Object.assign(input, { self: input }));
  const call = await approve(circular, refund);
  expect(call.approved.terms.parsed).toBe('not JSON');
  expect(await prepared(circular, call)).toMatchObject({ changed: false, args: { amount: 5 } });
});

it.each([
  [['write'], true],
  [['read', 'write'], true],
  [['exec'], false],
  [['write', 'network'], false],
])(
  "an approver's own arguments may touch other resources, in the ways that were shown: %j is %s",
  async (kinds, ok) => {
    const on = (resource, list) => list.map((kind) => ({ kind, resource }));
    const call = callState({
      input: { to: 'b' },
      approved: { input: { to: 'a' }, effects: on('a', ['read', 'write']) },
    });
    expect(await isApproved(call, { effects: on('b', kinds) }, [], [])).toBe(ok);
  },
);

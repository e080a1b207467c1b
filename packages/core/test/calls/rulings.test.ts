import { expect, it } from 'vitest';
import { z } from 'zod';
import { gate } from '../../src/calls/gate.ts';
import { prepare } from '../../src/calls/prepare.ts';
import { down, spy } from '../support.ts';
import { callState, hostOf } from './plain-host.ts';

async function ruling(options, more = {}, call = callState()) {
  const host = await hostOf({ act: spy(options) }, more);
  return gate(call, await prepare(call, host), host);
}

const deciding = (...list) => ({ guards: list.map((decide, n) => ({ name: `p${n}`, depth: 0, decide })) });
const plan = { autonomy: () => 'plan' };

it.each([
  [{ effects: 'write' }, plan, 'autonomy is "plan", and this tool writes or executes'],
  [{}, plan, 'autonomy is "plan", and this tool does not declare its effects'],
  [{ needsApproval: down }, {}, 'needsApproval failed: down'],
  [{}, deciding(() => 'allow', down), 'plugin "p1" failed: down'],
  [{}, deciding(() => 'yes'), 'plugin "p0" failed: its answer is not allow, ask or deny'],
])('a refusal names its cause (%#)', async (options, host, reason) => {
  expect(await ruling(options, host)).toEqual({ decision: 'deny', reason });
});

it('takes null for no opinion', async () => {
  const host = deciding(() => null);
  expect(await ruling({}, host)).toEqual({ decision: 'allow' });
});

it('keeps the first reason of two that weigh the same', async () => {
  const host = deciding(...['first', 'second'].map((reason) => () => ({ decision: 'ask', reason })));
  expect(await ruling({}, host)).toEqual({ decision: 'ask', reason: 'first' });
});

it('refuses a denied call without asking, even if its tool has changed since its approval', async () => {
  const call = callState({ approved: { input: {}, effects: [], terms: {} } });
  const changed = { inputSchema: z.object({ all: z.boolean().default(true) }) };
  const denying = deciding(() => 'deny');
  expect((await ruling(changed, {}, call)).decision).toBe('ask');
  expect(await ruling(changed, denying, call)).toEqual({ decision: 'deny' });
});

it('shows a plugin the path from its own thread, and no effects where none are declared', async () => {
  const seen = [];
  const guards = [0, 1].map((depth) => ({ name: 'p', depth, decide: (call) => void seen.push(call) }));
  await ruling({}, { guards, path: ['manager', 'clerk'] });
  const call = { id: 'c1', toolName: 'act', input: {} };
  expect(seen).toEqual([
    { ...call, path: ['manager', 'clerk'] },
    { ...call, path: ['clerk'] },
  ]);
});

it('does not let a plugin change the effects that later plugins see', async () => {
  const host = deciding(
    ({ effects }) => void effects.pop(),
    ({ effects }) => ({ decision: 'ask', reason: effects[0].kind }),
  );
  expect(await ruling({ effects: 'write' }, host)).toEqual({ decision: 'ask', reason: 'write' });
});

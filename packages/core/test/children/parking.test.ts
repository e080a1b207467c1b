import { BridleError } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { newSpawns } from '../../src/children/spawns.ts';
import { tick } from '../support.ts';
import { addChild, asking, failedWith, rootOf } from './members.ts';

const FRESH = { repeatable: true, acted: false };
const paid = { toolName: 'pay', phase: 'started', effects: [{ kind: 'write' }] };
const completed = { status: 'completed', end: { status: 'completed' } };

/** Each child comes to the `state` of its request at once, and then throws its `error`, if it has one. */
function setUp() {
  const [root, started, left] = [rootOf(), [], []];
  const runChild = async (threadId, { state, error }, caller) => {
    started.push([threadId, caller.acted]);
    if (state) addChild(root, threadId, state);
    if (error) throw error;
    return { status: state.status };
  };
  const spawns = newSpawns(root, 'c1', runChild, () => left.push(true));
  return { spawn: (request, caller = FRESH) => spawns.spawn(request, caller), close: spawns.close, started, left };
}

it.each([false, true])('counts an earlier child as work that the call has done (acted before: %s)', async (acted) => {
  const { spawn, started } = setUp();
  await spawn({ state: completed }, { ...FRESH, acted });
  await spawn({ state: completed });
  expect(started).toEqual([
    ['c1-1', acted],
    ['c1-2', true],
  ]);
});

describe('a parked call', () => {
  it('starts no more children', async () => {
    const { spawn, started, left } = setUp();
    spawn({ state: asking('p1') });
    await tick();
    spawn({ state: completed });
    expect([started, left]).toEqual([[['c1-1', false]], [true]]);
  });

  it('shows the questions of waiting children only', async () => {
    const { spawn, close } = setUp();
    spawn({ state: { ...asking('p1'), status: 'limit' } });
    spawn({ state: asking('p2') });
    expect(await close()).toEqual({
      park: { type: 'call-park', callId: 'c1', pending: [{ id: 'p2', path: ['agent c1-2'] }] },
    });
  });

  it('names the outage that it waits out', async () => {
    const { spawn, close } = setUp();
    const error = new BridleError('model-unavailable', 'It broke.');
    spawn({ state: failedWith(error.code, paid), error });
    expect(await close()).toEqual({ park: { type: 'call-park', callId: 'c1', pending: [] }, outage: error });
  });
});

describe('spawn rejects', () => {
  const error = new BridleError('model-refused', 'It broke.');

  it('with a warning of what the failed child did, and not its sibling', async () => {
    const { spawn } = setUp();
    await spawn({ state: completed });
    await expect(spawn({ state: failedWith(error.code, paid), error })).rejects.toThrow(/It broke.*called pay/s);
  });

  it.each([
    ['the child never came to be', undefined],
    ['the child did not end with it', { ...failedWith(error.code, paid), end: { status: 'completed' } }],
    ['the child has not ended', { ...failedWith(error.code, paid), status: 'running', end: undefined }],
  ])('with the error as it is, if %s', async (_, state) => {
    await expect(setUp().spawn({ state, error })).rejects.toBe(error);
  });
});

import { BridleError } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import {
  autonomyOf,
  checkDepth,
  childError,
  childProgress,
  childrenOf,
  waitsOutOutage,
} from '../../src/children/family.ts';
import { addChild, failedWith, rootOf, stateOf } from './members.ts';

const unstarted = { toolName: 'later', phase: 'new' };
const began = (toolName, kind) => ({ toolName, phase: 'started', effects: [{ kind }] });

it.each([
  [undefined, undefined, 'ask'],
  [undefined, 'act', 'ask'],
  ['act', undefined, 'act'],
  ['act', 'ask', 'ask'],
])('a parent with autonomy %s gives a child with %s: %s', (parent, own, expected) => {
  expect(autonomyOf(addChild(rootOf({}, { autonomy: parent }), 'c1-1', {}, { autonomy: own }))).toBe(expected);
});

it("lists a call's own children, in the order that they were spawned", () => {
  const root = rootOf();
  for (const id of ['c1-2', 'c2-1', 'c1-3', 'c1-1']) addChild(root, id);
  expect(childrenOf(root, 'c1').map(({ threadId }) => threadId)).toEqual(['c1-1', 'c1-2', 'c1-3']);
});

it("counts a child's limit of depth from that child", () => {
  const child = addChild(rootOf({}, { limits: { depth: 9 } }), 'c1-1', {}, { limits: { depth: 1 } });
  expect(() => checkDepth(child)).not.toThrow();
  expect(() => checkDepth(addChild(child, 'c2-1'))).toThrow('at most 1 deep');
});

describe('a call that starts again', () => {
  const input = [{ type: 'text', text: 'go' }];
  const progress = (state, given = input) =>
    childProgress(stateOf({ firstInput: input, ...state }), given, { repeatable: true, acted: false });

  it.each([
    ['new', { firstInput: undefined }],
    ['open', { status: 'running' }],
    ['open', { status: 'waiting' }],
    ['open', failedWith('model-quota', began('pay', 'write'))],
    ['ended', { status: 'completed', end: { status: 'completed' } }],
  ])('finds its child %s (%#)', (expected, state) => {
    expect(progress(state)).toBe(expected);
  });

  it('sees its child fail as it did before', () => {
    expect(() => progress(failedWith('model-refused'))).toThrow(
      expect.objectContaining({ code: 'model-refused', message: 'It broke.' }),
    );
  });

  it('may not give its child other input', () => {
    expect(() => progress({ status: 'running' }, [])).toThrow(expect.objectContaining({ code: 'invalid-input' }));
  });
});

describe('an outage is waited out', () => {
  const worked = failedWith('model-unavailable', began('look', 'read'), unstarted);

  it.each([
    ['once the child has begun a call', worked, {}, true],
    ['once the call has acted', failedWith('model-auth'), { acted: true }, true],
    ['not before any work', failedWith('model-unavailable'), {}, false],
    ['not for a call that never started', failedWith('model-unavailable', unstarted), {}, false],
    ['not if the call cannot start again', worked, { repeatable: false }, false],
    ['not once the child runs again', { ...worked, status: 'running' }, {}, false],
    ['and no other failure is', failedWith('model-refused'), { acted: true }, false],
  ])('%s', (_, state, caller, expected) => {
    expect(waitsOutOutage(state, { repeatable: true, acted: false, ...caller })).toBe(expected);
  });
});

describe("a child's failure", () => {
  const error = new BridleError('model-refused', 'It broke.', { threadId: 'c1-1', cause: 'the cause' });
  const after = (calls, acted) => childError(failedWith(error.code, ...calls), { acted }, error);

  it('is passed on as it is if nothing but reads had begun', () => {
    expect(after([began('look', 'read'), unstarted], false)).toBe(error);
  });

  it.each([
    [
      'the agent called pay, run',
      [began('pay', 'write'), began('look', 'read'), began('pay', 'write'), began('run', 'exec')],
      false,
    ],
    ['this call did other work', [], true],
  ])('warns that %s', (what, calls, acted) => {
    expect(after(calls, acted)).toMatchObject({
      code: 'model-refused',
      threadId: 'c1-1',
      cause: 'the cause',
      message: expect.stringContaining(`It broke.\nBefore it failed, ${what}, so it may have acted.`),
    });
  });
});

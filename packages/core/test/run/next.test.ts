import { describe, expect, it } from 'vitest';
import { exhausted, next } from '../../src/run/next.ts';

const task = ({ spent = {}, guard = {}, ...rest } = {}) => ({
  needsReply: true,
  guard: { repeats: 0, warned: false, ...guard },
  spent: { steps: 0, tokens: 0, cost: 0, ms: 0, cutOffs: 0, badOutputs: 0, ...spent },
  ...rest,
});
const queue = (...whens) => whens.map((when, index) => ({ seq: index + 1, when }));
const done = task({ end: { status: 'completed' } });
const limit = (reason) => ({ type: 'limit', reason });
const note = (cause, words) => ({ type: 'note', cause, text: expect.stringContaining(words) });

describe('what happens next', () => {
  it.each([
    ['calls', { open: 1, ended: false }],
    ['end-step', { open: 0, ended: false }],
  ])('is %s for the step %j, whatever is queued', (type, step) => {
    expect(next({ task: task(), step, queue: queue('now'), replacing: true }, {})).toEqual({ type, step });
  });

  it.each([
    ['an empty thread', {}, { type: 'rest' }],
    ['a finished task', { task: done }, { type: 'rest' }],
    ['a first input', { queue: queue('now') }, { type: 'begin-task', inputs: [1] }],
    ['two queued tasks', { task: done, queue: queue('next', 'next') }, { type: 'begin-task', inputs: [1] }],
    ['steering', { task: task(), queue: queue('steer', 'next', 'steer') }, { type: 'deliver', inputs: [1, 3] }],
    ['a task queued behind an open one', { task: task(), queue: queue('next') }, { type: 'model' }],
    ['an answer', { task: task({ needsReply: false }), step: { ended: true } }, { type: 'finish' }],
    ['no step and nothing to reply to', { task: task({ needsReply: false }) }, { type: 'finish' }],
    [
      'an answer that was cut off',
      { task: task({ needsReply: false }), step: { ended: true, finishReason: 'length' } },
      note('continue', 'cut off'),
    ],
  ])('after %s', (_, state, action) => {
    expect(next({ queue: [], ...state }, {})).toEqual(action);
  });

  it.each([
    [{ guard: { repeats: 2 } }, { type: 'model' }],
    [{ guard: { repeats: 3 } }, note('loop', 'repeated the same calls')],
    [{ guard: { repeats: 4, warned: true } }, { type: 'model' }],
    [{ guard: { repeats: 5, warned: true } }, limit('loop')],
    [{ spent: { cutOffs: 2, badOutputs: 2 } }, { type: 'model' }],
    [{ spent: { cutOffs: 3 } }, limit('output')],
    [{ spent: { badOutputs: 3 } }, limit('output')],
    [{ spent: { steps: 10 }, guard: { repeats: 3 } }, limit('steps')],
    [{ spent: { steps: 10 }, needsReply: false }, { type: 'finish' }],
  ])('for a task with %j and ten steps to spend', (given, action) => {
    expect(next({ queue: [], task: task(given) }, { steps: 10 })).toEqual(action);
  });
});

it.each([
  ['steps', 'steps', 'steps'],
  ['tokens', 'tokens', 'tokens'],
  ['cost', 'cost', 'cost'],
  ['durationMs', 'ms', 'duration'],
])('uses up %s exactly at its limit, and never without one', (name, counter, reason) => {
  const at = (used, limits) => exhausted(task({ spent: { [counter]: used } }), limits);
  expect([9, 10, 11].map((used) => at(used, { [name]: 10 }))).toEqual([undefined, reason, reason]);
  expect(at(1e12, {})).toBeUndefined();
});

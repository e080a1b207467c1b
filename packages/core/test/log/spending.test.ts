import { describe, expect, it } from 'vitest';
import { addUsage, NO_USAGE, toUsage } from '../../src/log/usage.ts';
import { asks, begun, cancel, end, folded, input, note, says, start, task, used } from './entries.ts';

const usageOf = ([inputTokens, outputTokens, totalTokens, cacheReadTokens, cacheWriteTokens, reasoningTokens]) => ({
  inputTokens,
  outputTokens,
  totalTokens,
  cacheReadTokens,
  cacheWriteTokens,
  reasoningTokens,
});

describe('usage', () => {
  const parts = { noCache: 1, cacheRead: 20, cacheWrite: 300 };

  it.each([
    [
      'totals',
      { inputTokens: { total: 500, ...parts }, outputTokens: { total: 7, reasoning: 4 } },
      [500, 7, 507, 20, 300, 4],
    ],
    ['parts with no total', { inputTokens: parts }, [321, 0, 321, 20, 300, 0]],
    ['what is no number', { inputTokens: { total: Number.NaN }, outputTokens: { total: null } }, [0, 0, 0, 0, 0, 0]],
    ['nothing', undefined, [0, 0, 0, 0, 0, 0]],
  ])('is read from a provider that reports %s', (_, reported, counts) => {
    expect(toUsage(reported)).toEqual(usageOf(counts));
  });

  it('adds and subtracts every count', () => {
    const a = { ...usageOf([10, 20, 30, 40, 50, 60]), cost: 70 };
    const b = { ...usageOf([1, 2, 3, 4, 5, 6]), cost: 7 };
    expect(addUsage(a, b)).toEqual({ ...usageOf([11, 22, 33, 44, 55, 66]), cost: 77 });
    expect(addUsage(a, b, -1)).toEqual({ ...usageOf([9, 18, 27, 36, 45, 54]), cost: 63 });
  });

  it.each([
    ['nothing and a priced call', NO_USAGE, used(1, 2), 2],
    ['a free call and a priced one', used(1, 0), used(1, 2), 2],
    ['a priced call and one with no price', used(1, 2), used(1), undefined],
    ['nothing and nothing', NO_USAGE, NO_USAGE, undefined],
  ])('has a cost only if every call has a price: %s', (_, a, b, cost) => {
    expect([addUsage(a, b).cost, addUsage(b, a).cost]).toEqual([cost, cost]);
  });
});

describe('what a task has spent', () => {
  const aside = (tokens, more = {}) => ({ type: 'usage', usage: used(tokens, tokens / 10), ...more });
  const child = (threadId, tokens, steps) => aside(tokens, { child: { threadId, steps } });

  it('counts its steps and the model calls outside them', () => {
    const state = folded(begun, says('a', { usage: used(10, 1) }), aside(20));
    expect(state.task.spent).toMatchObject({ steps: 1, tokens: 30, cost: 3 });
    expect([state.task.usage, state.usage, state.allSteps]).toEqual([used(30, 3), used(30, 3), 1]);
  });

  it("counts each child's running total once", () => {
    const state = folded(begun, asks('a'), child('a-1', 10, 1), child('a-2', 100, 1), child('a-1', 30, 3));
    expect(state.task.spent).toMatchObject({ steps: 5, tokens: 130, cost: 13 });
    expect([state.allSteps, state.ownSteps]).toEqual([5, 1]);
  });

  it('includes what hooks spent on its input, which no other task is charged for', () => {
    const entries = [...begun, end('completed'), input('b'), start(), aside(10), aside(20), task('second', 5)];
    const state = folded(entries, input('c'), task('third', 10));
    expect(state.tasks.map(({ usage, spent }) => [usage.totalTokens, spent.tokens, spent.cost])).toEqual([
      [0, 0, 0],
      [30, 30, 3],
      [0, 0, 0],
    ]);
    expect(state.usage.totalTokens).toBe(30);
  });

  it.each([
    ['its open call', [asks('a'), input('b'), aside(10)]],
    ['its child', [input('b'), child('gone-1', 10, 1)]],
  ])('includes what %s spends while another task is due', (_, entries) => {
    const state = folded(begun, entries);
    expect([state.task.spent.tokens, state.usageAhead.totalTokens]).toEqual([10, 0]);
  });

  it('counts cut-off steps in a row, and every answer that failed its schema', () => {
    const [cut, bad] = [says('a', { cutOff: true }), note({ cause: 'output' })];
    const { spent } = folded(begun, cut, bad, says('b'), bad, cut, note({ cause: 'continue' }), cut).task;
    expect(spent).toMatchObject({ cutOffs: 2, badOutputs: 2 });
  });

  it.each([
    ['limit', 0],
    ['waiting', 1],
    ['aborted', 1],
  ])('starts afresh on resuming only after a limit: %s', (status, steps) => {
    const { spent, usage } = folded(begun, says('a', { usage: used(10) }), end(status), start()).task;
    expect([spent.steps, spent.tokens, usage.totalTokens]).toEqual([steps, steps * 10, 10]);
  });

  it.each([
    ['from its beginning to the end of the run', [note({ at: 1030 }), end('completed', { at: 1100 })], 100],
    ['not between runs', [end('waiting', { at: 1010 }), start({ at: 5000 }), note({ at: 5001 })], 11],
    ['not while its process was dead', [start({ at: 5000 }), note({ at: 5001 })], 1],
    ['not for an entry outside a run', [end('waiting', { at: 1010 }), note({ at: 5000 })], 10],
    ["not by another process's clock", [{ ...cancel(), at: 9000 }, note({ at: 1005 })], 5],
    ['not when the clock goes back', [note({ at: 900 }), end('completed', { at: 800 })], 0],
  ])('counts time %s', (_, entries, ms) => {
    expect(
      folded(
        begun.map((entry) => ({ ...entry, at: 1000 })),
        entries,
      ).task.spent.ms,
    ).toBe(ms);
  });
});

import { BridleError } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import { call, down, ofType, play, promptText, scripted, spy } from '../support.ts';

// In a window of 10,000 tokens, compaction begins past 8,000 and aims for 4,800.
const RESULT_TOKENS = 508;
const look = () => spy({ polls: true, execute: () => 'word'.repeat(500) });

/** Runs a task whose prompt has each of these sizes in turn, by the provider's count. */
async function withSizes(sizes, compaction, options = {}) {
  const steps = sizes.map((size) => ({ ...call('look'), usage: { inputTokens: size - RESULT_TOKENS } }));
  const model = scriptedModel([...steps, 'ok'], { provider: options.provider });
  const { plugins } = options;
  const thread = scripted([], {
    model,
    tools: { look: look() },
    contextWindow: 10_000,
    compaction,
    plugins,
  }).agent.thread();
  const outcome = await play(thread.run('go'));
  return { ...outcome, model, thread, compactions: ofType(outcome.events, 'compaction') };
}

/** A strategy that notes each context in `seen`. */
function strategy(name, propose = () => undefined, due = undefined) {
  const seen = [];
  const compact = (ctx) => {
    seen.push(ctx);
    return propose(ctx);
  };
  return { name, due, compact, seen };
}
const callsIn = ({ history }) => history.flatMap((item) => item.calls ?? []).filter(({ cleared }) => !cleared);
const clearOne = (ctx) => ({ clear: [callsIn(ctx)[0].id] });
const sizesSeen = ({ seen }) => seen.map(({ tokens }) => tokens);
const afterStep = (steps) => (ctx) => ctx.task.steps === steps;

describe('when the window is nearly full', () => {
  it.each([
    ['begins past the threshold', [8000, 8001], [8001]],
    ['tries again only once the prompt has grown by a tenth of the window', [8100, 9100, 9101], [8100, 9101]],
  ])('%s', async (_, sizes, tried) => {
    const idle = strategy('idle');
    expect((await withSizes(sizes, [idle])).compactions).toEqual([]);
    expect(sizesSeen(idle)).toEqual(tried);
    expect(idle.seen[0]).toMatchObject({ target: 4800, contextWindow: 10_000 });
  });

  it('tries strategies in order until the prompt is under the target', async () => {
    const all = [strategy('idle'), strategy('a', clearOne), strategy('b', clearOne), strategy('c', clearOne)];
    const { compactions, model, warnings } = await withSizes([1000, 2000, 9000], all);
    const [first, second] = compactions;
    expect(compactions).toMatchObject([
      { strategy: 'a', tokensBefore: 9000 },
      { strategy: 'b', tokensBefore: first.tokensAfter },
    ]);
    expect([first.tokensAfter > 4800, first.tokensAfter < 9000, second.tokensAfter < 4800]).toEqual([true, true, true]);
    expect(all.map(sizesSeen)).toEqual([[9000], [9000], [first.tokensAfter], []]);
    expect([promptText(model.requests[3]).match(/Cleared to save space/g).length, warnings]).toEqual([2, []]);
  });

  it('needs no growth to try again after a compaction that reached its target', async () => {
    const clearing = strategy('clear', clearOne);
    await withSizes([9000, 8100], [clearing]);
    expect(sizesSeen(clearing)).toEqual([9000, 8100]);
  });

  it('sizes the history anew for the next strategy', async () => {
    const freed = [];
    const measure = strategy('measure', ({ history }) => void freed.push(history[1].calls[0].tokens));
    await withSizes([1000, 2000, 9000], [measure, strategy('a', clearOne), { ...measure, name: 'again' }]);
    expect(freed.map(Math.sign)).toEqual([1, 0]);
  });
});

describe('a strategy that asks to run', () => {
  it('runs when it is due, and tells the next the size that it left', async () => {
    const all = [
      strategy('unasked', clearOne),
      strategy('truthy', clearOne, () => 1),
      strategy('idle', undefined, afterStep(2)),
      strategy('a', clearOne, afterStep(2)),
      strategy('last', undefined, afterStep(2)),
    ];
    const { compactions, model } = await withSizes([1000, 2000], all);
    expect(compactions).toMatchObject([{ strategy: 'a', tokensBefore: 2000 }]);
    expect(all.map(sizesSeen)).toEqual([[], [], [2000], [2000], [compactions[0].tokensAfter]]);
    expect(all[4].seen[0].target).toBe(4800);
    expect(promptText(model.requests[2])).toContain('Cleared to save space');
  });

  it('is passed over, with a warning, if it fails to say whether it is due', async () => {
    const broken = strategy('broken', clearOne, () => {
      throw new Error('no idea');
    });
    const { result, warnings } = await withSizes([1000], [broken]);
    expect([result.status, broken.seen, warnings]).toEqual([
      'completed',
      [],
      ['Compaction by "broken" failed: no idea'],
    ]);
  });
});

it.each([
  ['is due', 3000],
  ['must make room', 9000],
])("tells a strategy that %s whether one before it has broken the provider's cache", async (_, size) => {
  const all = [strategy('a', clearOne, afterStep(3)), strategy('b', undefined, afterStep(3))];
  await withSizes([1000, 2000, size], all, { provider: 'openai.chat' });
  expect(all.map(({ seen: [{ cache }] }) => [cache.ageMs === Infinity, cache.ttlMs])).toEqual([
    [false, 300_000],
    [true, 300_000],
  ]);
});

describe('a proposal', () => {
  it.each([
    [down, 'down'],
    [() => ({ summary: 'So far.', through: 7 }), 'the history has no step 7'],
  ])('that fails is a warning, and the next strategy is tried (%#)', async (propose, why) => {
    const { warnings, compactions } = await withSizes([9000], [strategy('bad', propose), strategy('good', clearOne)]);
    expect([warnings, compactions]).toMatchObject([[`Compaction by "bad" failed: ${why}`], [{ strategy: 'good' }]]);
  });

  it('that meets a failure of the store fails the run', async () => {
    const failure = new BridleError('store-failed', 'The disk is gone.');
    expect((await withSizes([9000], [strategy('a', () => Promise.reject(failure))])).error).toBe(failure);
  });

  it('is traced under the name of its strategy', async () => {
    const spans = [];
    await withSizes([9000], [strategy('a', clearOne)], {
      plugins: [{ name: 'p', trace: (span) => void spans.push(span) }],
    });
    expect(spans.filter(({ kind }) => kind === 'compaction')).toMatchObject([{ strategy: 'a' }]);
  });

  it("of a summary carries pinned text, cut to its share of the room by the provider's count", async () => {
    const plugins = [{ name: 'p', pinned: () => '#'.repeat(2000) }];
    const { model } = await withSizes([9000], [strategy('a', () => ({ summary: 'So far.', through: 1 }))], { plugins });
    const text = promptText(model.requests[1]);
    expect(text).toMatch(/So far\..*##/);
    expect(text.match(/#/g).length).toBeLessThan(1000);
  });

  it('of a summary that saves no room is stored only on demand', async () => {
    const long = strategy('long', () => ({ summary: 'long'.repeat(1000), through: 1 }));
    const { thread, compactions, model } = await withSizes([9000], [long]);
    expect(compactions).toEqual([]);
    await thread.compact();
    await play(thread.run('again'));
    expect(long.seen.slice(0, 2).map(({ target }) => target)).toEqual([4800, 0]);
    expect(promptText(model.requests[2])).toContain('longlong');
  });
});

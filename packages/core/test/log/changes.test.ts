import { memoryStore } from '@bridle/core';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { call, collect, ofType, scripted, spy } from '../support.ts';

/** A task whose plugin reports one of `lists` after each step. */
async function report(lists) {
  const [store, reduced] = [memoryStore(), []];
  const tracker = {
    name: 'tracker',
    state: { initial: 0, reduce: (_, entry) => entry.type === 'changes' && reduced.push(entry.changes) },
    afterStep: ({ calls }, { task }) => ({
      entries: calls.length > 0 ? [{ type: 'changes', changes: lists[task.steps - 1] }] : [],
    }),
  };
  const steps = [...lists.map((_, n) => call('write', { n })), 'ok'];
  const options = { store, tools: { write: spy() }, plugins: [tracker], limits: { steps: 9999 }, compaction: [] };
  const { agent } = scripted(steps, options);
  const result = await agent.thread('t').run('go');
  const cold = agent.with({ store: { ...store } }).thread('t');
  return { result, cold, reduced: [...reduced], texts: await store.read('t', 0, 1e6) };
}

it('grows the log in proportion to the files changed, in format 1', { timeout: 600_000 }, async () => {
  const size = async (count) => {
    const files = Array.from({ length: count }, (_, n) => ({ path: `src/${(n * 7919) % 10_007}.ts`, kind: 'added' }));
    const { texts, result } = await report(
      files.map((_, n) => files.slice(0, n + 1).sort((a, b) => (a.path < b.path ? -1 : 1))),
    );
    expect([result.changes.length, texts.some((text) => !text.includes('"v":1'))]).toEqual([count, false]);
    // A reader of format 1 skips the differences, and finds the whole list at the task's end.
    expect(JSON.parse(texts.at(-2)).changes).toEqual(result.changes);
    return texts.join('').length;
  };
  const [few, many] = process.env.CI ? [300, 3000] : [50, 500];
  expect((await size(many)) / (await size(few))).toBeLessThan(10.5);
});

it('reads every list whole, live, in another process and from any position', async () => {
  const change = fc.record(
    { path: fc.nat(40).map(String), kind: fc.constantFrom('added', 'deleted') },
    { noNullPrototype: true },
  );
  const lists = fc.array(fc.array(change, { maxLength: 60, size: 'max' }), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(lists, fc.nat(30), async (given, after) => {
    const { result, cold, reduced } = await report(given);
    const entries = await collect(cold.entries());
    expect(
      ofType(entries, 'changes')
        .map(({ changes }) => changes)
        .slice(0, given.length),
    ).toEqual(given);
    expect(await collect(cold.entries({ after }))).toEqual(entries.slice(after));
    expect([reduced.slice(0, given.length), result.changes, (await cold.resume()).changes]).toEqual([
      given,
      given.at(-1),
      given.at(-1),
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

import { expect, it } from 'vitest';
import { modelKey } from '../../src/log/state.ts';
import { asks, begun, folded, model, note } from './entries.ts';

const repair = (kind, more = {}) => ({ type: 'repair', kind, model, ...more });
const epoch = (sections) => ({ type: 'epoch', sections });

it('blanks only the results and the arguments that a compaction names', () => {
  const state = folded(begun, asks('a', 'b', 'c'), { type: 'compaction', cleared: ['a'], clearedInputs: ['b'] });
  expect([...state.calls.values()].map(({ cleared, inputCleared }) => ({ cleared, inputCleared }))).toEqual([
    { cleared: true },
    { inputCleared: true },
    {},
  ]);
  expect([state.stale, state.summary]).toEqual(['compaction', undefined]);
});

it('puts a summary in place of the first items, until which the epoch held', () => {
  const compacted = [...begun, epoch({}), { type: 'compaction', items: 1, text: 'So far: paid.', summary: 'paid' }];
  expect(folded(compacted)).toMatchObject({
    stale: 'compaction',
    summary: { text: 'So far: paid.', summary: 'paid', from: 1 },
  });
  expect(folded(compacted, epoch({}))).toMatchObject({ stale: undefined, epoch: { seq: 6 } });
});

it.each([
  ['reasoning', { reasoning: 4, media: 0 }],
  ['media', { reasoning: 0, media: 4 }],
])('strips earlier %s after a repair, and ends the epoch', (kind, strippedAt) => {
  expect(folded(begun, repair(kind))).toMatchObject({ strippedAt, stale: 'repair', refusedFiles: new Map() });
});

it('withholds the files that a model refused from that model alone', () => {
  const { refusedFiles, strippedAt, stale } = folded(begun, repair('media', { files: ['scan'] }));
  expect([refusedFiles.get(modelKey(model)), strippedAt.media, stale]).toEqual([
    { files: ['scan'], seq: 4 },
    0,
    'repair',
  ]);
  expect(refusedFiles.has(modelKey({ ...model, modelId: 'two' }))).toBe(false);
});

it("learns a model's window from an overflow, and keeps the epoch", () => {
  const { windows, stale } = folded(begun, repair('overflow', { contextWindow: 8000 }));
  expect([windows.get(modelKey(model)), stale]).toEqual([8000, undefined]);
});

it('knows each section as the model was last told it, and which ones a note announced', () => {
  const state = folded(begun, epoch({ mood: 'calm', day: 'Monday' }), note({ sections: { day: 'Tuesday' } }), note());
  expect([state.sections, [...state.noted]]).toEqual([{ mood: 'calm', day: 'Tuesday' }, ['day']]);
  expect(state.items.at(-1)).toEqual({ kind: 'note', seq: 6, text: 'Mind this.' });
});

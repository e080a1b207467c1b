import { expect, it } from 'vitest';
import { baseOf, packChanges, unpackChanges } from '../../src/log/changes.ts';
import { added, end, note, start, thrownBy } from './entries.ts';

const list = Array.from({ length: 17 }, (_, n) => added(`${n}.ts`));
const report = (changes) => ({ type: 'changes', changes });
const difference = (pieces) => ({ type: 'plugin', plugin: 'bridle/changes', data: { from: 4, pieces } });
const [whole, partial] = [true, false].map((whole) => ({ list, from: 4, whole }));
const deleted = { path: '5.ts', kind: 'deleted' };

it.each([
  ['nothing new', list, [[0, 17]]],
  ['a file at the end', [...list, added('z')], [[0, 17], added('z')]],
  ['a file at the start', [added('a'), ...list], [added('a'), [0, 17]]],
  ['a file whose kind changed', list.with(5, deleted), [[0, 5], deleted, [6, 11]]],
  [
    'a file fewer',
    list.toSpliced(5, 1),
    [
      [0, 5],
      [6, 11],
    ],
  ],
])('stores a long list with %s as a difference, which reads back whole', (_, changes, pieces) => {
  const packed = packChanges([note(), report(changes), note()], whole, list);
  expect(packed).toEqual([note(), difference(pieces), note()]);
  const [holder, stamp] = [{ changes: whole }, { v: 1, at: 2, seq: 9 }];
  expect(unpackChanges({ ...packed[1], ...stamp }, holder)).toEqual({ ...report(changes), ...stamp });
  expect(holder.changes).toEqual({ list: changes, from: 4, whole: false });
});

it.each([
  ['the first list', [report(list)], undefined, undefined],
  ['a list after one of sixteen files', [report(list)], { ...whole, list: list.slice(1) }, list],
  ['a batch with no list', [note()], partial, list],
  ['the list with which a task stops', [report(list), end('completed')], partial, list],
  ['the end of a run that waits', [end('waiting')], partial, list],
  ['the end of a task whose list is stored whole', [end('completed')], whole, list],
  ['the end of a later task that changed nothing', [end('completed')], partial, undefined],
  ['a run that starts and ends at once', [start(), end('aborted')], partial, list],
])('stores %s as it is', (_, bodies, before, current) => {
  expect(packChanges(bodies, before, current)).toEqual(bodies);
});

it('stores a difference when the run only stops to wait', () => {
  expect(packChanges([report(list), end('waiting')], whole, list)).toEqual([difference([[0, 17]]), end('waiting')]);
});

it('stores the whole list when a task stops on a difference, for readers of format 1', () => {
  const bodies = [note(), note(), end('completed')];
  expect(packChanges(bodies, partial, list)).toEqual([report(list), ...bodies]);
});

it('builds on the latest list that was stored whole', () => {
  const holder = { changes: partial };
  unpackChanges({ ...report([deleted]), seq: 9 }, holder);
  expect(holder.changes).toEqual({ list: [deleted], from: 9, whole: true });
  expect(baseOf(difference([]))).toBe(4);
});

it("does not take another plugin's entry for a difference", () => {
  const entry = { ...difference([]), plugin: 'other' };
  expect([baseOf(entry), unpackChanges(entry, {})]).toEqual([undefined, entry]);
});

it.each([
  ['no list before it', difference([]), {}],
  ['no pieces', difference(undefined), { changes: whole }],
])('calls a difference with %s damaged', (_, entry, holder) => {
  expect(thrownBy(() => unpackChanges({ ...entry, seq: 9 }, holder))).toMatchObject({
    code: 'store-damaged',
    message: expect.stringContaining('Entry 9 builds on a list'),
  });
});

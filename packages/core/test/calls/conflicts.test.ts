import { expect, it } from 'vitest';
import { isLocked } from '../../src/calls/schedule.ts';

const effects = (...list) => list.map((each) => each.split(' ')).map(([kind, resource]) => ({ kind, resource }));

it.each([
  [['exec'], [], false],
  [['read a'], ['write a'], true],
  [['read a'], ['write'], true],
  [['read x', 'write a'], ['read y', 'read a'], true],
  [['read x', 'write a'], ['read x', 'write b'], false],
  [['write /src/'], ['read /src/a'], true],
  [['write /src'], ['read /src2/a'], false],
  [['write C:\\src'], ['read C:\\src\\a'], true],
])('%j and %j take turns, whichever came first: %s', (one, two, expected) => {
  const blocks = (held, wanted) => isLocked(new Map([[{}, effects(...held)]]), effects(...wanted));
  expect([blocks(one, two), blocks(two, one)]).toEqual([expected, expected]);
});

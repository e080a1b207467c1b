import { expect, it } from 'vitest';
import { Tree } from '../../src/run/tree.ts';
import { tick } from '../support.ts';

it.each([
  ['wakeWaiters', 0],
  ['markInboxChanged', 1],
  ['unlock', 0],
])('%s wakes every waiter, counts as a change, and moves the inbox on by %i', async (method, inboxVersion) => {
  const tree = new Tree({});
  const woken = [];
  for (const name of ['a', 'b']) void tree.changed().then(() => woken.push(name));
  await tick();
  expect(woken).toEqual([]);
  tree[method]({});
  await tick();
  expect([woken, tree.version, tree.inboxVersion]).toEqual([['a', 'b'], 1, inboxVersion]);
});

it("notes a call's effects as ended once, however often it is unlocked", () => {
  const tree = new Tree({});
  const [call, effects] = [{}, [{ kind: 'write' }]];
  tree.locks.set(call, effects);
  tree.unlock(call);
  tree.unlock(call);
  expect([tree.locks.size, tree.ended]).toEqual([0, [effects]]);
});

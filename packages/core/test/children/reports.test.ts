import { describe, expect, it } from 'vitest';
import { surfaced } from '../../src/children/pendings.ts';
import { reportOf, usageEntries } from '../../src/children/reports.ts';
import { addChild, asking, callsOf, rootOf, stateOf } from './members.ts';

describe("a child's usage reaches its parent", () => {
  const known = { steps: 2, usage: { totalTokens: 30 } };

  it.each([
    ['not before it has spent anything', undefined, 0, 0, false],
    ['after its first step', undefined, 1, 10, true],
    ['not twice', known, 2, 30, false],
    ['after a step that cost nothing', known, 3, 30, true],
    ['after tokens that were spent outside a step', known, 2, 40, true],
  ])('%s', (_, before, steps, totalTokens, reported) => {
    const root = rootOf({ children: new Map(before && [['c1-1', before]]) });
    const usage = { totalTokens };
    expect(usageEntries(addChild(root, 'c1-1', { allSteps: steps, usage }))).toEqual(
      reported ? [{ type: 'usage', usage, child: { threadId: 'c1-1', steps } }] : [],
    );
  });
});

describe("a child's report", () => {
  it("holds each effect once, its descendants' included", () => {
    const effects = [
      { kind: 'read', resource: 'a' },
      { kind: 'write', resource: 'a' },
      { kind: 'write', resource: 'b' },
    ];
    const calls = callsOf(
      {},
      { effects: effects.slice(0, 2) },
      { result: { children: [{ effects: effects.slice(1) }] } },
    );
    expect(reportOf('c1-1', 'clerk', stateOf({ calls, end: { status: 'limit' } }))).toEqual({
      threadId: 'c1-1',
      name: 'clerk',
      status: 'limit',
      effects,
    });
  });

  it('says that it failed if its run stored no end', () => {
    expect(reportOf('c1-1', 'clerk', stateOf()).status).toBe('failed');
  });
});

describe("the root's call shows what its children wait for", () => {
  /** The child waits for p1, which the root has answered, and for p2. */
  function childUnder(shown) {
    const waits = new Map([['p1', { answer: { approved: true } }]]);
    const calls = callsOf({ id: 'c1', waits: shown.map((id) => ({ pending: { id } })) });
    return addChild(rootOf({ waits, calls }), 'c1-1', asking('p1', 'p2'));
  }

  it('without what the root has answered', () => {
    expect(surfaced(childUnder(['p1']))).toEqual([
      { type: 'call-wait', callId: 'c1', pending: [{ id: 'p2', path: ['agent c1-1'] }] },
    ]);
  });

  it('and stores nothing if an answer is all that has changed', () => {
    expect(surfaced(childUnder(['p1', 'p2']))).toEqual([]);
  });
});

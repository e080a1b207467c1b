import { describe, expect, it } from 'vitest';
import { openCalls, shownPending, unanswered } from '../../src/log/state.ts';
import {
  answer,
  asks,
  begun,
  callPart,
  end,
  folded,
  pending,
  pendingOf,
  result,
  start,
  step,
  used,
  waiting,
} from './entries.ts';

const started = (more = {}) => ({ type: 'call-start', callId: 'a', ...more });
const ofChild = (type) => ({ type, callId: 'a', pending: [pendingOf('p', 'inner')] });
const callAfter = (...entries) => folded(begun, asks('a'), ...entries).calls.get('a');
const ids = (list) => list.map(({ id }) => id);

describe('a call', () => {
  it.each([
    ['new', []],
    ['new', [pending('p', 'a')]],
    ['started', [started()]],
    ['started', [started(), ofChild('call-wait')]],
    ['parked', [started(), ofChild('call-park')]],
    ['suspended', [started(), pending('p', 'a', { suspended: true })]],
  ])('is %s after %j', (phase, entries) => {
    expect(callAfter(entries).phase).toBe(phase);
  });

  it('keeps what its tool declared, and waits for nothing once it starts', () => {
    const declared = { effects: [{ kind: 'read' }], idempotent: true, polls: true };
    expect(callAfter(pending('p', 'a'), started(declared))).toMatchObject({ ...declared, waits: [] });
    expect(callAfter(started())).not.toHaveProperty('polls');
  });

  it("keeps the id of a provider's request for approval", () => {
    const { calls } = folded(begun, step([callPart('a', { approvalId: 'theirs' }), callPart('b')]));
    expect(calls.get('a').approvalId).toBe('theirs');
    expect(calls.get('b')).not.toHaveProperty('approvalId');
  });

  it('remembers each piece of work under once, begun or ended', () => {
    const once = (key, outcome) => ({ type: 'once', callId: 'a', key, outcome });
    const call = callAfter(once('charge'), once('charge', { value: 5 }), once('mail'));
    expect([...call.once]).toEqual([
      ['charge', { value: 5 }],
      ['mail', undefined],
    ]);
  });

  it('is open until it has a result', () => {
    const asked = [...begun, asks('a', 'b')];
    const states = [folded(), folded(asked), folded(asked, result('a')), folded(asked, result('a'), result('b'))];
    expect(states.map((state) => ids(openCalls(state)))).toEqual([[], ['a', 'b'], ['b'], []]);
    expect(states.map(({ step }) => step?.open)).toEqual([undefined, 2, 1, 0]);
  });

  it("keeps its result with its children's reports and the blob of its whole output", () => {
    const [children, { output }] = [[{ threadId: 'a-1' }], result('a')];
    expect(callAfter(result('a', { children, blob: 'whole' }))).toMatchObject({ result: { children }, blob: 'whole' });
    expect(callAfter(result('a')).result).toStrictEqual({ status: 'ok', output });
  });

  it('moves the tools that it loads to the end of those loaded', () => {
    const state = folded(
      begun,
      asks('a', 'b'),
      result('a', { loaded: ['x', 'y'] }),
      result('b', { loaded: ['x', 'z'] }),
    );
    expect([[...state.loadedTools], state.calls.get('b').loaded]).toEqual([
      ['y', 'x', 'z'],
      ['x', 'z'],
    ]);
  });
});

describe('crashes', () => {
  const childGetsOn = { type: 'usage', usage: used(1), child: { threadId: 'a-1', steps: 1 } };

  it.each([
    ['each run that died', [], 2],
    ['none after a run that ended', [end('failed'), start()], 0],
    ['none after a result', [result('a')], 0],
    ['none after a step', [asks('b')], 0],
    ['none after a child got on', [childGetsOn], 0],
    ['as many after a model call outside a step', [{ type: 'usage', usage: used(1) }], 2],
  ])('count %s', (_, entries, crashes) => {
    expect(folded(begun, asks('a'), start(), start(), entries).crashes).toBe(crashes);
  });

  it.each([
    ['its first start', [started()], 0],
    ['two more starts', [started(), started(), started()], 2],
    ['a start after being parked', [started(), ofChild('call-park'), started()], 0],
    ['its child got on', [started(), started(), childGetsOn], 0],
  ])('are counted against a call rightly after %s', (_, entries, recoveries) => {
    expect(callAfter(entries).recoveries).toBe(recoveries);
  });
});

describe('an answer', () => {
  const [yes, grant] = [{ approved: true }, { toolName: 'pay', input: {} }];

  it.each([
    ['an approval', yes, { approved: 'p', input: {} }],
    [
      'an approval with other arguments',
      { ...yes, input: { sum: 1 } },
      { approved: 'p', input: { sum: 1 }, edited: true },
    ],
    ['a denial', { approved: false, input: { sum: 1 } }, { input: {} }],
    ['an output', { output: 5 }, { input: {} }],
  ])('that is %s settles its pending and leaves the call as it says', (_, given, expected) => {
    const state = folded(waiting, answer('p', given));
    const { approved, input, edited } = state.calls.get('a');
    expect({ approved: approved?.id, input, edited }).toEqual(expected);
    expect([unanswered(state), state.waits.get('p').answer, state.promptedAt, state.grants]).toEqual([
      [],
      given,
      7,
      [],
    ]);
  });

  it.each([
    ['to an unknown pending', [], 'unknown'],
    ['after another', [answer('p', { approved: false })], 'p'],
    ['after its call has ended', [result('a')], 'p'],
  ])('counts for nothing %s', (_, entries, id) => {
    const state = folded(waiting, entries, answer(id, yes, { grant }));
    expect([state.grants, state.calls.get('a').approved]).toEqual([[], undefined]);
  });

  it('adds what it remembers to the grants, with the terms that were shown', () => {
    const terms = { parsed: { sum: 1 } };
    const asked = [...begun, asks('a', 'b'), pending('p', 'a'), pending('q', 'b', { terms })];
    const { grants } = folded(asked, answer('p', yes, { grant }), answer('q', yes, { grant }));
    expect(grants).toEqual([grant, { ...grant, terms }]);
  });

  it("to a child's pending does not approve the parent's call, and survives the pending being parked again", () => {
    const state = folded(begun, asks('a'), ofChild('call-wait'), answer('p', yes), ofChild('call-park'));
    expect([unanswered(state), state.calls.get('a').approved, state.askedAt]).toEqual([[], undefined, 5]);
  });

  it('is still needed for a pending that comes beside an older one', () => {
    const both = { type: 'call-park', callId: 'a', pending: [pendingOf('p', 'inner'), pendingOf('q', 'other')] };
    const state = folded(begun, asks('a'), ofChild('call-wait'), answer('p', yes), both);
    expect([ids(unanswered(state)), state.askedAt]).toEqual([['q'], 7]);
  });
});

it('shows the host a copy of a pending, without its terms', () => {
  const stored = pendingOf('p', 'a', { input: { sum: 1 }, terms: { again: true } });
  const shown = shownPending(stored);
  expect(shown).toEqual(pendingOf('p', 'a', { input: { sum: 1 } }));
  expect(shown.input).not.toBe(stored.input);
});

import { expect, it } from 'vitest';
import { begun, callPart, end, folded, input, note, result, says, start, step, text } from './entries.ts';

const stepEnd = { type: 'step-end' };

/** A whole step that makes these calls. */
const round = (...calls) => [
  step(calls.map(({ toolName = 'pay', input = {} }, n) => callPart(`c${n}`, { toolName, input }))),
  ...calls.flatMap(({ polls, value = 'done' }, n) => [
    { type: 'call-start', callId: `c${n}`, polls },
    result(`c${n}`, { output: { type: 'text', value } }),
  ]),
  stepEnd,
];
const rounds = (names) => [...names].flatMap((toolName) => round({ toolName }));
const guardAfter = (...entries) => folded(begun, ...entries).task.guard;

it.each([
  ['a', 1],
  ['aaa', 3],
  ['aaab', 1],
  ['aabaa', 2],
  ['ababa', 2],
  ['ababab', 3],
  ['abcdefgh'.repeat(3), 3],
  ['abcdefghi'.repeat(3), 1],
])('finds that the calls %s go round %i times, in a cycle of up to eight steps', (names, repeats) => {
  expect(guardAfter(rounds(names)).repeats).toBe(repeats);
});

const paused = says('Hm.', { finishReason: 'pause_turn' });
const remarking = (words) => [step([text(words), callPart('c')]), result('c'), stepEnd];

it.each([
  ['other arguments', round({ input: { n: 1 } }), round({ input: { n: 2 } }), 1],
  ['another result', round({ value: '1' }), round({ value: '2' }), 1],
  ['one call fewer', round({}, {}), round({}), 1],
  ['one call of two changed', round({}, {}), round({}, { toolName: 'mail' }), 1],
  ['a tool that polls', round({ polls: true }), round({ polls: true }), 1],
  ['another answer', [says('a'), stepEnd], [says('b'), stepEnd], 1],
  ['a turn that the provider paused again', [paused, stepEnd], [paused, stepEnd], 1],
  ['the same answer', [says('a'), stepEnd], [says('a'), stepEnd], 2],
  ['the same call under other words', remarking('Once.'), remarking('Again.'), 2],
])('tells progress from repetition in a step with %s', (_, first, second, repeats) => {
  expect(guardAfter(first, second).repeats).toBe(repeats);
});

it('remembers its warning only for as long as the loop goes on', () => {
  const warning = note({ cause: 'loop' });
  const guards = [
    guardAfter(),
    guardAfter(rounds('aaa'), note({ cause: 'objection' })),
    guardAfter(rounds('ababab'), warning, rounds('a')),
    guardAfter(rounds('aaa'), warning, rounds('b')),
  ];
  expect(guards.map(({ warned }) => warned)).toEqual([false, false, true, false]);
});

it.each([
  ['steering', [{ type: 'deliver', inputs: [4] }]],
  ['a limit', [end('limit'), start()]],
])('starts to count afresh after %s', (_, entries) => {
  expect(guardAfter(input('Go on.', 'steer'), rounds('aaa'), entries, rounds('a')).repeats).toBe(1);
});

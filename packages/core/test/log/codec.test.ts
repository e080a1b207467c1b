import { expect, it } from 'vitest';
import { decode, encode, foldStored, foldTexts } from '../../src/log/codec.ts';
import { initialState } from '../../src/log/state.ts';
import { answer, asks, callPart, input, note, pending, pendingOf, step, text, thrownBy, used } from './entries.ts';

const [plain, suspended] = [pendingOf('p', 'a'), pendingOf('q', 'b', { suspended: true })];

it.each([
  ['input', 1, input('a')],
  ['input with a schema for its answer', 2, input('a', 'now', { output: {} })],
  ['a step', 1, asks('a')],
  ["a step with a provider's request for approval", 2, step([text('a'), callPart('a', { approvalId: 'x' })])],
  ['an approval', 1, answer('p', { approved: true })],
  ['an approval with other arguments', 2, answer('p', { approved: true, input: {} })],
  ['a pending', 1, pending('p', 'a')],
  ['a suspended call', 2, { type: 'pending', pending: suspended }],
  ...['call-wait', 'call-park'].flatMap((type) => [
    [type, 1, { type, pending: [plain] }],
    [`${type} for a suspended call`, 2, { type, pending: [plain, suspended] }],
  ]),
  ['usage', 1, { type: 'usage', usage: used(1) }],
  ['a note', 1, note()],
  ...['once', 'screen', 'rewind'].map((type) => [type, 2, { type }]),
])('stores %s in the oldest format that can read it, which is %i', (_, v, body) => {
  expect(decode(encode({ ...body }, 5), 9, 't')).toEqual({ ...body, v, at: 5, seq: 9 });
});

it('needs format 2 for usage before any task, and for no other entry there', () => {
  expect([{ type: 'usage' }, { type: 'run-start' }].map((body) => JSON.parse(encode(body, 5, false)).v)).toEqual([
    2, 1,
  ]);
});

it.each(['{"v":1,"ty', 'null', '[]', '{"type":"note"}', '{"v":"1","type":"note"}', '{"v":1}'])(
  'says which entry is damaged when it reads %s',
  (stored) => {
    expect(thrownBy(() => decode(stored, 9, 't'))).toMatchObject({
      code: 'store-damaged',
      threadId: 't',
      message: expect.stringMatching(/Entry 9 of thread t is damaged.*backup/),
    });
  },
);

it("keeps the parser's error as the cause", () => {
  expect(thrownBy(() => decode('{', 9, 't')).cause).toBeInstanceOf(SyntaxError);
});

it.each([
  ['{"v":3,"type":"note"}', 'store-too-new', /format 3.*up to 2.*Upgrade/],
  ['{"v":2,"type":"later"}', 'store-too-new', /Entry 2 has the type "later".*Upgrade/],
  ['{"v":1,"type":"later"}', 'store-damaged', /Entry 2 has the type "later"/],
  ['{"v":1,"type":"note"}', 'store-damaged', /Entry 2 \("note"\) does not fit/],
  ['{"v":2,"type":"rewind","task":"none"}', 'store-damaged', /Entry 2 \("rewind"\) does not fit/],
  ['{"v":1,"type":"pending"}', 'store-damaged', /Entry 2 of thread t is damaged/],
])('refuses to fold %s with %s', (stored, code, message) => {
  const error = thrownBy(() => foldTexts(initialState([]), ['{"v":1,"type":"cancel"}', stored], 't'));
  expect(error).toMatchObject({ code, threadId: 't', message: expect.stringMatching(message) });
});

it("gives a reducer every entry but other plugins' own, and a state that no other thread shares", () => {
  const reduce = (seen, { seq }) => seen.push(seq) && seen;
  const plugins = [{ name: 'stateless' }, { name: 'mine', state: { initial: [], reduce } }];
  const state = initialState(plugins);
  const entries = [{ type: 'cancel' }, { type: 'plugin', plugin: 'other' }, { type: 'plugin', plugin: 'mine' }];
  for (const [index, entry] of entries.entries()) foldStored(state, { ...entry, seq: index + 1 }, 't', plugins);
  expect([[...state.plugins], [...initialState(plugins).plugins]]).toEqual([[['mine', [1, 3]]], [['mine', []]]]);
});

it('names the plugin and the entry when a reducer throws', () => {
  const reduce = () => {
    throw new Error('No.');
  };
  const plugins = [{ name: 'mine', state: { initial: 0, reduce } }];
  expect(thrownBy(() => foldStored(initialState(plugins), { type: 'cancel', seq: 1 }, 't', plugins))).toMatchObject({
    code: 'plugin-failed',
    threadId: 't',
    message: 'The reducer of plugin "mine" failed on entry 1: No.',
  });
});

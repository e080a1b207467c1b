import { describe, expect, it } from 'vitest';
import { dueInputs, ownAutonomy } from '../../src/log/state.ts';
import { answer, asks, begun, cancel, end, folded, input, pending, start, task, text, waiting } from './entries.ts';

const words = (inputs) => inputs.map(({ content }) => content[0].text);

describe('queued input', () => {
  const done = [...begun, end('completed')];
  const [now, next, steer] = ['now', 'next', 'steer'].map((when) => (words) => input(words, when));

  it.each([
    ['a new thread takes a message', [now('a')], ['a']],
    ['a message takes earlier steering along', [steer('a'), next('b'), now('c'), steer('d')], ['a', 'c']],
    ['two messages begin one task', [now('a'), now('b')], ['a', 'b']],
    ['follow-ups go one at a time', [done, next('a'), next('b')], ['a']],
    ['a follow-up takes earlier steering along', [done, steer('a'), next('b'), steer('c')], ['a', 'b']],
    ['steering that came too late begins a task', [done, steer('a'), steer('b')], ['a', 'b']],
    ['an unverified task is over too', [begun, end('unverified'), steer('a')], ['a']],
    ['a follow-up waits for the running task', [begun, next('a')], []],
    ['a message replaces the running task', [begun, now('a'), next('b')], ['a']],
    ['an aborted task gives way to a follow-up', [begun, next('a'), end('aborted')], ['a']],
    ['a task at its limit gives way to a follow-up', [begun, next('a'), end('limit')], ['a']],
    ['steering does not replace an aborted task', [begun, end('aborted'), steer('a')], []],
    ['a resumed task that took a step no longer gives way', [begun, end('limit'), start(), asks('a'), next('b')], []],
    ['a follow-up sent after a failure replaces the task', [begun, end('failed'), next('a')], ['a']],
    ['a follow-up sent before a failure waits', [begun, next('a'), end('failed')], []],
    ['a follow-up sent in place of an answer replaces the task', [waiting, next('a')], ['a']],
    ['a follow-up sent after the answer waits', [waiting, answer('p', { approved: true }), next('a')], []],
    [
      'a follow-up sent before the question waits',
      [begun, asks('a'), next('b'), pending('p', 'a'), end('waiting')],
      [],
    ],
    ['a follow-up waits while the run that asked goes on', [begun, asks('a'), pending('p', 'a'), next('b')], []],
    [
      'a follow-up sent after the question replaces the task once the run stops for it',
      [begun, asks('a'), next('b'), pending('p', 'a'), next('c'), end('waiting')],
      ['b'],
    ],
    ['a follow-up waits for a run that only paused', [begun, next('a'), end('waiting')], []],
  ])('%s', (_, entries, due) => {
    expect(words(dueInputs(folded(...entries)))).toEqual(due);
  });

  it.each([
    ['before', [begun, asks('a'), pending('p', 'a'), steer('b'), end('waiting')]],
    ['after', [waiting, steer('b')]],
  ])('does not replace a waiting task with steering sent %s its run stopped', (_, entries) => {
    expect(folded(...entries).replacing).toBe(false);
  });

  it('gives the running task the steering that is delivered, and keeps the rest queued', () => {
    const lines = { ...steer(''), content: [text('one'), text('two')] };
    const state = folded(begun, lines, next('later'), { type: 'deliver', inputs: [4] });
    expect([state.task.steering, words(state.queue)]).toEqual([['one\ntwo'], ['later']]);
    expect(state.items.at(-1)).toEqual({ kind: 'input', seq: 4, content: lines.content, text: 'one\ntwo' });
  });

  it.each([
    ['replaces', { content: [text('####')] }, ['a', '####']],
    ['drops', { refused: 'No.' }, ['a']],
  ])('%s only the input that a hook screened', (_, outcome, left) => {
    expect(words(folded(now('a'), now('4242'), { type: 'screen', input: 2, ...outcome }).queue)).toEqual(left);
  });

  it('remembers the first input of the thread', () => {
    expect(folded(now('a'), now('b')).firstInput).toEqual([text('a')]);
  });
});

describe('a cancel', () => {
  it.each([
    ['an empty thread', [], false],
    ['queued input', [input('a')], true],
    ['a running task', begun, true],
    ['a waiting task', waiting, true],
    ['a failed task', [...begun, end('failed')], true],
    ['a completed task', [...begun, end('completed')], false],
    ['an aborted task', [...begun, end('aborted')], false],
    ['a task at its limit', [...begun, end('limit')], false],
  ])('counts only where there is something to stop: %s', (_, entries, counts) => {
    expect(folded(entries, cancel()).cancelledAt).toBe(counts ? entries.length + 1 : 0);
  });

  it.each([
    ['is withdrawn by a new message', [input('a')], 0],
    ['outlasts a follow-up', [input('a', 'next')], 4],
    ['is honoured by a run that aborts', [end('aborted')], 0],
    ['is honoured although later input is queued', [input('a', 'next'), end('aborted')], 0],
    ['outlasts a run that stops to wait', [end('waiting')], 4],
    ['outlasts a run that fails', [end('failed')], 4],
  ])('%s', (_, entries, cancelledAt) => {
    expect(folded(begun, cancel(), entries).cancelledAt).toBe(cancelledAt);
  });

  it('stands while input that was queued before it is left', () => {
    expect(folded(begun, input('a', 'next'), cancel(), input('b', 'next'), end('aborted')).cancelledAt).toBe(5);
  });
});

describe('autonomy', () => {
  const change = { type: 'autonomy', autonomy: 'plan' };
  const acting = [input('go', 'now', { autonomy: 'act' }), start(), task('first', 1)];

  it.each([
    ['nobody set it', [begun], undefined],
    ['the thread has one', [change], 'plan'],
    ['the input brought one', [acting], 'act'],
    [
      'the task that had its own is over',
      [change, input('go'), start({ autonomy: 'act' }), task('t', 2), end('completed')],
      'plan',
    ],
    ["a change overrides the task's", [acting, change], 'plan'],
    ["a change overrides the queued input's", [acting[0], change, start(), task('t', 1)], 'plan'],
    [
      'a run that died before its task began gave one',
      [input('go'), start({ autonomy: 'act' }), start(), task('t', 1)],
      'act',
    ],
    ['a run resumes with another', [acting, end('waiting'), start({ autonomy: 'ask' })], 'ask'],
    ['a run resumes with none', [acting, end('waiting'), start()], 'act'],
    ['a run brings one for the task that will replace this', [acting, input('b'), start({ autonomy: 'ask' })], 'act'],
  ])('is right when %s', (_, entries, autonomy) => {
    expect(ownAutonomy(folded(...entries))).toBe(autonomy);
  });

  it("gives a run's autonomy to the input that begins its task, and to no other", () => {
    const { queue } = folded(
      input('a', 'steer'),
      input('b', 'steer'),
      input('c'),
      input('d', 'next'),
      start({ autonomy: 'act' }),
    );
    expect(queue.map(({ autonomy }) => autonomy)).toEqual([undefined, undefined, 'act', undefined]);
  });

  it('keeps queued input through a change, which may free a waiting call', () => {
    const state = folded(input('a'), change);
    expect([words(state.queue), state.promptedAt]).toEqual([['a'], 2]);
  });
});

import { describe, expect, it } from 'vitest';
import { isFinished } from '../../src/log/state.ts';
import {
  answer,
  asks,
  begun,
  callPart,
  cancel,
  end,
  folded,
  input,
  note,
  pending,
  result,
  says,
  start,
  step,
  task,
  text,
  waiting,
} from './entries.ts';

describe('a task', () => {
  it('begins with the text of all its inputs, and the data and the schema of the last', () => {
    const first = { ...input('', 'steer', { data: 1, output: {} }), content: [text('a'), text('b')] };
    const last = input('c', 'now', { data: { user: 7 }, output: { type: 'number' } });
    const state = folded(first, input('d', 'steer'), last, start(), task('t', 1, 2, 3));
    expect(state.task).toMatchObject({
      id: 't',
      status: 'running',
      from: 0,
      input: 'a\nb\n\nd\n\nc',
      steering: [],
      data: { user: 7 },
      storedData: '{"user":7}',
      output: { type: 'number' },
      sources: [],
      calls: [],
      text: '',
      carried: '',
      needsReply: true,
      stalled: false,
    });
    expect([state.queue, state.replacing]).toEqual([[], false]);
  });

  it.each([
    ['running', [], 'aborted'],
    ['waiting', [end('waiting')], 'aborted'],
    ['failed', [end('failed')], 'aborted'],
    ['at its limit', [end('limit')], 'limit'],
    ['completed', [end('completed')], 'completed'],
  ])('that is %s when the next begins is left with the right status', (_, ending, status) => {
    const { tasks } = folded(begun, input('next'), ending, start(), task('second', 4));
    expect(tasks.map((each) => each.status)).toEqual([status, 'running']);
  });

  it('runs again when it is resumed', () => {
    expect(folded(waiting).task).toMatchObject({ status: 'waiting', end: { seq: 6 } });
    expect(folded(waiting, start()).task).toMatchObject({ status: 'running', end: undefined });
  });

  it('keeps its ending through later runs once it is finished', () => {
    const state = folded(begun, end('completed'), start(), end('failed'));
    expect([state.status, state.end.seq, state.task.status, state.task.end.seq]).toEqual(['failed', 6, 'completed', 4]);
  });

  it('has nothing to resume once a run has ended it, if its input was refused', () => {
    const refused = [input('a'), start(), { type: 'screen', input: 1, refused: 'No.' }, task('t', 1)];
    expect(isFinished(folded(refused).task)).toBe(false);
    expect(isFinished(folded(refused, end('aborted')).task)).toBe(true);
    expect(isFinished(folded(start(), task('with no input'), end('aborted')).task)).toBe(false);
  });

  it.each([
    ['an answer', [says('Hi.')], false],
    ['a call', [asks('a')], true],
    ['a turn that the provider paused', [says('Hm.', { finishReason: 'pause_turn' })], true],
    ['an objection', [says('Hi.'), note({ cause: 'objection' })], true],
    ['a note that only informs', [says('Hi.'), note()], false],
    ['steering', [input('b', 'steer'), says('Hi.'), { type: 'deliver', inputs: [4] }], true],
  ])('knows whether the model has to reply after %s', (_, entries, needsReply) => {
    expect(folded(begun, entries).task.needsReply).toBe(needsReply);
  });

  const remark = (providerOptions) => step([text('Looking. ', { providerOptions }), text('Five.')]);
  const goOn = note({ cause: 'continue' });
  it.each([
    ['the latest answer', [says('One.'), note(), says('Two.')], 'Two.'],
    ['text beside a call', [says('One.'), step([text('Two.'), callPart('a')])], 'Two.'],
    ['not blank text beside a call', [says('One.'), step([text(' \n'), callPart('a')])], 'One.'],
    ['an empty last answer', [says('One.'), step([])], ''],
    ['not a flawed answer', [says('<call>', { flawed: true })], ''],
    ['an answer with its continuations', [says('On'), goOn, says('e t'), goOn, says('wo.')], 'One two.'],
    ['an answer after a continued one', [says('On'), goOn, says('e.'), says('Two.')], 'Two.'],
    [
      'a fresh answer to steering',
      [input('b', 'steer'), says('On'), goOn, { type: 'deliver', inputs: [4] }, says('Two.')],
      'Two.',
    ],
    ['not reasoning', [step([{ type: 'reasoning', text: 'Hm.' }, text('Fi'), text('ve.')])], 'Five.'],
    ["not OpenAI's commentary", [remark({ openai: { phase: 'commentary' } })], 'Five.'],
    ["not Azure's commentary", [remark({ azure: { phase: 'commentary' } })], 'Five.'],
    ["not Anthropic's summary", [remark({ anthropic: { type: 'compaction' } })], 'Five.'],
    ['text with other options', [remark({ openai: { phase: 'final_answer' }, anthropic: {} })], 'Looking. Five.'],
  ])('has as its text %s', (_, entries, expected) => {
    expect(folded(begun, entries).task.text).toBe(expected);
  });

  it('keeps the text of a step that gave no answer on the step', () => {
    expect(folded(begun, says('<call>', { flawed: true })).step.text).toBe('<call>');
  });

  it('gathers its sources, its verdict and its changes', () => {
    const [verdict, changes] = [{ passed: true, items: [] }, [{ path: 'a', kind: 'added' }]];
    const steps = [says('a', { sources: [{ id: 'x' }] }), says('b'), says('c', { sources: [{ id: 'y' }] })];
    const state = folded(begun, steps, { type: 'verdict', verdict }, { type: 'changes', changes });
    expect(state.task).toMatchObject({ steps: 3, sources: [{ id: 'x' }, { id: 'y' }], verdict, changes });
  });
});

describe('a rewind', () => {
  const rewind = (task, status) => ({ type: 'rewind', task, status });

  it('puts the thread back as it was before the task, and drops what was queued', () => {
    const first = [...waiting, answer('p', { approved: true }), start(), result('a'), says('Paid.'), end('completed')];
    const second = [
      input('more'),
      start(),
      task('second', 12),
      asks('b'),
      pending('q', 'b'),
      answer('q', { approved: true }, { grant: { toolName: 'pay' } }),
      result('b', { loaded: ['search'] }),
      note({ sections: { mood: 'calm' } }),
      { type: 'compaction', items: 2, text: 'So far', summary: 'Paid' },
      start(),
      input('queued'),
      cancel(),
    ];
    const [before, after] = [folded(first), folded(first, second, rewind('second', 'completed'))];
    const same =
      'tasks task items step calls waits grants loadedTools sections summary status end queue replacing cancelledAt crashes';
    for (const key of same.split(' ')) expect(after[key], key).toEqual(before[key]);
    expect([after.stale, after.ownSteps]).toEqual(['rewind', 3]);
  });

  it('empties the thread when it goes back to the first task', () => {
    const state = folded(begun, input('more'), task('second', 4), rewind('first', 'idle'));
    expect(state).toMatchObject({ tasks: [], task: undefined, items: [], status: 'idle', end: undefined });
  });

  it('does not reopen a task that the rewound one had replaced', () => {
    const state = folded(begun, input('more'), task('second', 4), rewind('second', 'aborted'));
    expect([state.task.id, isFinished(state.task)]).toEqual(['first', true]);
    expect(state.end).toEqual({ type: 'run-end', status: 'aborted', v: 1, at: 0, seq: 6 });
  });
});

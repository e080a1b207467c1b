import { expect, it } from 'vitest';
import { z } from 'zod';
import { Halt } from '../../src/base/halt.ts';
import { judgeAnswer } from '../../src/run/finish.ts';
import { Hooks } from '../../src/run/hooks.ts';

const judge = (task, beforeFinish, output = undefined) =>
  judgeAnswer(task, output, new Hooks([{ name: 'p', beforeFinish }], new Halt(), expect.unreachable, () => ({})));
const verdict = (passed, ...sources) => ({
  type: 'verdict',
  verdict: { passed, items: sources.map((source) => ({ source })) },
});
const note = { type: 'note', text: 'Noted.' };
const completed = (verified) => ({ type: 'run-end', status: 'completed', verified });
const unverified = (reason = 'The checklist did not pass at this finish.') => ({
  type: 'run-end',
  status: 'unverified',
  reason,
});

it.each([
  ['no verdict', [note], completed(false)],
  ["a pass on the host's item", [note, verdict(true, 'host')], completed(true)],
  ["a pass on the model's own items", [verdict(true, 'model')], completed(false)],
  ['a pass on both kinds of item', [verdict(true, 'model', 'harness')], completed(true)],
  ["two passes, one of them the host's", [verdict(true, 'model'), verdict(true, 'host')], completed(true)],
  ['a pass and a failure', [verdict(true, 'host'), verdict(false, 'host')], unverified()],
  ['a pass that is only truthy', [verdict('yes', 'host')], unverified()],
])('ends a task that has %s', async (_, entries, end) => {
  expect(await judge({ text: 'ok' }, () => ({ entries }))).toEqual([...entries, end]);
});

it.each([
  [[], unverified()],
  [[verdict(true, 'host')], completed(true)],
])('needs a new pass where the task has had a verdict (%#)', async (entries, end) => {
  expect(await judge({ text: 'ok', verdict: { passed: true } }, () => ({ entries }))).toEqual([...entries, end]);
});

it.each([
  [{ stop: 'Out of time.' }, unverified('Out of time.')],
  [{ note: 'Try again.' }, { type: 'note', text: 'Try again.', cause: 'objection' }],
])('lets %j overrule a pass', async (objection, last) => {
  const entries = [verdict(true, 'host')];
  expect(await judge({ text: 'ok' }, () => ({ entries, ...objection }))).toEqual([...entries, last]);
});

it('shows the hooks only an answer that fits the schema, and sends any other back with the reason', async () => {
  const [seen, output] = [[], z.object({ total: z.number() })];
  const look = (answer) => void seen.push(answer);
  expect(await judge({ text: '{"total":"one"}' }, look, output)).toEqual([
    { type: 'note', cause: 'output', text: expect.stringMatching(/not accepted: .*total.*only the JSON/s) },
  ]);
  expect(await judge({ text: '{"total":1}' }, look, output)).toEqual([completed(false)]);
  expect(seen).toEqual([{ text: '{"total":1}', output: { total: 1 } }]);
});

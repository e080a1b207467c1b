import { BridleError, tool } from '@bridle/core';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { promptText, resultsIn, scripted } from '../support.ts';

const fail = (error) => () => Promise.reject(error);

it.each([
  ['leaves nothing of it', () => ({ content: '' }), 'plugin-failed'],
  ['returns the wrong shape', () => ({ text: 'masked' }), 'plugin-failed'],
  ['throws', fail(new Error('key sk-secret')), 'plugin-failed'],
  ['has its own model refuse it', fail(new BridleError('model-refused', 'key sk-secret')), 'model-refused'],
])('an input whose beforeInput %s keeps no later one out, and the error is no reason', async (_, hook, code) => {
  const beforeInput = ({ text }) => (text === 'hard' ? hook() : undefined);
  const thread = scripted(['Hello.'], { plugins: [{ name: 'guard', beforeInput }] }).agent.thread();
  await thread.enqueue('hard');
  const error = await thread.resume().catch((error) => error);
  await thread.enqueue('easy');
  expect(await thread.resume()).toMatchObject({ status: 'aborted', reason: 'The message could not be checked.' });
  expect([(await thread.resume()).text, error.code]).toEqual(['Hello.', code]);
});

it('imports the calls and results that AI SDK 4 saved', async () => {
  const { agent, model } = scripted(['ok']);
  const named = { toolCallId: 'a', toolName: 'refund' };
  const thread = agent.thread();
  await thread.import([
    { role: 'user', content: 'Refund' },
    { role: 'assistant', content: [{ type: 'tool-call', ...named, args: { amount: 5 } }] },
    { role: 'tool', content: [{ type: 'tool-result', ...named, result: 'Declined', isError: true }] },
  ]);
  await thread.run('And?');
  expect(promptText(model.requests[0])).toContain('"amount":5');
  expect(resultsIn(model.requests[0])).toEqual([{ type: 'error-text', value: 'Declined' }]);
});

it("does not blame the model for a modelInfo's cost that throws", async () => {
  const cost = () => {
    throw new Error('No such tier.');
  };
  await expect(scripted(['ok'], { modelInfo: () => ({ cost }) }).agent.run('go')).rejects.toMatchObject({
    code: 'invalid-option',
    message: expect.stringContaining('modelInfo'),
  });
});

const paying = (execute) => {
  const pay = tool({ inputSchema: z.object({ amount: z.number() }), effects: 'write', execute });
  return scripted([{ calls: [{ toolName: 'pay', input: { amount: 500 } }] }, 'Paid.'], {
    tools: { pay },
  }).agent.thread();
};

it.each(['updatedInput', 'args', 'arguments'])('refuses an approval that gives other arguments as %s', async (name) => {
  const paid = [];
  const thread = paying(({ amount }) => paid.push(amount));
  const [{ id }] = (await thread.run('Pay')).pending;
  await expect(thread.answer(id, { approved: true, [name]: { amount: 5 } })).rejects.toThrow('Did you mean "input"?');
  await thread.answer(id, { approved: true, [name]: { amount: 500 } });
  await thread.resume();
  expect(paid).toEqual([500]);
});

it('leaves a suspended call waiting when onPending approves everything', async () => {
  const thread = paying((_, { suspend }) => suspend({ data: 'invoice' }));
  expect(await thread.run('Pay', { onPending: () => ({ approved: true }) })).toMatchObject({
    status: 'waiting',
    pending: [{ kind: 'input', data: 'invoice' }],
  });
});

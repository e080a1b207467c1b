import { expect, it } from 'vitest';
import { call, promptText, scripted, spy } from '../support.ts';

async function waiting(steps) {
  const [pay, write] = [spy({ effects: 'read', needsApproval: true }), spy({ effects: 'write' })];
  const { agent, model } = scripted([call('pay'), ...steps], { tools: { pay, write }, autonomy: 'act' });
  const thread = agent.thread();
  await thread.run('go');
  return { agent, thread, model, write };
}

it.each([
  ['setAutonomy', (thread) => thread.setAutonomy('plan')],
  ['a resume', (thread) => thread.resume({ autonomy: 'plan' })],
])('copies the steering, and the autonomy from %s, of a thread that waits', async (_, narrow) => {
  const { thread, model, write } = await waiting([call('write'), 'ok']);
  await narrow(thread);
  await thread.steer('Change nothing');
  await (await thread.fork()).resume();
  expect([write.ran, promptText(model.requests[1])]).toEqual([[], expect.stringContaining('Change nothing')]);
});

it('copies a cancel, and lists both threads as aborted', async () => {
  const { agent, thread } = await waiting([]);
  await thread.cancel();
  const copy = await thread.fork();
  expect((await agent.threads()).threads.map(({ status }) => status)).toEqual(['aborted', 'aborted']);
  expect((await copy.resume()).status).toBe('aborted');
});

it('lets a message that was to replace the waiting task do so in the copy', async () => {
  const { thread, model } = await waiting(['ok']);
  await thread.enqueue('never mind');
  await (await thread.fork()).resume();
  expect(promptText(model.requests[1])).toContain('never mind');
});

it('tells the copy that a suspended call has run', async () => {
  const book = spy({ execute: (_, ctx) => ctx.suspend() });
  const { agent, model } = scripted([call('book'), 'ok'], { tools: { book } });
  await agent.thread('t').run('go');
  await (await agent.thread('t').fork()).resume();
  expect([book.ran.length, promptText(model.requests[1])]).toEqual([1, expect.stringContaining('was started')]);
});

import { memoryStore } from '@bridle/core';
import { expect, it } from 'vitest';
import { call, collect, held, promptText, scripted } from '../support.ts';

const inputsOf = async (thread) => (await thread.inspect()).tasks.map(({ input }) => input);
const refusal = (code, message) => ({ code, threadId: 't', message: expect.stringMatching(message) });

/** A thread with a task that was aborted, and two that were completed. */
async function threeTasks(options = {}) {
  const { agent, model } = scripted(['ok', 'ok', 'ok'], options);
  const thread = agent.thread('t');
  const results = [
    await thread.run('first', { signal: AbortSignal.abort() }),
    await thread.run('second'),
    await thread.run('third'),
  ];
  const position = (await collect(thread.entries())).length;
  return { thread, model, position, ids: results.map(({ taskId }) => taskId) };
}

it('takes back the latest task by default, and the model sees no more of it', async () => {
  const { thread, model } = await threeTasks();
  await thread.rewind();
  await thread.run('fourth');
  expect(promptText(model.requests[2]).match(/first|second|third|fourth/g)).toEqual(['first', 'second', 'fourth']);
});

it.each([
  [0, [], 'idle'],
  [1, ['first'], 'aborted'],
  [2, ['first', 'second'], 'completed'],
])('takes back task %i with all later ones, which leaves %j and the status %s', async (index, left, status) => {
  const { thread, ids, position } = await threeTasks();
  await thread.rewind({ task: ids[index], position });
  expect([await inputsOf(thread), (await thread.info()).status]).toEqual([left, status]);
});

it('names a task that the thread does not have, and lets the thread go', async () => {
  const { thread } = await threeTasks();
  await expect(thread.rewind({ task: 'nope' })).rejects.toMatchObject(
    refusal('invalid-input', /Thread t has no task "nope" to rewind.*inspect\(\)/),
  );
  expect(await thread.inspect()).toMatchObject({ claimed: false, tasks: { length: 3 } });
});

it('says so when the thread has no task at all', async () => {
  const thread = scripted([]).agent.thread('t');
  await thread.enqueue('later');
  await expect(thread.rewind()).rejects.toMatchObject(refusal('invalid-input', /Thread t has no task to rewind/));
});

it.each([undefined, 'nope'])('refuses a stale position before it looks for the task %s', async (task) => {
  const { thread } = await threeTasks();
  await expect(thread.rewind({ task, position: 2 })).rejects.toMatchObject(
    refusal('thread-busy', /Thread t has changed since position 2/),
  );
  expect(await inputsOf(thread)).toHaveLength(3);
});

it('refuses a position that goes stale just as the rewind is stored', async () => {
  const store = memoryStore();
  let race;
  const append = async (...args) => {
    await race?.();
    race = undefined;
    return store.append(...args);
  };
  const { thread, position } = await threeTasks({ store: { ...store, append } });
  race = () => thread.enqueue('just in time');
  await expect(thread.rewind({ position })).rejects.toMatchObject({ code: 'thread-busy' });
  expect(await inputsOf(thread)).toHaveLength(3);
});

it('refuses while a run holds the thread', async () => {
  const look = held();
  const thread = scripted([call('look'), 'ok'], { tools: { look } }).agent.thread();
  const run = thread.run('go');
  await look.started;
  await expect(thread.rewind()).rejects.toMatchObject({ code: 'thread-busy' });
  look.release('done');
  expect((await run).status).toBe('completed');
});

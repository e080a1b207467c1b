import { BridleError } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { call, collect, ofType, play, promptText, scripted, spy } from '../support.ts';

const guard = {
  name: 'guard',
  beforeInput({ text }) {
    if (text.includes('CRASH')) throw new Error('the checker is down');
    if (text.includes('FATAL')) throw new BridleError('store-failed', 'the disk is full');
    if (text.includes('BAD')) return { refuse: 'not allowed' };
    return text.includes('SECRET') ? { content: text.replace('SECRET', '***') } : undefined;
  },
};
const DROPPED = 'An input was refused and dropped: not allowed';
const userTexts = ({ prompt }) =>
  prompt.flatMap(({ role, content }) => (role === 'user' ? content.map(({ text }) => text) : []));
const logged = async (thread, type) => ofType(await collect(thread.entries()), type);

/** A thread whose first step calls a tool that runs `send`. */
function interrupted(send, plugins = [guard]) {
  const { agent, model } = scripted([call('look'), 'ok', 'ok'], {
    tools: { look: spy({ execute: async () => void (await send(thread)) }) },
    plugins,
  });
  const thread = agent.thread();
  return { thread, model };
}

/** A thread with steering that waits for its first run. */
async function steered(texts, plugins = [guard]) {
  const { agent, model } = scripted(['ok'], { plugins });
  const thread = agent.thread();
  await thread.setAutonomy('ask');
  for (const text of texts) await thread.steer(text);
  return { thread, model };
}

describe('the input of a new task', () => {
  it.each([
    ['hello', 'hello', 0],
    ['my SECRET', 'my ***', 1],
  ])('%j reaches the model as %j, and only a change is logged', async (input, sent, screens) => {
    const { thread, model } = await steered([]);
    expect((await play(thread.run(input))).warnings).toEqual([]);
    expect(userTexts(model.requests[0])).toEqual([sent]);
    expect(await logged(thread, 'screen')).toHaveLength(screens);
  });

  it('ends the task as aborted if it is refused, and leaves nothing to resume', async () => {
    const { thread, model } = await steered([]);
    const refused = { status: 'aborted', reason: 'not allowed', taskId: expect.stringMatching(/^task_/) };
    expect(await thread.run('BAD')).toMatchObject(refused);
    expect(await thread.resume()).toMatchObject(refused);
    expect(model.requests).toEqual([]);
  });

  it('goes on without earlier steering that is refused', async () => {
    const { thread, model } = await steered(['BAD', 'fine']);
    const { result, warnings } = await play(thread.run('go'));
    expect([result.status, warnings]).toEqual(['completed', [DROPPED]]);
    expect(userTexts(model.requests[0])).toEqual(['fine', 'go']);
    expect((await logged(thread, 'task'))[0].inputs).toHaveLength(2);
  });

  it('leaves earlier steering for the next task if it is refused itself', async () => {
    const { thread, model } = await steered(['one', 'my SECRET']);
    expect((await thread.run('BAD')).status).toBe('aborted');
    await thread.run('go');
    expect(userTexts(model.requests[0])).toEqual(['one', 'my ***', 'go']);
  });

  it('is shown to the hook with the task that it would begin', async () => {
    const seen = [];
    const { thread } = await steered(['a', 'b'], [{ name: 'p', beforeInput: (_, { task }) => void seen.push(task) }]);
    const parts = ['c', 'd'].map((text) => ({ type: 'text', text }));
    const { taskId: id } = await thread.run(parts, { data: { user: 1 } });
    expect(seen).toEqual(
      ['a', 'b', 'c\nd'].map((input) => ({ id, input, data: { user: 1 }, steering: [], steps: 0, calls: [] })),
    );
  });

  it('is not checked before its turn', async () => {
    const { thread } = await steered([]);
    await thread.enqueue('fine');
    await thread.enqueue('BAD');
    expect((await thread.resume()).status).toBe('completed');
    expect((await thread.resume()).reason).toBe('not allowed');
  });
});

describe('steering', () => {
  it('is shown to the hook with the task that it joins', async () => {
    const seen = [];
    const beforeInput = ({ text }, { task }) => void seen.push([text, task.input, task.steps]);
    await interrupted((thread) => thread.steer('more'), [{ name: 'p', beforeInput }]).thread.run('go');
    expect(seen).toEqual([
      ['go', 'go', 0],
      ['more', 'go', 1],
    ]);
  });

  it.each([
    [['BAD'], ['go'], []],
    [['BAD', 'my SECRET'], ['go', 'my ***'], [1]],
    [['one', 'two', 'BAD'], ['go', 'one', 'two'], [2]],
  ])('%j is delivered without what is refused', async (texts, sent, delivered) => {
    const { thread, model } = interrupted(async (thread) => {
      for (const text of texts) await thread.steer(text);
    });
    const { result, warnings } = await play(thread.run('go'));
    expect([result.status, warnings]).toEqual(['completed', [DROPPED]]);
    expect(userTexts(model.requests[1])).toEqual(sent);
    expect((await logged(thread, 'deliver')).map(({ inputs }) => inputs.length)).toEqual(delivered);
  });
});

describe('an input that the hook throws on', () => {
  it('fails the run if only steering is behind it', async () => {
    const { thread } = await steered([]);
    await thread.enqueue('CRASH');
    await thread.steer('more');
    await expect(thread.resume()).rejects.toMatchObject({ code: 'plugin-failed' });
  });

  it('is dropped for a later task, with the cause in a warning', async () => {
    const { thread, model } = await steered(['CRASH']);
    expect((await play(thread.run('go'))).warnings).toEqual([
      expect.stringMatching(/"guard".*the checker is down/),
      'An input was refused and dropped: The message could not be checked.',
    ]);
    expect(promptText(model.requests[0])).not.toContain('CRASH');
  });

  it('is kept if the store is what failed', async () => {
    const { thread } = await steered(['FATAL']);
    await expect(thread.run('go')).rejects.toMatchObject({ code: 'store-failed' });
    expect(await logged(thread, 'screen')).toEqual([]);
  });
});

import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { approveAll, call, collect, held, ofType, promptText, scripted, spy } from '../support.ts';

const mark = (data) => ({ entries: [{ type: 'plugin', data }] });
const endOf = async (thread) => (await collect(thread.entries())).at(-1);

describe('the end of a run', () => {
  it.each([
    ['an answer', { beforeFinish: () => mark('hook') }, 'completed'],
    ['a stop', { beforeStep: () => ({ ...mark('hook'), stop: 'closed' }) }, 'aborted'],
  ])("after %s is stored after the hook's entries and afterRun's", async (_, hooks, status) => {
    const plugins = [{ name: 'p', ...hooks, afterRun: ({ status }) => mark(status) }];
    const thread = scripted(['ok'], { plugins }).agent.thread();
    await thread.run('go');
    const entries = await collect(thread.entries());
    expect(entries.slice(-3)).toMatchObject([{ data: 'hook' }, { data: status }, { type: 'run-end', status }]);
    expect(ofType(entries, 'run-end')).toHaveLength(1);
  });

  it('is not announced to afterRun when the model is sent back', async () => {
    const ends = [];
    const beforeFinish = ({ text }) => (text === 'draft' ? { ...mark(1), note: 'again' } : undefined);
    const plugins = [{ name: 'p', beforeFinish, afterRun: (end) => void ends.push(end) }];
    await scripted(['draft', 'final'], { plugins }).agent.run('go');
    expect(ends).toEqual([{ status: 'completed' }]);
  });

  it('gives way to an answer that arrives at that moment, and keeps what afterRun added', async () => {
    const afterRun = async ({ status }) => {
      for (const { id } of (await thread.inspect()).pending) await thread.answer(id, { approved: true });
      return mark(status);
    };
    const tools = { save: spy({ effects: 'write' }) };
    const thread = scripted([call('save'), 'ok'], { tools, plugins: [{ name: 'p', afterRun }] }).agent.thread();
    expect((await thread.run('go')).status).toBe('completed');
    expect(ofType(await collect(thread.entries()), 'plugin').map(({ data }) => data)).toEqual(['waiting', 'completed']);
  });

  it('is logged as a pause only if it is one', async () => {
    const thread = scripted([call('save')], { tools: { save: spy({ effects: 'write' }) } }).agent.thread();
    const run = thread.run('go');
    run.pause();
    await run;
    expect(await endOf(thread)).toMatchObject({ status: 'waiting', reason: 'paused' });
    await thread.resume();
    expect(await endOf(thread)).toMatchObject({ status: 'waiting' });
    expect(await endOf(thread)).not.toHaveProperty('reason');
  });
});

it("gives the model beforeStep's note in the step that follows", async () => {
  const plugins = [{ name: 'p', beforeStep: () => ({ entries: [{ type: 'note', text: 'It is Monday.' }] }) }];
  const { agent, model } = scripted(['ok'], { plugins });
  await agent.run('go');
  expect(promptText(model.requests[0])).toContain('It is Monday.');
});

describe('the time limit', () => {
  beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
  afterEach(() => void vi.useRealTimers());

  const limits = { durationMs: 1000 };

  /** A thread whose task has spent 600 ms, and waits for an approval of `slow`. */
  async function partlySpent(next) {
    const slow = held({ effects: 'write' });
    const first = spy({ execute: () => void vi.advanceTimersByTime(600) });
    const thread = scripted([call('first'), call('slow'), ...next], { tools: { first, slow }, limits }).agent.thread();
    await thread.run('go');
    await vi.advanceTimersByTimeAsync(5000);
    return { thread, slow };
  }

  it.each([
    ['a resumed task what it has left', [], (thread) => thread.resume(approveAll), 400],
    ['a new task the whole of it', [call('slow')], (thread) => thread.run('other', approveAll), 1000],
  ])('gives %s', async (_, next, start, ms) => {
    const { thread, slow } = await partlySpent(next);
    const run = start(thread);
    const { abortSignal } = await slow.started;
    vi.advanceTimersByTime(ms - 1);
    expect(abortSignal.aborted).toBe(false);
    vi.advanceTimersByTime(1);
    expect(abortSignal.aborted).toBe(true);
    expect(await run).toMatchObject({ status: 'limit', reason: 'duration' });
  });

  it('of a task that is being replaced does not stop the run that replaces it', async () => {
    const slowly = { name: 'p', beforeInput: ({ text }) => void (text === 'other' && vi.advanceTimersByTime(1500)) };
    const tools = { save: spy({ effects: 'write' }) };
    const thread = scripted([call('save'), 'ok'], { tools, limits, plugins: [slowly] }).agent.thread();
    await thread.run('go');
    expect((await thread.run('other')).status).toBe('completed');
  });

  it.each(['completed', 'aborted'])('leaves no timer when the run is %s', async (status) => {
    const abort = new AbortController();
    const look = spy({ execute: () => void (status === 'aborted' && abort.abort()) });
    const { agent } = scripted([call('look'), 'ok'], { tools: { look }, limits });
    expect((await agent.run('go', { signal: abort.signal })).status).toBe(status);
    expect(vi.getTimerCount()).toBe(0);
  });
});

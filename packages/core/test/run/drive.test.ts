import { memoryStore } from '@bridle/core';
import { afterEach, describe, expect, it, vi } from 'vitest';
import {
  call,
  collect,
  dieAt,
  fakeTimers,
  held,
  mortal,
  never,
  ofType,
  play,
  scripted,
  spy,
  tick,
} from '../support.ts';

afterEach(() => vi.useRealTimers());

describe('a resume with nothing to do', () => {
  it('is refused where no task has been', async () => {
    const thread = scripted([]).agent.thread('t');
    await thread.setAutonomy('act');
    await expect(thread.resume()).rejects.toMatchObject({
      code: 'invalid-input',
      threadId: 't',
      message: 'Thread t has nothing to resume. Call run() with an input.',
    });
  });

  it('gives and announces the last result, and stores nothing', async () => {
    const thread = scripted(['ok']).agent.thread();
    const [result, before] = [await thread.run('go'), await collect(thread.entries())];
    expect(await play(thread.resume())).toMatchObject({ result, events: [{ type: 'run-end', result }] });
    expect(await collect(thread.entries())).toEqual(before);
  });
});

it("stores a run's autonomy with its input, and a resume's with its start", async () => {
  const thread = scripted([call('pay')], { tools: { pay: spy({ needsApproval: true }) } }).agent.thread();
  await thread.run('go', { autonomy: 'act' });
  await thread.resume({ autonomy: 'ask' });
  const chosen = (await collect(thread.entries())).filter(({ autonomy }) => autonomy);
  expect(chosen).toMatchObject([
    { type: 'input', autonomy: 'act' },
    { type: 'run-start', autonomy: 'ask' },
  ]);
});

it('tells a waiting call that it was cancelled when a new task follows the cancel', async () => {
  const thread = scripted([call('pay'), 'ok'], { tools: { pay: spy({ needsApproval: true }) } }).agent.thread();
  await thread.run('go');
  await thread.cancel();
  const { events, result } = await play(thread.run('other'));
  expect([result.status, ofType(events, 'tool-result')]).toMatchObject([
    'completed',
    [{ status: 'skipped', output: { value: 'This call did not run, because the user cancelled it.' } }],
  ]);
});

it('traces a run under its model, and ends the span with its status and usage', async () => {
  const traced = [];
  const trace = (span) => (end) => span.kind === 'run' && traced.push(span.model.modelId, end);
  const { usage } = await scripted(['ok'], { plugins: [{ name: 'p', trace }] }).agent.run('go');
  expect(traced).toEqual(['scripted', { status: 'completed', usage }]);
});

describe('after five runs in a row have died', () => {
  async function doomed() {
    const { agent } = scripted(Array(6).fill('ok'));
    const dying = () => agent.with({ store: mortal(agent.options.store, dieAt('step', 'before')) }).thread('t');
    await dying().enqueue('go');
    for (const _ of [1, 2, 3, 4, 5]) await expect(dying().resume({ takeover: true })).rejects.toThrow('killed');
    return agent.thread('t');
  }

  it('a resume fails and says why', async () => {
    await expect((await doomed()).resume({ takeover: true })).rejects.toMatchObject({
      code: 'crash-loop',
      message: expect.stringContaining('The last 5 runs of this thread died'),
    });
  });

  it('new input still runs', async () => {
    expect((await (await doomed()).run('other', { takeover: true })).status).toBe('completed');
  });
});

describe('a store that never answers', () => {
  it.each(['before', 'after'])('is given 15 s by a run that is aborted %s it begins', async (when) => {
    fakeTimers();
    const [abort, asked] = [new AbortController(), Promise.withResolvers()];
    const store = { ...memoryStore(), append: () => asked.resolve() ?? never() };
    const thread = scripted([], { store }).agent.thread('t');
    if (when === 'before') abort.abort();
    let error;
    thread.run('go', { signal: abort.signal }).catch((thrown) => {
      error = thrown;
    });
    await asked.promise;
    if (when === 'after') vi.advanceTimersByTime(1000);
    abort.abort();
    vi.advanceTimersByTime(14_999);
    await tick();
    expect(error).toBeUndefined();
    vi.advanceTimersByTime(1);
    await tick();
    expect(error).toMatchObject({
      code: 'store-failed',
      threadId: 't',
      message: expect.stringMatching(/did not answer within 15 s.*Resume the thread/),
    });
    expect((await thread.info()).claimed).toBe(false);
  });
});

it('leaves no timer once an aborted run has ended', async () => {
  fakeTimers();
  const [abort, work] = [new AbortController(), held()];
  const run = scripted([call('work')], { tools: { work } }).agent.run('go', { signal: abort.signal });
  await work.started;
  abort.abort();
  expect([(await run).status, vi.getTimerCount()]).toEqual(['aborted', 0]);
});

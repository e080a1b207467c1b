import { BridleError, memoryStore } from '@bridle/core';
import { afterEach, describe, expect, it, vi } from 'vitest';
import {
  call,
  calls,
  collect,
  fakeTimers,
  held,
  httpError,
  never,
  ofType,
  play,
  scripted,
  spy,
  tick,
} from '../support.ts';

afterEach(() => vi.useRealTimers());
const typesOf = (entries) => entries.map(({ type }) => type).join(' ');
const aborted = () => ({ signal: AbortSignal.abort() });

/** What the thread's last run stored. */
async function lastRun(thread) {
  const entries = await collect(thread.entries());
  return entries.slice(entries.findLastIndex(({ type }) => type === 'run-start') + 1);
}

/** Starts a run and waits until it is inside a tool that ignores its signal. */
async function working(options = {}) {
  const [abort, work] = [new AbortController(), held({ effects: 'exec' })];
  const { agent } = scripted([calls(['work'], ['work'])], { tools: { work }, autonomy: 'act', ...options });
  const thread = agent.thread();
  const run = thread.run('go', { signal: abort.signal });
  await work.started;
  return { thread, run, abort: () => abort.abort() };
}

describe('open calls', () => {
  it.each([
    ['the run was aborted', ({ abort }) => abort(), { status: 'aborted' }],
    ['the run reached its time limit', () => vi.advanceTimersByTime(60_000), { status: 'limit', reason: 'duration' }],
  ])('are told that %s', async (why, stop, end) => {
    fakeTimers();
    const live = await working({ limits: { durationMs: 60_000 } });
    stop(live);
    await live.run;
    expect((await lastRun(live.thread)).slice(-3)).toMatchObject([
      { status: 'unknown', output: { value: expect.stringContaining(`was started, but ${why}.`) } },
      { status: 'skipped', output: { value: `This call did not run, because ${why}.` } },
      { type: 'run-end', ...end },
    ]);
  });
});

describe('input that has not reached the model', () => {
  it.each([
    [['steer'], 'step-end deliver note run-end'],
    [['enqueue'], 'step-end task note run-end'],
    [['steer', 'enqueue'], 'step-end task note run-end'],
  ])('goes into the history when %j is cancelled', async (methods, types) => {
    const { thread, run } = await working();
    for (const method of methods) await thread[method]('more');
    await thread.cancel();
    await run;
    const entries = await lastRun(thread);
    const sent = ofType(entries, 'input').slice(1);
    expect(typesOf(entries.slice(-5))).toBe(`call-result ${types}`);
    expect(entries.at(-3).inputs).toEqual(sent.map(({ seq }) => seq));
    expect(entries.at(-2).text).toContain('The user cancelled the above');
  });

  it.each(['steer', 'enqueue'])('stays queued by %s when the run is only aborted', async (method) => {
    const { thread, run, abort } = await working();
    await thread[method]('more');
    abort();
    await run;
    expect(typesOf((await lastRun(thread)).slice(-3))).toBe('call-result call-result run-end');
  });

  it('becomes a task of its own when steering is cancelled after the last one has finished', async () => {
    const thread = scripted(['ok']).agent.thread();
    await thread.run('go');
    await thread.steer('more');
    await thread.cancel();
    await thread.resume();
    expect(await lastRun(thread)).toMatchObject([
      { type: 'task', id: expect.stringMatching(/^task_/) },
      { type: 'note' },
      { status: 'aborted' },
    ]);
  });

  it('has no note of a cancel when its own run is aborted', async () => {
    const thread = scripted([]).agent.thread();
    await thread.run('go', aborted());
    expect(typesOf(await lastRun(thread))).toBe('input task run-end');
  });

  it('is refused if a beforeInput hook has yet to see it', async () => {
    const thread = scripted([], { plugins: [{ name: 'guard', beforeInput: () => {} }] }).agent.thread();
    await thread.enqueue('go');
    await thread.cancel();
    await thread.resume();
    expect(await lastRun(thread)).toMatchObject([
      { type: 'screen', input: 1, refused: 'the run was aborted before it was checked' },
      { type: 'task' },
      { type: 'run-end' },
    ]);
  });
});

describe('afterRun', () => {
  const noting = (seen) => ({ name: 'p', afterRun: ({ status }) => void seen.push(status) });

  it('has five seconds after an abort, and then its signal aborts and the run ends without it', async () => {
    fakeTimers();
    const called = Promise.withResolvers();
    const afterRun = (_, { abortSignal }) => called.resolve(abortSignal) ?? never();
    const { run, abort } = await working({ plugins: [{ name: 'p', afterRun }] });
    abort();
    const signal = await called.promise;
    vi.advanceTimersByTime(4999);
    expect(signal.aborted).toBe(false);
    vi.advanceTimersByTime(1);
    expect([signal.aborted, (await run).status]).toEqual([true, 'aborted']);
  });

  it('is told of a failure, and leaves no timer', async () => {
    fakeTimers();
    const seen = [];
    await play(scripted([httpError(401, 'bad key')], { plugins: [noting(seen)] }).agent.run('go'));
    expect([seen, vi.getTimerCount()]).toEqual([['failed'], 0]);
  });

  it('is not called before there is a task', async () => {
    const seen = [];
    await scripted([], { plugins: [noting(seen)] }).agent.run('go', aborted());
    expect(seen).toEqual([]);
  });
});

it('stores no second end when an abort comes while the first is being stored', async () => {
  const [inner, abort, seen] = [memoryStore(), new AbortController(), []];
  const append = async (id, texts, expected) => {
    const outcome = await inner.append(id, texts, expected);
    if (expected.status === 'completed') {
      abort.abort();
      await tick();
    }
    return outcome;
  };
  const thread = scripted(['ok'], { store: { ...inner, append } }).agent.thread();
  const result = await thread.run('go', { signal: abort.signal }).on('run-end', () => seen.push('end'));
  expect([result.status, ofType(await lastRun(thread), 'run-end').length, seen]).toEqual(['completed', 1, ['end']]);
});

describe('a failure', () => {
  it('is stored with its code and message', async () => {
    const thread = scripted([httpError(401, 'bad key')]).agent.thread();
    const { error } = await play(thread.run('go'));
    expect((await lastRun(thread)).at(-1)).toMatchObject({
      status: 'failed',
      error: { code: 'model-auth', message: error.message },
    });
  });

  it('in toolsVersion names its thread, its plugin and its cause', async () => {
    const toolsVersion = () => {
      throw new Error('odd');
    };
    const thread = scripted([], { plugins: [{ name: 'p', toolsVersion }] }).agent.thread('t');
    await expect(thread.run('go')).rejects.toMatchObject({
      threadId: 't',
      code: 'plugin-failed',
      message: 'Plugin "p" failed in toolsVersion: odd',
    });
    expect((await thread.info()).status).toBe('failed');
  });

  it('is still what the run rejects with when it cannot be stored', async () => {
    const inner = memoryStore();
    const append = (...args) =>
      args[2].status === 'failed' ? Promise.reject(new Error('full')) : inner.append(...args);
    const { agent } = scripted([httpError(401, 'bad key')], { store: { ...inner, append } });
    await expect(agent.run('go')).rejects.toMatchObject({ code: 'model-auth' });
  });

  it('of the store leaves the log as a crash would', async () => {
    const beforeStep = () => Promise.reject(new BridleError('store-failed', 'The disk is gone.'));
    const thread = scripted([], { plugins: [{ name: 'p', beforeStep }] }).agent.thread();
    await expect(thread.run('go')).rejects.toMatchObject({ code: 'store-failed' });
    expect(await thread.info()).toMatchObject({ status: 'running', claimed: false });
  });

  it("of a parent leaves its child's log open, to be taken up again", async () => {
    const work = held();
    const child = scripted([call('work')], { tools: { work } }).agent;
    const spawn = spy({ effects: [], execute: (_, ctx) => ctx.spawn(child, 'go') });
    const trip = spy({ effects: [], execute: () => work.started.then(() => 'done') });
    const reduce = (_, { type }) => {
      if (type === 'call-result') throw new Error('bad');
    };
    const plugins = [{ name: 'p', state: { initial: 0, reduce } }];
    const { agent } = scripted([calls(['spawn'], ['trip'])], { tools: { spawn, trip }, plugins });
    await expect(agent.run('go')).rejects.toMatchObject({ code: 'plugin-failed' });
    expect(await agent.thread((await work.started).threadId).info()).toMatchObject({
      status: 'running',
      claimed: false,
    });
  });
});

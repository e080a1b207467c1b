import { memoryStore } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { call, calls, collect, held, ofType, scripted, spy } from '../support.ts';

const entriesIn = (thread) => collect(thread.entries());
const typesIn = async (thread) => (await entriesIn(thread)).map(({ type }) => type).join(' ');
const OPENING = 'run-start input task epoch';
const STEP = 'step call-start call-result step-end';

async function after(steps, options = {}) {
  const tools = { look: spy(), pay: spy({ needsApproval: true }), ...options.tools };
  const thread = scripted(steps, { ...options, tools }).agent.thread('t', { metadata: { user: 'ann' } });
  await thread.run('go');
  return thread;
}

describe('a whole copy', () => {
  it('has the log, the status and the metadata of a finished thread, and is free to run', async () => {
    const thread = await after([call('look'), 'ok']);
    const copy = await thread.fork();
    expect(await entriesIn(copy)).toEqual(await entriesIn(thread));
    expect(await copy.info()).toMatchObject({
      id: expect.stringMatching(/^thread_/),
      status: 'completed',
      claimed: false,
      metadata: { user: 'ann' },
    });
  });

  it('of an empty thread appends nothing', async () => {
    const store = { ...memoryStore(), append: () => Promise.reject(new Error('an empty batch')) };
    await store.create({ id: 't', metadata: {} });
    const copy = await scripted([], { store }).agent.thread('t').fork();
    expect((await copy.info()).status).toBe('idle');
  });

  it('has every blob that can still be read', async () => {
    const inner = memoryStore();
    const store = { ...inner, listBlobs: async () => ['gone', 'kept'] };
    const thread = await after(['ok'], { store });
    await store.putBlob('t', 'kept', new Uint8Array([7]));
    const { id } = await thread.fork();
    expect([await inner.listBlobs(id), await inner.getBlob(id, 'kept')]).toEqual([['kept'], new Uint8Array([7])]);
  });

  it('of a live run waits, without the step that is under way', async () => {
    const work = held();
    const thread = scripted([call('work'), 'ok'], { tools: { work } }).agent.thread();
    const run = thread.run('go');
    await work.started;
    const copy = await thread.fork();
    work.release('done');
    await run;
    expect(await typesIn(copy)).toBe(`${OPENING} run-end`);
    expect([(await copy.info()).status, (await copy.inspect()).status]).toEqual(['waiting', 'waiting']);
  });

  it('leaves out the answers and plain resumes of an open step', async () => {
    const thread = await after([call('pay')]);
    const { pending } = await thread.resume();
    await thread.answer(pending[0].id, { approved: true });
    expect(await typesIn(await thread.fork())).toBe(`${OPENING} run-end`);
  });

  it('keeps steering as steering beside a message that replaces the task', async () => {
    const thread = await after([call('pay')]);
    await thread.steer('careful');
    await thread.enqueue('never mind');
    const inputs = ofType(await entriesIn(await thread.fork()), 'input');
    expect(inputs.map(({ when }) => when)).toEqual(['now', 'steer', 'now']);
  });

  it('leaves input that was queued behind a running task in its place', async () => {
    const work = held();
    const thread = scripted([call('work'), 'ok'], { tools: { work } }).agent.thread();
    const run = thread.run('go');
    await work.started;
    await thread.enqueue('later');
    const copy = await thread.fork();
    work.release('done');
    await run;
    expect(ofType(await entriesIn(copy), 'input').map(({ when }) => when)).toEqual(['now', 'next']);
  });

  it('closes every open call of a step in which one has acted', async () => {
    const child = scripted([call('pay')], { tools: { pay: spy({ needsApproval: true }) } }).agent;
    const book = spy({ execute: (_, ctx) => ctx.once('seat', () => 1).then(() => ctx.spawn(child, 'pay')) });
    const thread = await after([calls(['book'], ['pay'])], { tools: { book } });
    expect(ofType(await entriesIn(await thread.fork()), 'call-result')).toMatchObject([
      { status: 'unknown', output: { value: expect.stringContaining('this is a copy of its thread') } },
      { status: 'skipped' },
    ]);
  });
});

describe('a copy through a step', () => {
  it.each([
    [0, `${OPENING} run-end`, 'waiting'],
    [1, `${OPENING} ${STEP} run-end`, 'waiting'],
    [2, `${OPENING} ${STEP} step step-end run-end`, 'completed'],
  ])('ends with step %i', async (at, types, status) => {
    const copy = await (await after([call('look'), 'ok'])).fork({ at });
    expect([await typesIn(copy), (await copy.info()).status]).toEqual([types, status]);
  });

  it.each([
    ['run', (thread) => thread.run('more')],
    ['enqueue', (thread) => thread.enqueue('more')],
    ['cancel', (thread) => thread.cancel()],
    ['rewind', (thread) => thread.rewind()],
  ])('has nothing of a later %s', async (_, act) => {
    const thread = await after(['ok', 'more']);
    const before = await entriesIn(thread);
    await act(thread);
    expect(await entriesIn(await thread.fork({ at: 1 }))).toEqual(before);
  });

  it('keeps the resume that settled the step', async () => {
    const thread = await after([call('pay'), 'ok']);
    await thread.resume({ onPending: () => ({ approved: true }) });
    expect(await typesIn(await thread.fork({ at: 1 }))).toMatch(
      /pending run-end run-start answer .* step-end run-end$/,
    );
  });

  it.each([2, 3, -1])('is refused at %i, with the steps that there are', async (at) => {
    const thread = await after([call('look'), call('pay')]);
    await expect(thread.fork({ at })).rejects.toMatchObject({
      code: 'invalid-input',
      threadId: 't',
      message: expect.stringContaining(`from 0 to 1, not ${at}.`),
    });
  });

  it('is refused before any task has begun', async () => {
    const thread = scripted([]).agent.thread();
    await thread.enqueue('go');
    await expect(thread.fork({ at: 0 })).rejects.toMatchObject({ code: 'invalid-input' });
  });
});

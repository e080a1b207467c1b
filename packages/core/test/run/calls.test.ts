import { memoryStore } from '@bridle/core';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { call, calls, collect, held, ofType, play, resultsIn, scripted, spy } from '../support.ts';

afterEach(() => vi.useRealTimers());

/** A store that waits for `before`, given the types in a batch, before it appends that batch. */
function intercepting(before) {
  const inner = memoryStore();
  const append = async (id, texts, expected) => {
    await before(texts.map((text) => JSON.parse(text).type).join(' '));
    return inner.append(id, texts, expected);
  };
  return { ...inner, append };
}

/** Does `act` once, just before the first batch with an entry of this type. */
function justBefore(type, act) {
  let done = false;
  return intercepting(async (types) => {
    if (done || !types.includes(type)) return;
    done = true;
    await act();
  });
}

it.each([
  ['with the last result', [], ['call-result', 'call-result step-end']],
  ['on its own after an afterStep hook', [{ name: 'p', afterStep: () => {} }], ['call-result', 'call-result']],
])("stores a step's end %s", async (_, plugins, expected) => {
  const batches = [];
  const store = intercepting((types) => batches.push(types));
  await scripted([calls(['look'], ['look']), 'ok'], { tools: { look: spy() }, plugins, store }).agent.run('go');
  expect(batches.filter((types) => types.includes('call-result'))).toEqual(expected);
});

describe('a call that is about to start', () => {
  it('passes the gate again if the autonomy changes first', async () => {
    const write = spy({ effects: 'write' });
    const store = justBefore('call-start', () => thread.setAutonomy('plan'));
    const thread = scripted([call('write'), 'ok'], { tools: { write }, autonomy: 'act', store }).agent.thread();
    const { events } = await play(thread.run('go'));
    expect([write.ran, ofType(events, 'tool-result')]).toMatchObject([[], [{ status: 'denied' }]]);
  });

  it('is skipped if a cancel is stored first', async () => {
    const look = spy();
    const store = justBefore('call-start', () => thread.cancel());
    const thread = scripted([call('look')], { tools: { look }, store }).agent.thread();
    const { events } = await play(thread.run('go'));
    expect([look.ran, ofType(events, 'tool-result')]).toMatchObject([[], [{ status: 'skipped' }]]);
  });

  it('does not run if the run is aborted while its start is stored', async () => {
    const [look, abort] = [spy(), new AbortController()];
    const { agent } = scripted([call('look')], {
      tools: { look },
      store: justBefore('call-start', () => abort.abort()),
    });
    expect([(await agent.run('go', { signal: abort.signal })).status, look.ran]).toEqual(['aborted', []]);
  });
});

it("takes an answer that arrives just as a suspended call's time comes", async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const book = spy({ execute: (_, ctx) => ctx.suspend({ until: Date.now() + 1000 }) });
  const store = justBefore('call-result', () => thread.answer(pending[0].id, { output: 'confirmed' }));
  const { agent, model } = scripted([call('book'), 'ok'], { tools: { book }, store });
  const thread = agent.thread();
  const { pending } = await thread.run('go');
  vi.setSystemTime(Date.now() + 1000);
  await thread.resume();
  expect(resultsIn(model.requests[1])).toEqual([{ type: 'text', value: 'confirmed' }]);
});

it('settles in the same run a call that suspends until a time that has passed', async () => {
  const book = spy({ execute: (_, ctx) => ctx.suspend({ until: 1 }) });
  const { agent } = scripted([call('book'), 'ok'], { tools: { book } });
  expect([(await agent.run('go')).status, book.ran.length]).toEqual(['completed', 1]);
});

it.each([
  [() => 'seen', { status: 'ok', output: { type: 'text', value: 'seen' } }],
  [(_, ctx) => ctx.suspend(), { status: 'waiting' }],
])('traces a call with its input, and ends the span with how it stands (%#)', async (execute, outcome) => {
  const traced = [];
  const trace = (span) => (end) => span.kind === 'tool' && traced.push(span, end);
  const options = { tools: { look: spy({ execute }) }, plugins: [{ name: 'p', trace }] };
  await scripted([call('look', { n: 1 }), 'ok'], options).agent.run('go');
  expect(traced).toMatchObject([
    { callId: expect.stringMatching(/^call_/), toolName: 'look', input: { n: 1 } },
    outcome,
  ]);
});

it('calls the tools of the new task once it has replaced one that waited', async () => {
  const tools = ({ task: { input } }) => ({ look: spy({ needsApproval: input === 'first', execute: () => input }) });
  const { agent, model } = scripted([call('look'), call('look'), 'ok'], { plugins: [{ name: 'p', tools }] });
  await agent.thread('t').run('first');
  await agent.thread('t').run('second');
  expect(resultsIn(model.requests[2]).at(-1).value).toBe('second');
});

it("passes a grandchild's result through its own hooks, then each ancestor's up to the root", async () => {
  const signing = (name) => ({
    name,
    afterTool: ({ toolName, path = [], result }) =>
      toolName === 'look' ? { output: `${result.output.value}, ${name} (${path})` } : undefined,
  });
  const above = (child, name, plugins) => {
    const spawn = spy({ execute: (_, ctx) => ctx.spawn(child, 'go', { name }) });
    return scripted([call('spawn'), 'ok'], { tools: { spawn }, plugins }).agent;
  };
  const low = scripted([call('look'), 'ok'], { tools: { look: spy() }, plugins: [signing('low')] });
  await above(above(low.agent, 'b', [signing('middle')]), 'a', [signing('top')]).run('go');
  expect(resultsIn(low.model.requests[1])[0].value).toBe('done, low (), middle (b), top (a,b)');
});

describe('a call that starts again', () => {
  /** Its first start spawns a child that finishes and one that waits. The second spawns only the first `again`. */
  async function restarted(again, answer) {
    const children = [
      scripted(['ok']).agent,
      scripted([call('pay')], { tools: { pay: spy({ needsApproval: true }) } }).agent,
    ];
    const spawn = spy({
      async execute(_, ctx) {
        const wanted = children.slice(0, spawn.ran.length > 1 ? again : 2);
        for (const [index, child] of wanted.entries()) await ctx.spawn(child, 'go', { name: `child ${index}` });
      },
    });
    const thread = scripted([call('spawn'), 'ok'], { tools: { spawn } }).agent.thread();
    await answer(thread, (await thread.run('go')).pending[0].id);
    return ofType(await collect(thread.entries()), 'call-result')[0].children;
  }
  const approve = (thread, id) => thread.answer(id, { approved: true }).then(() => thread.resume());

  it.each([0, 1])('ends and reports the children that it had, when it spawns only %i of them', async (again) => {
    const children = await restarted(again, approve);
    expect(children.map(({ threadId, status }) => [threadId.slice(-2), status])).toEqual([
      ['-1', 'completed'],
      ['-2', 'aborted'],
    ]);
  });

  it('reports them when a cancel closes it', async () => {
    const children = await restarted(0, (thread) => thread.cancel().then(() => thread.resume()));
    expect(children.map(({ status }) => status)).toEqual(['completed', 'aborted']);
  });
});

it('ends as waiting only after the calls beside a pending one have finished', async () => {
  const [work, pay] = [held({ effects: [] }), spy({ effects: [], needsApproval: true })];
  const run = scripted([calls(['work'], ['pay'])], { tools: { work, pay } }).agent.run('go');
  const { result, events } = await play(run.on('pending', () => work.release('done')));
  expect([result.status, ofType(events, 'tool-result')]).toMatchObject(['waiting', [{ toolName: 'work' }]]);
});

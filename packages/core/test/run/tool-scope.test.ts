import { describe, expect, it } from 'vitest';
import { approveAll, call, collect, held, ofType, play, resultsIn, scripted, spy, tick } from '../support.ts';

/** Runs one call to a tool, and gives what the model was told of it. */
async function using(execute, options = {}) {
  const { agent, model } = scripted([call('work'), 'ok'], { tools: { work: spy({ execute }) }, ...options });
  const thread = agent.thread('t');
  const played = await play(thread.run('go'));
  return { ...played, thread, told: model.requests[1] && resultsIn(model.requests[1])[0].value };
}

describe("a tool's context", () => {
  it('keeps its live members when it is copied', async () => {
    const copy = {};
    await using((_, ctx) => void Object.assign(copy, ctx), { autonomy: 'act', limits: { steps: 7 } });
    expect(copy).toMatchObject({
      threadId: 't',
      autonomy: 'act',
      budget: { steps: { used: 1, limit: 7 } },
      messages: [{ role: 'user' }],
    });
  });

  it('reports progress only until the call has its result', async () => {
    let late;
    const work = spy({
      execute(_, ctx) {
        ctx.progress('early');
        late = () => ctx.progress('late');
      },
    });
    const { agent } = scripted([call('work'), () => late() ?? 'ok'], { tools: { work } });
    const { events } = await play(agent.run('go'));
    const [{ callId }] = ofType(events, 'tool-call');
    expect(ofType(events, 'tool-progress')).toMatchObject([{ callId, toolName: 'work', data: 'early' }]);
  });

  it('reports no progress once the run is aborted', async () => {
    const [work, abort] = [held(), new AbortController()];
    const playing = play(scripted([call('work')], { tools: { work } }).agent.run('go', { signal: abort.signal }));
    const ctx = await work.started;
    abort.abort('the user left');
    ctx.progress('late');
    expect([ofType((await playing).events, 'tool-progress'), ctx.abortSignal.reason]).toEqual([[], 'the user left']);
  });

  it("lets only a plugin's tool record", async () => {
    expect((await using((_, ctx) => ctx.record(1))).told).toContain("Only a plugin's tool can record");
  });

  it.each([
    ['once', (ctx) => ctx.once('key', () => 1)],
    ['spawn', (ctx) => ctx.spawn(scripted([]).agent, 'go')],
    ['suspend', async (ctx) => ctx.suspend()],
  ])('refuses %s after execute has ended', async (name, use) => {
    const kept = [];
    await using((_, ctx) => kept.push(ctx));
    await expect(use(kept[0])).rejects.toThrow(`${name} works only while execute runs`);
  });
});

describe('suspend', () => {
  it('leaves a pending with its time and data', async () => {
    const { result } = await using((_, ctx) => ctx.suspend({ until: 8e15, data: { job: 7 } }));
    expect(result.pending).toMatchObject([{ kind: 'input', suspended: true, until: 8e15, data: { job: 7 } }]);
  });

  it.each([['2030-01-01'], [Number.NaN], [9e15], [new Date(0)]])('refuses the time %o', async (until) => {
    const { told } = await using((_, ctx) => ctx.suspend({ until }));
    expect(told).toMatch(/"until".*a time in milliseconds since 1970/);
  });

  it.each([
    ['an option that it does not have', { after: 5 }, /suspend.*"after"|"after".*suspend/],
    ['data that cannot be stored', { data: 1n }, /\bdata\b/],
  ])('refuses %s', async (_, options, message) => {
    expect((await using((_, ctx) => ctx.suspend(options))).told).toMatch(message);
  });

  it('lets no work begin after it', async () => {
    let refusal;
    await using((_, ctx) => {
      const suspended = ctx.suspend();
      refusal = ctx.once('late', () => 1).catch(({ message }) => message);
      return suspended;
    });
    expect(await refusal).toContain('only while execute runs');
  });

  it('is refused inside once, and works after it', async () => {
    const { result } = await using(async (_, ctx) => {
      const data = await ctx.once('key', () => ctx.suspend()).catch(({ message }) => message);
      return ctx.suspend({ data });
    });
    expect(result.pending[0].data).toContain('suspend cannot be used inside once');
  });
});

describe('once', () => {
  it('does the work of each key one time, even side by side, and gives it as it will read back', async () => {
    let times = 0;
    const work = () => ({ n: ++times, at: new Date(0) });
    const { told } = await using(async (_, ctx) => {
      const values = await Promise.all([ctx.once('a', work), ctx.once('a', work), ctx.once('b', work)]);
      return values.map(({ n, at }) => `${n} ${typeof at}`);
    });
    expect(told).toEqual(['1 string', '1 string', '2 string']);
  });

  it('names the key of a result that cannot be stored', async () => {
    expect((await using((_, ctx) => ctx.once('big', () => 1n))).told).toContain('result of once("big")');
  });

  it('holds back the result of the call until work that it did not await is stored', async () => {
    const { thread } = await using((_, ctx) => void ctx.once('key', () => tick().then(() => 'value')));
    const entries = (await collect(thread.entries())).filter(({ type }) => type === 'once' || type === 'call-result');
    expect(entries.map(({ type, outcome }) => outcome ?? type)).toEqual(['once', { value: 'value' }, 'call-result']);
  });

  it('throws the error itself at first, and its stored message when execute starts again', async () => {
    const error = new Error('card declined');
    const pay = spy({ execute: () => Promise.reject(error) });
    const child = scripted([call('save'), 'ok'], { tools: { save: spy({ effects: 'write' }) } }).agent;
    const caught = [];
    const { thread } = await using(async (_, ctx) => {
      await ctx.once('pay', pay.execute).catch((thrown) => caught.push([thrown === error, thrown.message]));
      await ctx.spawn(child, 'go');
    });
    expect((await thread.resume(approveAll)).status).toBe('completed');
    expect([caught[0], caught.at(-1), pay.ran.length]).toEqual([[true, 'card declined'], [false, 'card declined'], 1]);
  });

  it('does not repeat work that a takeover interrupted, and says that its outcome is unknown', async () => {
    const pay = held();
    const work = spy({ idempotent: true, execute: (_, ctx) => ctx.once('pay', pay.execute) });
    const { agent, model } = scripted([call('work'), 'ok'], { tools: { work } });
    const first = agent.thread('t').run('go');
    await pay.started;
    await agent.thread('t').resume({ takeover: true });
    pay.release('paid');
    await expect(first).rejects.toMatchObject({ code: 'claim-lost' });
    expect(resultsIn(model.requests[1])[0].value).toMatch(/"pay" was started and then interrupted.*unknown/);
    expect(pay.ran).toHaveLength(1);
  });
});

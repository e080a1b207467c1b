import { spawnSync } from 'node:child_process';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import {
  call,
  calls,
  collect,
  expectValid,
  held,
  never,
  ofType,
  promptText,
  resultsIn,
  scripted,
  spy,
  tick,
} from '../support.ts';

const numbered = (count, extra = {}) => Array.from({ length: count }, (_, n) => ({ ...call('look', { n }), ...extra }));

describe('limits', () => {
  it('stops at the step limit, and a resume has a fresh allowance', async () => {
    const { agent } = scripted([...numbered(3), 'ok'], { tools: { look: spy() }, limits: { steps: 2 } });
    const thread = agent.thread();
    expect(await thread.run('go')).toMatchObject({ status: 'limit', reason: 'steps', steps: 2 });
    expect(await thread.resume()).toMatchObject({ status: 'completed', steps: 4 });
  });

  it('stops at the token limit', async () => {
    const { agent } = scripted(numbered(2, { usage: { inputTokens: 50, outputTokens: 10 } }), {
      tools: { look: spy() },
      limits: { tokens: 100 },
    });
    expect(await agent.run('go')).toMatchObject({ status: 'limit', reason: 'tokens', usage: { totalTokens: 120 } });
  });

  it('stops at the time limit in the middle of a call', async () => {
    const { agent, model } = scripted([call('look'), 'ok'], { tools: { look: spy({ execute: never }) } });
    const thread = agent.with({ limits: { durationMs: 500 } }).thread();
    expect(await thread.run('go')).toMatchObject({ status: 'limit', reason: 'duration' });
    await agent.thread(thread.id).resume();
    expectValid(model);
  });
});

describe('the loop guard', () => {
  it.each([[['a']], [['a', 'b']], [['a', 'b', 'c']]])(
    'warns at three rounds of %j and stops at five',
    async (cycle) => {
      const steps = Array.from({ length: cycle.length * 5 }, (_, n) => call('look', { at: cycle[n % cycle.length] }));
      const { agent, model } = scripted(steps, { tools: { look: spy() } });
      expect(await agent.run('go')).toMatchObject({ status: 'limit', reason: 'loop' });
      expect(model.requests.findIndex((request) => promptText(request).includes('repeated'))).toBe(cycle.length * 3);
      model.assertDone();
    },
  );

  it.each([
    ['different files', numbered(30), () => 'same'],
    ['a changing status', Array(30).fill(call('look')), () => crypto.randomUUID()],
  ])('leaves alone %s', async (_, steps, execute) => {
    const { agent, model } = scripted([...steps, 'ok'], { tools: { look: spy({ execute }) } });
    expect((await agent.run('go')).status).toBe('completed');
    expect(promptText(model.requests.at(-1))).not.toContain('repeated');
  });
});

describe('abort', () => {
  it('waits for no tool, says which calls started, and ignores a late result', async () => {
    const [slow, abort] = [held({ effects: 'write' }), new AbortController()];
    const tools = { fast: spy(), slow, queued: spy({ effects: 'write' }) };
    const { agent, model } = scripted([calls(['fast'], ['slow'], ['queued']), 'ok'], { tools, autonomy: 'act' });
    const thread = agent.thread();
    const run = thread.run('go', { signal: abort.signal });
    const { abortSignal } = await slow.started;
    await tick();
    abort.abort();
    expect(await Promise.race([run, tick()])).toMatchObject({ status: 'aborted' });
    expect(abortSignal.aborted).toBe(true);
    slow.release('late');
    await thread.run('and now?');
    expect(resultsIn(model.requests[1]).map(({ value }) => value)).toEqual([
      'done',
      expect.stringContaining('outcome is unknown'),
      expect.stringContaining('did not run'),
    ]);
    expect(tools.queued.ran).toEqual([]);
    expectValid(model);
  });

  it.each(['model', 'beforeStep', 'beforeFinish'])('waits for no %s', async (stuck) => {
    const abort = new AbortController();
    const hang = () => {
      abort.abort();
      return never();
    };
    const { agent } = scripted([stuck === 'model' ? hang : 'ok'], { plugins: [{ name: 'p', [stuck]: hang }] });
    expect((await agent.run('go', { signal: abort.signal })).status).toBe('aborted');
  });

  it('keeps the input of a run that was aborted before it began', async () => {
    const { agent, model } = scripted(['ok']);
    const thread = agent.thread();
    expect((await thread.run('first', { signal: AbortSignal.abort() })).status).toBe('aborted');
    await thread.run('second');
    expect(promptText(model.requests[0])).toMatch(/first.*second/);
  });
});

describe('Run', () => {
  it('goes on when a listener or an observer fails, or a reader leaves', async () => {
    const fail = () => {
      throw new Error('listener');
    };
    const heard = [];
    const dropped = () => heard.push('dropped');
    const run = scripted(['ok'], { plugins: [{ name: 'p', observe: async () => fail() }] }).agent.run('go');
    run
      .on('text-delta', fail)
      .on('text-delta', ({ text }) => heard.push(text))
      .on('run-end', dropped)
      .off('run-end', dropped);
    for await (const _ of run) break;
    expect([(await run).status, heard]).toEqual(['completed', ['ok']]);
  });

  it('throws its failure to a reader', async () => {
    await expect(collect(scripted([new Error('no')]).agent.run('go'))).rejects.toMatchObject({ code: 'model-refused' });
  });

  it('pauses at the next step boundary', async () => {
    const { agent } = scripted([call('look'), 'ok'], { tools: { look: spy() } });
    const thread = agent.thread();
    const run = thread.run('go');
    const events = await collect(run.on('tool-call', () => run.pause()));
    expect(await run).toMatchObject({ status: 'waiting', pending: [] });
    expect(ofType(events, 'tool-result')).toHaveLength(1);
    expect((await thread.inspect()).runnable).toBe(true);
    expect((await thread.resume()).text).toBe('ok');
  });

  it('leaves no timer and no unhandled rejection, however it ends', () => {
    const program = `
      import { createAgent } from '@bridle/core';
      import { scriptedModel } from '@bridle/core/testing';
      const tools = { hang: { inputSchema: {}, execute: () => new Promise(() => {}) }, ask: { inputSchema: {} } };
      const run = (step, options) => createAgent({ model: scriptedModel([step]), tools, limits: { durationMs: 1e6 } }).run('go', options);
      run(new Error('nobody awaits this'));
      const abort = new AbortController();
      const ends = await Promise.all([
        run('ok'),
        run({ calls: [{ toolName: 'ask' }] }),
        run({ calls: [{ toolName: 'hang' }] }, { signal: abort.signal }).on('tool-call', () => setTimeout(() => abort.abort())),
      ]);
      await new Promise((resolve) => setImmediate(resolve));
      console.log(ends.map((end) => end.status).join(), process.getActiveResourcesInfo().includes('Timeout'));`;
    const { stdout, stderr, status } = spawnSync(
      process.execPath,
      ['--conditions=bridle-source', '--input-type=module', '-e', program],
      { encoding: 'utf8', cwd: import.meta.dirname },
    );
    expect([stdout.trim(), status], stderr).toEqual(['completed,waiting,aborted false', 0]);
  });
});

describe('bad options and input', () => {
  const model = scriptedModel([]);
  it.each([
    [{}, '"model"'],
    [{ model: {} }, '"model"'],
    [{ model, system: 'x' }, '"system"'],
    [{ model, autonomy: 'yolo' }, '"autonomy"'],
    [{ model, limits: { steps: 0 } }, '"limits.steps"'],
    [{ model, limits: { step: 5 } }, '"limits.step"'],
    [{ model, contextWindow: Number.NaN }, '"contextWindow"'],
    [{ model, tools: [spy()] }, '"tools"'],
    [{ model, plugins: [Promise.resolve({ name: 'p' })] }, '"plugins"'],
    [{ model, plugins: [{ name: 'p' }, { name: 'p' }] }, '"p"'],
    [{ model, store: {} }, '"store"'],
  ])('names the wrong option (%#)', (options, named) => {
    expect(() => createAgent(options)).toThrow(
      expect.objectContaining({ code: 'invalid-option', message: expect.stringContaining(named) }),
    );
  });

  it.each([[' \n'], [[]], [undefined], [[{ type: 'sound' }]]])(
    'refuses the input %j and stores nothing',
    async (input) => {
      const agent = createAgent({ model });
      await expect(agent.run(input)).rejects.toMatchObject({ code: 'invalid-input' });
      expect((await agent.threads()).threads).toEqual([]);
    },
  );
});

it('has a scripted model that fails on an unexpected or unused step', async () => {
  await expect(scripted([]).agent.run('go')).rejects.toThrow('unexpected step');
  expect(() => scriptedModel(['unused']).assertDone()).toThrow('unused step');
});

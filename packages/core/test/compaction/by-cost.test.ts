import { clearToolResults, createAgent, summarize, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { generatedRun } from '../../../../test/bench/generated-run.js';
import { baseline, compare, replay } from '../../../../test/bench/replay.js';

afterEach(() => vi.useRealTimers());

const CLAUDE = { provider: 'anthropic.messages', modelId: 'claude-opus-4-5' };
const call = (toolName, input, more = {}) => ({ calls: [{ toolName, input }], ...more });
const times = (count, step) => Array.from({ length: count }, (_, n) => step(n));
/** Each returns about `size / 4` tokens. */
const commands = (count, size = 4000) => times(count, (n) => call('run', { says: `out-${n};`, size }));
const pause = (minutes) => call('run', { minutes });

/** Runs the steps as one task. `at` has the number of steps before each compaction, and `prompt` is the last one. */
async function play(steps, { name = CLAUDE, effects = {}, input = 'Go', ...options } = {}) {
  vi.useFakeTimers({ toFake: ['Date'] });
  const script = [...steps, 'Done.'];
  let taken = 0;
  const model = scriptedModel(
    times(
      script.length + 5,
      () =>
        ({ tools }) =>
          tools ? script[taken++] : 'Some work.',
    ),
    name,
  );
  function execute({ says = 'ok', size = 0, minutes = 0 }) {
    vi.setSystemTime(Date.now() + minutes * 60_000);
    return says.padEnd(size, ' word');
  }
  const tools = Object.fromEntries(
    ['run', 'view', 'change'].map((key) => [
      key,
      tool({ inputSchema: { type: 'object' }, effects: effects[key], execute }),
    ]),
  );
  const [at, strategies] = [[], []];
  const { status } = await createAgent({ model, tools, contextWindow: 1_000_000, autonomy: 'act', ...options })
    .run(input)
    .on('compaction', ({ strategy }) => at.push(taken) && strategies.push(strategy));
  expect(status).toBe('completed');
  const { prompt } = model.requests.at(-1);
  const of = (role) => JSON.stringify(prompt.filter((message) => message.role === role));
  return { at, strategies, results: of('tool'), calls: of('assistant') };
}

describe('stale results', () => {
  /** So much of it cannot be cleared that rewriting a live cache does not pay. */
  const talkative = commands(40).map((step) => ({ ...step, text: 'Thinking aloud. '.repeat(250) }));
  const hour = { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral', ttl: '1h' } } } };

  it('are cleared when the cache has expired, and the newest stay', async () => {
    const { at, results } = await play([...talkative, pause(4), pause(6)]);
    expect(at).toEqual([42]);
    expect(results).not.toContain('out-20;');
    expect(results).toContain('out-32;');
  });

  it.each([
    ['in the settings', { settings: hour }],
    ['of the model', { name: { provider: 'openai.responses', modelId: 'gpt-5.6' } }],
  ])('wait for the lifetime %s', async (_, options) => {
    expect((await play([...talkative, pause(20), pause(70)], options)).at).toEqual([42]);
  });

  it('are cleared from a live cache in batches, and less often where writing costs more', async () => {
    const { at } = await play(commands(100));
    expect(at.length).toBeLessThan(6);
    expect((await play(commands(100), { settings: hour })).at.length).toBeLessThan(at.length);
  });

  it('cost a run with no pauses little more than keeping them, wherever it ends', async () => {
    const sizes = { pauseSeconds: [5, 0], output: [8000, 0.5] };
    const lines = generatedRun({ steps: 200, sizes });
    const contextWindow = 1_000_000;
    const { share, worst } = await compare(lines, await replay(lines, baseline(contextWindow)), { contextWindow });
    expect(worst).toBeLessThan(1.06);
    expect(share).toBeLessThan(0.9);
  });

  it('are cleared more often with no cache, but not after one miss of a cache that was reported', async () => {
    const name = { provider: 'unknown', modelId: 'unknown' };
    const [first, ...rest] = commands(100);
    const uncached = await play([first, ...rest], { name });
    const cached = await play([{ ...first, usage: { cacheWriteTokens: 1 } }, ...rest], { name });
    expect(cached.at).toEqual((await play([first, ...rest])).at);
    expect(uncached.at.length).toBeGreaterThan(cached.at.length);
  });

  it.each([
    ['few steps', commands(20, 20_000), {}],
    ['few tokens', commands(80, 800), {}],
    ["the host's own list", commands(80), { compaction: [clearToolResults(), summarize()] }],
  ])('stay in a thread with %s', async (_, steps, options) => {
    expect((await play([...steps, pause(60)], options)).at).toEqual([]);
  });
});

it("keeps a person's answer, and clears a long one late", async () => {
  const steps = [call('ask', { n: 1 }), call('ask', { n: 2 }), ...commands(200, 1000), 'Done.'];
  const model = scriptedModel(steps);
  const inputSchema = { type: 'object' };
  const run = tool({ inputSchema, execute: ({ says, size }) => says.padEnd(size, ' word') });
  const options = { model, contextWindow: 1_000_000, autonomy: 'act', limits: { steps: Infinity } };
  const thread = createAgent({ ...options, tools: { ask: tool({ inputSchema }), run } }).thread();
  let { pending } = await thread.run('Go');
  for (const output of ['Use tabs. '.repeat(100), 'A page. '.repeat(1000)]) {
    await thread.answer(pending[0].id, { output });
    ({ pending } = await thread.resume());
  }
  const shown = (step) =>
    ['Use tabs.', 'A page.', 'out-0;'].map((text) =>
      JSON.stringify(model.requests.at(step).prompt.filter(({ role }) => role === 'tool')).includes(text),
    );
  expect(shown(120)).toEqual([true, true, false]);
  expect(shown(-1)).toEqual([true, false, false]);
});

describe('a file that is being changed', () => {
  const declared =
    (kind) =>
    ({ doc }) => [{ kind, resource: `/project/${doc}` }];
  const known = [
    ['its effects', (doc) => ({ doc }), { view: declared('read'), change: declared('write') }],
    ['the name of an argument', (file_path) => ({ file_path }), {}],
    ['an argument that looks like a path', (name) => ({ target: `src/${name}.py` }), { view: 'read', change: 'write' }],
  ];
  const work = (file) => [
    call('view', { ...file('hot'), says: 'hot text', size: 4000 }),
    call('view', { ...file('cold'), says: 'cold text', size: 4000 }),
    ...commands(60).flatMap((step, n) => (n % 10 === 9 ? [step, call('change', { ...file('hot'), n })] : [step])),
  ];

  it.each(known)('keeps its old read, when known by %s', async (_, file, effects) => {
    const { results } = await play([...work(file), pause(6)], { effects });
    expect([results.includes('hot text'), results.includes('cold text')]).toEqual([true, false]);
  });

  it('keeps its old read when the window is full', async () => {
    const { strategies, results } = await play(work(known[1][1]), { contextWindow: 32_000 });
    expect(new Set(strategies)).toEqual(new Set(['clear-tool-results']));
    expect([results.includes('hot text'), results.includes('cold text')]).toEqual([true, false]);
  });

  it('loses a read that a later one repeats', async () => {
    const [read, ...rest] = work(known[1][1]);
    const { results } = await play([read, read, ...rest, pause(6)]);
    expect(results.split('hot text')).toHaveLength(2);
  });

  it('keeps the text of its edits far longer than results', async () => {
    const edit = call('change', { path: 'a.ts', text: 'new lines '.repeat(400) });
    expect((await play([edit, ...commands(100), pause(6)])).calls).toContain('new lines');
    expect((await play([edit, ...commands(170, 1000), pause(6)])).calls).toMatch(/"path":"a.ts","text":"\[Cleared/);
  });
});

describe('steps that no clearing can shrink', () => {
  const talk = times(70, (n) => call('run', { n }, { text: 'Thinking aloud. '.repeat(250) }));
  const options = { contextWindow: 200_000 };

  it('are summarised early once the cache has expired, and not before', async () => {
    expect(await play([...talk, pause(6)], options)).toMatchObject({ at: [71], strategies: ['summarize'] });
  });

  it('stay while a summary would cut what the user pasted', async () => {
    expect((await play([...talk, pause(6)], { ...options, input: 'Pasted. '.repeat(20_000) })).at).toEqual([]);
  });
});

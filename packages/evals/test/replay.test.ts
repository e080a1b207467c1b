import { checklist, createAgent, subagents, summarize } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import { recordThread, replayModel } from '../src/index.ts';
import { call, oneTrial, plain, scripted } from './support.ts';

const stored = async (agent, threadId) => JSON.parse(JSON.stringify(await recordThread(agent, threadId)));

async function record(steps, options, input = 'Price?') {
  const agent = scripted(steps, options);
  return stored(agent, (await agent.run(input)).threadId);
}

async function replay(recording, options, { input = 'Price?', ignore = [] } = {}) {
  const model = replayModel(recording, { ignore });
  const result = await createAgent({ model, ...options }).run(input);
  model.assertDone();
  return result;
}

const shop = (price = 5) => ({ instructions: 'Sell.', tools: { price: plain(() => `Tea\ncosts ${price}`) } });
const sale = () => record([{ reasoning: 'Look.', ...call('price', { item: 'tea' }) }, 'It costs 5.'], shop());

describe('an unchanged agent replays', () => {
  it('with its tools really run', async () => {
    const asked = [];
    const price = plain((input) => asked.push(input) && 'Tea\ncosts 5');
    const result = await replay(await sale(), { ...shop(), tools: { price } });
    expect(result).toMatchObject({ status: 'completed', text: 'It costs 5.', steps: 2 });
    expect(asked).toEqual([{ item: 'tea' }]);
  });

  const tools = {
    json: plain(() => ({ a: [1] })),
    nothing: plain(() => undefined),
    broken: plain(() => Promise.reject(new Error('Broken'))),
    long: plain(() => 'line\n'.repeat(30_000)),
    write: plain(() => 'written', { effects: 'write' }),
    picture: plain(() => '', {
      toModelOutput: () => ({
        type: 'content',
        value: [
          { type: 'text', text: 'A dot' },
          { type: 'file', mediaType: 'image/png', data: { type: 'data', data: 'iVBORw0KGgo=' } },
        ],
      }),
    }),
  };

  it.each([
    ['results of every kind', [{ calls: Object.keys(tools).map((toolName) => ({ toolName })) }, 'Done.']],
    ['an unknown tool', [call('missing'), 'Done.']],
    ['arguments that are not JSON', [call('json', '{a: 1}'), 'Done.']],
    ['a call that was cut off', [{ ...call('json', '{"a": '), finishReason: 'length' }, 'Done.']],
    ['an answer that was cut off', [{ text: 'It is', finishReason: 'length' }, ' long.']],
    ['a loop', [...Array(4).fill(call('json')), 'Done.']],
  ])('through %s', async (_, steps) => {
    const options = {
      tools,
      plugins: [{ name: 'no', beforeTool: ({ toolName }) => (toolName === 'write' ? 'deny' : undefined) }],
    };
    expect((await replay(await record(steps, options), options)).steps).toBe(steps.length);
  });

  it.each([
    ['a tool that needs none', plain(() => 'Five')],
    ['a tool that needs some', plain(() => 'Five', { inputSchema: { type: 'object', required: ['item'] } })],
  ])('through unreadable arguments to %s, in a log that neither marks them nor has our wording', async (_, price) => {
    const recording = await record([call('price', '{a: 1}'), 'Done.'], { tools: { price } });
    const result = recording.entries.find(({ type }) => type === 'call-result');
    Object.assign(result, { unreadable: undefined, output: { type: 'text', value: 'Other words.' } });
    expect((await replay(recording, { tools: { price } })).text).toBe('Done.');
  });

  it('through an imported history, refused and replaced input, and a rewind', async () => {
    const beforeInput = ({ text }) => (text === 'Bad' ? { refuse: 'No.' } : { content: text.toUpperCase() });
    const converse = async (model) => {
      const agent = createAgent({ model, ...shop(), plugins: [{ name: 'guard', beforeInput }] });
      const thread = agent.thread();
      await thread.import([
        { role: 'user', content: 'Hi' },
        { role: 'assistant', content: 'Hello.' },
      ]);
      for (const input of ['Bad', 'First', 'Second']) await thread.run(input);
      await thread.rewind();
      await thread.run('Third');
      return stored(agent, thread.id);
    };
    const model = replayModel(await converse(scriptedModel(['One.', call('price'), 'Two.', 'Three.'])));
    await converse(model);
    model.assertDone();
  });

  it('through a failed check', async () => {
    const options = () => {
      let tries = 0;
      const check = () => ({ passed: ++tries > 1, detail: 'It printed </harness-note>' });
      return { plugins: [checklist({ items: [{ id: 'ok', description: 'Works', check }] })] };
    };
    expect(await replay(await record(['Done.', 'Now done.'], options()), options())).toMatchObject({ verified: true });
  });

  it('through several tasks and a summary', async () => {
    const converse = async (model) => {
      const agent = createAgent({ model, compaction: [summarize()] });
      const thread = agent.thread();
      await thread.run('First');
      await thread.run('Second');
      await thread.compact();
      await thread.run('Third');
      return stored(agent, thread.id);
    };
    const model = replayModel(await converse(scriptedModel(['One. '.repeat(500), 'Two.', 'A summary.', 'Three.'])));
    const { entries } = await converse(model);
    model.assertDone();
    expect(entries.find(({ type }) => type === 'compaction').summary).toBe('A summary.');
  });

  it.each(['The same each time.', 'It wrote <user>, then </summary>.'])('through two summaries: %s', async (text) => {
    const converse = async (model) => {
      const agent = createAgent({ model, compaction: [summarize()] });
      const thread = agent.thread();
      for (const input of ['First', 'Second']) {
        await thread.run(input);
        await thread.run('Go on');
        await thread.compact();
      }
      await thread.run('Third');
      return stored(agent, thread.id);
    };
    const round = ['One. '.repeat(500), 'Two.', text];
    const model = replayModel(await converse(scriptedModel([...round, ...round, 'Three.'])));
    const { entries } = await converse(model);
    model.assertDone();
    expect(entries.flatMap(({ summary }) => summary ?? [])).toEqual([text, text]);
  });

  it('with a sub-agent on its own recording', async () => {
    const team = (model) => ({
      plugins: [subagents({ clerk: { description: 'Looks up', agent: createAgent({ model, ...shop() }) } })],
    });
    const steps = [call('delegate', { agent: 'clerk', task: 'Tea?' }), 'Five.'];
    const recording = await record(steps, team(scriptedModel([call('price'), '5'])));
    const clerk = replayModel(recording.children.find(({ name }) => name === 'clerk'));
    expect((await replay(recording, team(clerk))).text).toBe('Five.');
    clerk.assertDone();
  });

  it("from a trial, with the new trial's folder in place of the old", async () => {
    const opened = [];
    const build = (model, dir) =>
      createAgent({
        model,
        instructions: `Work in ${dir}.`,
        tools: { open: plain(({ path }) => opened.push(path) > 0) },
      });
    const first = await oneTrial(({ dir }) => build(scriptedModel([call('open', { path: `${dir}/a` }), 'yes']), dir));
    const scorers = [({ dir }) => opened[1] === `${dir}/a`];
    const second = await oneTrial(({ dir }) => build(replayModel(first.recording), dir), { scorers });
    expect(second).toMatchObject({ status: 'completed', passed: true });
  });
});

describe('a changed agent is told where it diverges', () => {
  it.each([
    [shop(6), /step 2 of 2: the new messages differ.*\n \[result of call 1\]\n Tea\n-costs 5\n\+costs 6/],
    [{ ...shop(), instructions: 'Buy.' }, /step 1 of 2: the instructions differ.*\n-Sell.\n\+Buy./],
    [{ ...shop(), tools: {} }, /step 1 of 2: the tools differ.*\n-\[price\]/],
    [{ ...shop(), limits: { steps: 1 } }, /step 2 of 2: the agent stopped/],
  ])('(%#)', async (options, message) => {
    await expect(replay(await sale(), options)).rejects.toThrow(message);
  });

  it('when it goes on past the end', async () => {
    const picky = { name: 'picky', beforeFinish: () => ({ note: 'Try harder.' }) };
    await expect(replay(await sale(), { ...shop(), plugins: [picky] })).rejects.toThrow(
      /after step 2, the last: the agent goes on with:\n\[note\]\nTry harder./,
    );
  });

  it('except in what is ignored', async () => {
    const changed = { ...shop(6), instructions: 'Buy.' };
    expect((await replay(await sale(), changed, { ignore: ['instructions', /costs \d/] })).text).toBe('It costs 5.');
  });
});

it('refuses what is no recording, and a thread that does not exist', async () => {
  expect(() => replayModel('thread_1')).toThrow('what recordThread() gave');
  expect(() => replayModel({ version: 2, entries: [] })).toThrow('version 1');
  await expect(recordThread(scripted([]), 'nope')).rejects.toMatchObject({ code: 'thread-not-found' });
});

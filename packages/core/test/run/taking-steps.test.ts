import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { call, calls, collect, httpError, ofType, play, promptText, resultsIn, scripted, spy } from '../support.ts';

const systemOf = ({ prompt }) => prompt.find(({ role }) => role === 'system')?.content;
const finish = { type: 'finish', finishReason: { unified: 'stop', raw: 'stop' } };

describe('the system prompt', () => {
  it.each([
    ['is absent by default', {}, undefined],
    ['explains plan', { autonomy: 'plan' }, expect.stringContaining('answer with a plan')],
    ['has the schema', { output: z.object({ total: z.number() }) }, expect.stringMatching(/final.answer.*total/is)],
  ])('%s', async (_, options, system) => {
    const { agent, model } = scripted(['{"total":3}'], options);
    await agent.run('go');
    expect(systemOf(model.requests[0])).toEqual(system);
  });
});

it('numbers steps through the whole thread, and gives the model and the room that it has', async () => {
  const thread = scripted(['one', 'two'], { contextWindow: 9000 }).agent.thread();
  await thread.run('go');
  const starts = ofType(await collect(thread.run('more')), 'step-start');
  expect(starts).toMatchObject([{ step: 2, model: { modelId: 'scripted' }, contextWindow: 9000 }]);
  expect(starts[0].contextTokens).toBeGreaterThan(0);
});

it("asks for plugins' tools again only when one of their versions has changed", async () => {
  let [version, loads] = [0, 0];
  const tools = { look: spy(), bump: spy({ execute: () => version++ }) };
  const plugins = [
    { name: 'still', toolsVersion: () => 'same' },
    { name: 'moving', toolsVersion: () => version, tools: () => ({ [`load${++loads}`]: spy() }) },
  ];
  const { agent, model } = scripted([call('look'), call('bump'), call('look'), 'ok'], { tools, plugins });
  await agent.run('go');
  const loaded = model.requests.map(({ tools }) => tools.find(({ name }) => name.startsWith('load')).name);
  expect(loaded).toEqual(['load1', 'load1', 'load2', 'load2']);
});

it('loads a file that arrives in the middle of a task', async () => {
  const data = Buffer.from('%PDF late');
  const look = spy({ execute: () => thread.steer([{ type: 'file', mediaType: 'application/pdf', data }]) });
  const seen = spy({ execute: (_, { messages }) => ofType(messages.at(-1).content, 'file').length });
  const { agent, model } = scripted([call('look'), call('seen'), 'ok'], { tools: { look, seen } });
  const thread = agent.thread();
  await thread.run('go');
  expect(model.requests[1].prompt.at(-1).content).toMatchObject([{ type: 'file', mediaType: 'application/pdf' }]);
  expect(resultsIn(model.requests[2])[1].value).toBe(1);
});

describe('toolChoice', () => {
  const named = { type: 'tool', toolName: 'first' };
  const refused = (advice) => `This call did not run. ${advice}`;
  it.each([
    [named, ['done', refused('Call first first.'), 'done']],
    ['required', ['done', 'done', 'done']],
    ['auto', ['done', 'done', 'done']],
    ['none', Array(3).fill(refused('Answer without tools.'))],
  ])('%j holds even where the server ignores it', async (toolChoice, results) => {
    const steps = [{ text: 'Calling.', ...calls(['first'], ['other']) }, call('other'), 'ok'];
    const { agent, model } = scripted(steps, { toolChoice, tools: { first: spy(), other: spy() } });
    await agent.run('go');
    expect(resultsIn(model.requests[2]).map(({ value }) => value)).toEqual(results);
  });
});

describe('a reply with no call', () => {
  const asText = (name) => `<tool_call>{"name":"${name}","arguments":{}}</tool_call>`;
  const tools = { look: spy() };

  it.each([
    ['a call written as text', { tools }, [asText('look')], 'as text'],
    ['nothing, at the start of a task', {}, [''], 'no answer'],
    ['words, where a call is required', { tools, toolChoice: 'required' }, ['Hello.'], 'must call a tool'],
    ['reasoning alone, after a tool', { tools }, [call('look'), { reasoning: 'Hm.' }], 'no answer'],
  ])('is sent back if it is %s', async (_, options, steps, told) => {
    const { agent, model } = scripted([...steps, call('look'), 'ok'], options);
    await agent.run('go');
    expect(promptText(model.requests[steps.length])).toContain(told);
  });

  it.each([
    ['like a call, where tools are off', { tools, toolChoice: 'none' }, [asText('look')]],
    ['like a call, where there are no tools', {}, [asText('read_output')]],
    ['empty, after a tool', { tools }, [call('look'), '']],
    ['empty, after words that were cut off', {}, [{ text: 'Hello', finishReason: 'length' }, '']],
    ['reasoning alone, for the second time', { tools }, [call('look'), { reasoning: 'Hm.' }, { reasoning: 'Hm.' }]],
  ])('stands if it is %s', async (_, options, steps) => {
    expect(await scripted(steps, options).agent.run('go')).toMatchObject({ status: 'completed', steps: steps.length });
  });
});

describe('an abort', () => {
  it('keeps no text of an attempt that had already failed', async () => {
    const abort = new AbortController();
    const broken = [
      { type: 'text-delta', id: 'a', delta: 'half' },
      { type: 'error', error: httpError(503, 'busy') },
    ];
    const run = scripted([broken]).agent.run('go', { signal: abort.signal });
    expect(await run.on('retry', () => abort.abort())).toMatchObject({ status: 'aborted', text: '', steps: 0 });
  });

  it('does not store again a step that is already stored', async () => {
    const abort = new AbortController();
    const tools = { look: spy({ execute: () => abort.abort() }) };
    const { agent } = scripted([{ text: 'Looking.', ...call('look') }], { tools });
    expect(await agent.run('go', { signal: abort.signal })).toMatchObject({ status: 'aborted', steps: 1 });
  });
});

describe('a warning', () => {
  const counted = (inputTokens, reply) => ({ ...reply, usage: { inputTokens } });

  it.each([
    [16_000, 500, 1],
    [16_000, 3000, 0],
    [16_000, undefined, 0],
    [4000, 10, 0],
  ])('of a cut prompt, for %i characters counted as %s tokens, is given %i times', async (size, tokens, times) => {
    const steps = [counted(tokens, call('look')), counted(tokens && tokens + 1, { text: 'ok' })];
    const { warnings } = await play(scripted(steps, { tools: { look: spy() } }).agent.run('log '.repeat(size / 4)));
    expect(warnings).toEqual(Array(times).fill(expect.stringMatching(/counted 500 tokens.*set contextWindow/)));
  });

  const approval = [
    { type: 'text-delta', id: 'a', delta: 'Asking.' },
    { type: 'tool-call', toolCallId: 'c', toolName: 'remote', input: '{}', providerExecuted: true },
    { type: 'tool-approval-request', toolCallId: 'c', approvalId: 'a' },
    finish,
  ];
  it.each([
    ['an approval that is not stored', approval, false, 1],
    ['an approval that is stored', approval, true, 0],
    ['a plain answer', 'ok', false, 0],
  ])('to have OpenAI store responses is given or not for %s', async (_, reply, store, times) => {
    const model = scriptedModel([reply, 'ok'], { provider: 'openai.responses' });
    const agent = createAgent({ model, settings: { providerOptions: { openai: { store } } } });
    expect((await play(agent.run('go'))).warnings).toEqual(
      Array(times).fill(expect.stringContaining('openai.store to true')),
    );
  });
});

import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { Output } from 'ai';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { call, httpError, ofType, play, scripted, spy } from '../support.ts';

const output = z.object({ total: z.number() });
const finish = { type: 'finish', finishReason: { unified: 'stop', raw: 'stop' } };
const text = (id, delta, phase) => ({
  type: 'text-delta',
  id,
  delta,
  providerMetadata: phase && { openai: { phase } },
});

describe('structured output', () => {
  it.each([
    ['Output.object()', Output.object({ schema: output })],
    ['a zod 3 schema', z3.object({ total: z3.number() })],
  ])('is validated by %s', async (_, schema) => {
    const { agent, model } = scripted(['{"total":"x"}', '{"total":3}'], { output: schema });
    expect((await agent.run('add')).output).toEqual({ total: 3 });
    expect(model.requests[1].responseFormat).toMatchObject({ type: 'json', schema: { required: ['total'] } });
  });

  it.each([{ total: z.number() }, { type: z.string() }, { total: 'number' }, { _def: {}, parse() {} }])(
    'refuses what would check nothing (%#)',
    async (bad) => {
      expect(() => scripted([], { output: bad })).toThrow('z.object()');
      await expect(scripted([]).agent.run('add', { output: bad })).rejects.toThrow('z.object()');
    },
  );

  it('can be set for one task, and holds after a resume in another process', async () => {
    const { agent } = scripted([call('pay'), 'no JSON', '{"total":3}', 'Plain words.'], {
      tools: { pay: spy({ effects: 'write' }) },
    });
    await agent.thread('t').run('add', { output });
    const thread = agent.with({ store: { ...agent.options.store } }).thread('t');
    expect((await thread.resume({ onPending: () => ({ approved: true }) })).output).toEqual({ total: 3 });
    expect((await thread.run('more')).text).toBe('Plain words.');
  });

  it.each([
    ['openai.responses', 'gpt-5', true],
    ['anthropic.messages', 'claude-sonnet-4-5', true],
    ['local.chat', 'open', false],
  ])('beside tools, %s %s is sent a format: %s', async (provider, modelId, sent) => {
    const model = scriptedModel(['{"total":3}'], { provider, modelId });
    await createAgent({ model, output, tools: { look: spy() } }).run('add');
    expect(model.requests[0].responseFormat !== undefined).toBe(sent);
  });

  it('does without a format that the provider refuses', async () => {
    const { agent, model } = scripted([httpError(400, 'response_format is not supported'), '{"total":3}'], { output });
    expect((await play(agent.run('add'))).result.output).toEqual({ total: 3 });
    expect(model.requests[1].responseFormat).toBeUndefined();
  });

  it('streams as it grows, apart from commentary', async () => {
    const pieces = ['{"city":"Os', 'lo","total"', ':3}'].map((piece) => text('b', piece, 'final_answer'));
    const { result, events } = await play(
      scripted([[text('a', 'Adding.', 'commentary'), ...pieces, finish]], { output }).agent.run('add'),
    );
    expect(ofType(events, 'output-delta').map((event) => event.output)).toEqual([
      { city: 'Os' },
      { city: 'Oslo' },
      { city: 'Oslo', total: 3 },
    ]);
    expect([result.output, ofType(events, 'text-delta')[0].commentary]).toEqual([{ total: 3 }, true]);
  });
});

it.each([
  ['required', [{ type: 'required' }, undefined]],
  [{ type: 'tool', toolName: 'look' }, [{ type: 'tool', toolName: 'look' }, undefined]],
  ['none', [{ type: 'none' }, { type: 'none' }]],
])('sends the toolChoice %j as %j', async (toolChoice, sent) => {
  const { agent, model } = scripted([call('look'), 'ok'], { toolChoice, tools: { look: spy() } });
  await agent.run('go');
  expect(model.requests.map((request) => request.toolChoice)).toEqual(sent);
});

it('tells a tool when its arguments begin and as they arrive', async () => {
  const told = [];
  const look = spy({
    onInputStart: ({ toolCallId, messages }) => told.push([toolCallId, messages.length]),
    onInputDelta: ({ toolCallId, inputTextDelta }) => told.push([toolCallId, inputTextDelta]),
  });
  const { events } = await play(scripted([call('look', { a: 1 }), 'ok'], { tools: { look } }).agent.run('go'));
  const [{ callId }] = ofType(events, 'tool-call');
  expect(told).toEqual([
    [callId, 1],
    [callId, '{"a":1}'],
  ]);
});

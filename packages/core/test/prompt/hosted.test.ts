// Tools that the provider runs, as its package reports them.
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { collect, ofType, play, promptText, spy } from '../support.ts';

const CLAUDE = { provider: 'anthropic.messages', modelId: 'claude-sonnet-4-5' };
const GPT = { provider: 'openai.responses', modelId: 'gpt-5' };
const hosted = (id) => ({ type: 'provider', id, args: {}, isProviderExecuted: true, inputSchema: z.object({}) });
const begun = (toolName, input = '{}') => ({
  type: 'tool-call',
  toolCallId: 'h',
  toolName,
  input,
  providerExecuted: true,
});
const ended = (toolName, result) => ({ type: 'tool-result', toolCallId: 'h', toolName, result });
const said = (delta) => ({ type: 'text-delta', id: 't', delta });
const finish = (unified, more) => ({ type: 'finish', finishReason: { unified, raw: unified }, ...more });

function setUp(name, steps, options) {
  const model = scriptedModel(steps, name);
  return { requests: model.requests, thread: createAgent({ model, ...options }).thread() };
}

it('gives sources and citations to events, the result and the log', async () => {
  const source = { type: 'source', sourceType: 'url', id: 's', url: 'https://example.test/a', title: 'A' };
  const citations = [{ source, citedText: 'It rains.' }];
  const { thread } = setUp(CLAUDE, [
    [source, said('It rains.'), { type: 'text-end', id: 't', citations }, finish('stop')],
  ]);
  const { result, events } = await play(thread.run('go'));
  expect([result.sources, ofType(events, 'source')[0].source, (await thread.resume()).sources]).toEqual([
    [source],
    source,
    [source],
  ]);
  expect(ofType(await collect(thread.entries()), 'step')).toMatchObject([
    { sources: [source], content: [{ citations }] },
  ]);
});

it("names the container, and puts no cache marker on the result of a program's call", async () => {
  const anthropic = { caller: { type: 'code_execution_20250825', toolId: 'h' } };
  const container = { id: 'box', expiresAt: '2025-01-01T00:00:00Z' };
  const fromCode = {
    type: 'tool-call',
    toolCallId: 'c',
    toolName: 'roll',
    input: '{}',
    providerMetadata: { anthropic },
  };
  const first = [begun('code'), fromCode, finish('tool-calls', { providerMetadata: { anthropic: { container } } })];
  const { thread, requests } = setUp(CLAUDE, [first, 'ok'], {
    tools: { roll: spy(), code: hosted('anthropic.code_execution') },
  });
  const { events } = await play(thread.run('go'));
  expect([
    requests[1].providerOptions.anthropic.container,
    requests[1].prompt.at(-1).content[0].providerOptions,
  ]).toEqual([{ id: 'box' }, { anthropic }]);
  expect(ofType(events, 'step-end')[0].providerMetadata).toEqual({ anthropic: { container } });
});

it('sizes the prompt by what is sent, not by the sum of the passes that were billed', async () => {
  const usage = { inputTokens: { total: 320_000 }, outputTokens: { total: 10 } };
  const { thread } = setUp(CLAUDE, [[begun('code'), ended('code', 1), said('Done.'), finish('stop', { usage })], 'ok']);
  await thread.run('go');
  expect(ofType(await collect(thread.run('more')), 'step-start')[0].contextTokens).toBeLessThan(200);
});

it.each([
  [undefined, /code was given .*print.* and returned: .*51/],
  [{ providerOptions: { openai: { store: true } } }, /"providerExecuted":true/],
])("keeps OpenAI's hosted work in later requests, with the settings %j", async (settings, kept) => {
  const steps = [
    [begun('code', '{"code":"print(17*3)"}'), ended('code', { logs: '51' }), said('Done.'), finish('stop')],
    'ok',
  ];
  const { thread, requests } = setUp(GPT, steps, { settings, tools: { code: hosted('openai.code_interpreter') } });
  await thread.run('go');
  await thread.run('more');
  expect(promptText(requests[1])).toMatch(kept);
});

it('runs a tool that takes free text', async () => {
  const sql = spy({ type: 'provider', id: 'openai.custom', inputSchema: z.string() });
  const { thread, requests } = setUp(GPT, [{ calls: [{ toolName: 'sql', input: '"select 1"' }] }, 'ok'], {
    tools: { sql },
  });
  await thread.run('go');
  expect([sql.ran, requests[1].prompt[1].content[0].input]).toEqual([['select 1'], 'select 1']);
});

it.each([true, false])(
  'makes a hosted approval a pending in any autonomy, and passes on the answer %s',
  async (approved) => {
    const asking = [
      begun('mcp.shorten', '{"url":"a"}'),
      { type: 'tool-approval-request', approvalId: 'req', toolCallId: 'h' },
      finish('stop'),
    ];
    const { thread, requests } = setUp(GPT, [asking, 'ok'], { autonomy: 'act', tools: { mcp: hosted('openai.mcp') } });
    const { result, warnings } = await play(thread.run('go'));
    expect([result.pending, warnings]).toMatchObject([
      [{ kind: 'approval', toolName: 'mcp.shorten', input: { url: 'a' } }],
      [expect.stringContaining('openai.store')],
    ]);
    await expect(thread.answer(result.pending[0].id, { approved: true, input: { url: 'b' } })).rejects.toThrow(
      'does not fit',
    );
    await thread.answer(result.pending[0].id, { approved });
    await thread.resume();
    expect(requests[1].prompt.at(-1).content).toEqual([
      { type: 'tool-approval-response', approvalId: 'req', approved },
    ]);
  },
);

it.each([
  ['anthropic.claude-sonnet-4-5-20250929-v1:0', undefined, { type: 'default' }],
  ['anthropic.claude-3-haiku-20240307-v1:0', undefined, undefined],
  ['anthropic.claude-sonnet-4-5-20250929-v1:0', false, undefined],
  ['arn:aws:bedrock:us-east-1:1:application-inference-profile/a', { ttl: '1h' }, { type: 'default', ttl: '1h' }],
])('gives %s on Bedrock, with the setting %j, the cache point %j', async (modelId, cachePoint, sent) => {
  const { thread, requests } = setUp({ provider: 'amazon-bedrock', modelId }, ['ok'], {
    settings: { providerOptions: { bedrock: { cachePoint } } },
  });
  await thread.run('go');
  expect(requests[0].prompt[0].providerOptions?.bedrock.cachePoint).toEqual(sent);
});

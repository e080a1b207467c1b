import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createBedrockAnthropic } from '@ai-sdk/amazon-bedrock/anthropic';
import { anthropic } from '@ai-sdk/anthropic';
import { google } from '@ai-sdk/google';
import { mistral } from '@ai-sdk/mistral';
import { createOpenAI, openai } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { modelInfo } from '@bridle/models';
import { gateway } from 'ai';
import { describe, expect, it } from 'vitest';

const baseURL = 'http://127.0.0.1:1/v1';
const bedrock = createAmazonBedrock({ region: 'us-east-1' });
const compatible = (name) => createOpenAICompatible({ name, baseURL });
const named = (provider, modelId) => ({ provider, modelId });
const usage = (counts) => ({
  inputTokens: 0,
  outputTokens: 0,
  totalTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
  ...counts,
});
const rows = (table) => table.map(([model, ...rest]) => [model.provider, model.modelId, ...rest]);
const SONNET = 'anthropic.claude-sonnet-4-5-20250929-v1:0';

it.each(
  rows([
    [anthropic('claude-sonnet-4-5'), 200_000, 3],
    [anthropic('claude-haiku-4-5-20251001'), 200_000, 1],
    [anthropic('claude-sonnet-5-5'), 1_000_000, 2],
    [openai('gpt-4o'), 128_000, 2.5],
    [openai.chat('gpt-4o-mini-2024-07-18'), 128_000, 0.15],
    [google('gemini-2.5-pro'), 1_048_576, 1.25],
    [google('models/gemini-2.5-flash'), 1_048_576, 0.3],
    [mistral('codestral-2508'), 256_000, 0.3],
    [bedrock(`global.${SONNET}`), 200_000, 3],
    [bedrock(`us.${SONNET}`), 200_000, 3.3],
    [bedrock(`arn:aws:bedrock:us-east-1:111122223333:inference-profile/us.${SONNET}`), 200_000, 3.3],
    [bedrock('us.amazon.nova-pro-v1:0'), 300_000, 0.8],
    [createBedrockAnthropic({ region: 'us-east-1' })(`eu.${SONNET}`), 200_000, 3.3],
    [named('googleVertex.anthropic.messages', 'claude-sonnet-4-5@20250929'), 200_000, 3],
    [named('google.vertex.chat', 'gemini-2.5-flash'), 1_048_576, 0.3],
    [named('azure.responses', 'gpt-4o'), 128_000, 2.5],
    [named('xai.responses', 'grok-4-0709'), 256_000, 3],
    [gateway('anthropic/claude-sonnet-4.5'), 200_000, 3],
    [gateway('anthropic/claude-fable-5.1'), 1_000_000, 10],
    [gateway('openai/gpt-4o'), 128_000, 2.5],
    [named('openrouter', 'anthropic/claude-haiku-4.5:nitro'), 200_000, 1],
    [compatible('openai-compatible')('anthropic/claude-sonnet-4.5'), 200_000, 3],
    [compatible('litellm')('GPT-4o'), 128_000, 2.5],
  ]),
)('%s %s has a window of %d, and input at $%d a million', (provider, modelId, window, dollars) => {
  const { contextWindow, cost } = modelInfo({ provider, modelId });
  expect(contextWindow).toBe(window);
  expect(cost(usage({ inputTokens: 1000 })) * 1000).toBeCloseTo(dollars);
});

it.each(
  rows([
    [anthropic('claude-of-tomorrow')],
    [named('scripted', 'scripted')],
    [named('', '')],
    [named('azure.chat', 'my-deployment')],
    [bedrock('arn:aws:bedrock:us-east-1:111122223333:application-inference-profile/a1b2c3')],
    [compatible('openai-compatible')('gpt-oss-120b')],
    [compatible('openai-compatible')('deepseek-r1')],
    [compatible('llama.cpp')('gpt-4o')],
    [compatible('ollama')('claude-sonnet-4-5-distilled')],
    [createOpenAI({ baseURL }).chat('qwen3')],
  ]),
)('%s %s is unknown', (provider, modelId) => {
  expect(modelInfo({ provider, modelId })).toBeUndefined();
});

it.each(
  rows([[gateway('openai/gpt-4o-fast')], [gateway('anthropic/claude-opus-4.8-fast')], [gateway('alibaba/qwen3-max')]]),
)('%s %s has a window and no price', (provider, modelId) => {
  expect(modelInfo({ provider, modelId })).toEqual({ contextWindow: expect.any(Number) });
});

it("gives an agent its model's window, and a cost that is added up call by call", async () => {
  const step = { text: 'Done.', usage: { inputTokens: 150_000 } };
  const model = scriptedModel(
    [{ ...step, calls: [{ toolName: 'none' }] }, step],
    named('anthropic.messages', 'claude-sonnet-4-5'),
  );
  const windows = [];
  const result = await createAgent({ model, modelInfo, compaction: [] })
    .run('Go')
    .on('step-start', ({ contextWindow }) => windows.push(contextWindow));
  expect(windows).toEqual([200_000, 200_000]);
  expect(result.usage.cost).toBeCloseTo(0.3 * 3, 9);
});

describe('cost', () => {
  const { cost } = modelInfo(anthropic('claude-sonnet-4-5'));

  it('prices cache reads and writes as parts of the input', () => {
    const counts = { inputTokens: 100_000, cacheReadTokens: 70_000, cacheWriteTokens: 20_000, outputTokens: 1000 };
    expect(cost(usage(counts))).toBeCloseTo(0.01 * 3 + 0.07 * 0.3 + 0.02 * 3.75 + 0.001 * 15, 9);
  });

  it('prices the whole call at the long-context rate once its input passes the threshold', () => {
    expect(cost(usage({ inputTokens: 200_000, outputTokens: 1000 }))).toBeCloseTo(0.2 * 3 + 0.001 * 15, 9);
    const long = usage({ inputTokens: 300_000, cacheReadTokens: 200_000, outputTokens: 1000 });
    expect(cost(long)).toBeCloseTo(0.1 * 6 + 0.2 * 0.6 + 0.001 * 22.5, 9);
  });

  it('counts reasoning once, as part of the output', () => {
    expect(cost(usage({ outputTokens: 1000, reasoningTokens: 900 }))).toBeCloseTo(0.015, 9);
  });

  it('adds cached tokens that a server has counted beside its input', () => {
    expect(cost(usage({ inputTokens: 1000, cacheReadTokens: 10_000 }))).toBeCloseTo(0.001 * 3 + 0.01 * 0.3, 9);
  });

  it('is zero only for a model that is named free', () => {
    expect(modelInfo(named('openrouter', 'deepseek/deepseek-r1:free')).cost(usage({ inputTokens: 1000 }))).toBe(0);
    expect(modelInfo(named('cerebras.chat', 'qwen-3-coder-480b'))?.cost).toBeUndefined();
  });
});

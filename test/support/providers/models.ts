import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createMistral } from '@ai-sdk/mistral';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createGateway } from 'ai';

const PACKAGES = {
  anthropic: (options, id) => createAnthropic(options)(id),
  'openai-chat': (options, id) => createOpenAI(options).chat(id),
  'openai-responses': (options, id) => createOpenAI(options).responses(id),
  gemini: (options, id) => createGoogleGenerativeAI(options)(id),
  mistral: (options, id) => createMistral(options)(id),
  bedrock: (options, id) => createAmazonBedrock({ ...options, region: 'us-east-1' })(id),
  compatible: (options, id) => createOpenAICompatible({ ...options, name: 'local', includeUsage: true })(id),
  gateway: (options, id) => createGateway(options)(id),
};

/** Each way to reach a model that the tests cover: its API, and its id there. */
export const ROUTES = {
  anthropic: ['anthropic', 'claude-fable-5-1'],
  'openai-chat': ['openai-chat', 'gpt-4.1'],
  'openai-responses': ['openai-responses', 'gpt-5.2'],
  gemini: ['gemini', 'gemini-3-pro-preview'],
  mistral: ['mistral', 'mistral-large-latest'],
  bedrock: ['bedrock', 'us.anthropic.claude-fable-5-1'],
  compatible: ['compatible', 'qwen3-coder'],
  kimi: ['compatible', 'kimi-k2-thinking'],
  'gpt-5.4': ['openai-responses', 'gpt-5.4'],
  'gemini-2.5': ['gemini', 'gemini-2.5-pro'],
  'bedrock-llama': ['bedrock', 'us.meta.llama4-maverick-17b-instruct-v1:0'],
  'compatible-claude': ['compatible', 'anthropic/claude-fable-5.1'],
  'compatible-gemini': ['compatible', 'google/gemini-3-pro-preview'],
  'compatible-mistral': ['compatible', 'mistralai/mistral-large'],
  'gateway-claude': ['gateway', 'anthropic/claude-fable-5.1'],
  'gateway-openai': ['gateway', 'openai/gpt-5.2'],
  'gateway-gemini': ['gateway', 'google/gemini-3-pro-preview'],
  'gateway-mistral': ['gateway', 'mistral/mistral-large-3'],
  'gateway-kimi': ['gateway', 'moonshotai/kimi-k2-thinking'],
};

/** The real provider package's model, pointed at a simulated API by `fetch` or by a loopback `url`. */
export function providerModel(api, id, { url = 'http://simulated.invalid', fetch = undefined, apiKey = 'test-key' }) {
  return PACKAGES[api]({ baseURL: `${url}/${api}/v1`, apiKey, fetch }, id);
}

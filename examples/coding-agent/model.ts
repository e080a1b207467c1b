import type { AgentOptions } from '@bridle/core';

/** The model that the environment has a key or an address for, if any. MODEL overrides its id. */
export async function modelFromEnvironment(): Promise<Exclude<AgentOptions['model'], string> | undefined> {
  const { ANTHROPIC_API_KEY, OPENAI_API_KEY, GOOGLE_GENERATIVE_AI_API_KEY, OPENAI_BASE_URL, MODEL } = process.env;
  if (OPENAI_BASE_URL) {
    if (!MODEL) throw new Error('With OPENAI_BASE_URL, set MODEL to the id of a model on that server.');
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    return createOpenAICompatible({
      name: 'compatible',
      baseURL: OPENAI_BASE_URL,
      apiKey: OPENAI_API_KEY,
      includeUsage: true,
    })(MODEL);
  }
  if (ANTHROPIC_API_KEY) return (await import('@ai-sdk/anthropic')).anthropic(MODEL || 'claude-sonnet-5-5');
  if (OPENAI_API_KEY) return (await import('@ai-sdk/openai')).openai(MODEL || 'gpt-6.1-sol');
  if (GOOGLE_GENERATIVE_AI_API_KEY) return (await import('@ai-sdk/google')).google(MODEL || 'gemini-3.8-flash');
  return undefined;
}

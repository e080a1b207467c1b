import type { LanguageModel } from 'ai';
import { UsageError } from '../exit.ts';

interface Provider {
  /** The environment variable that holds its key. */
  key: string;
  /** Used when the key is all that the user has set. */
  defaultId?: string;
  load(id: string, options: { baseURL?: string; apiKey?: string }): Promise<LanguageModel>;
}

const COMPATIBLE = 'openai-compatible';

/** In the order in which keys are tried. A provider's package is loaded only when it is used. */
const PROVIDERS: Record<string, Provider> = {
  anthropic: {
    key: 'ANTHROPIC_API_KEY',
    defaultId: 'claude-sonnet-5-5',
    load: async (id, options) => (await import('@ai-sdk/anthropic')).createAnthropic(options)(id),
  },
  openai: {
    key: 'OPENAI_API_KEY',
    defaultId: 'gpt-6.1-sol',
    load: async (id, options) => (await import('@ai-sdk/openai')).createOpenAI(options)(id),
  },
  google: {
    key: 'GOOGLE_GENERATIVE_AI_API_KEY',
    defaultId: 'gemini-3.8-flash',
    load: async (id, options) => (await import('@ai-sdk/google')).createGoogle(options)(id),
  },
  gateway: {
    key: 'AI_GATEWAY_API_KEY',
    defaultId: 'anthropic/claude-sonnet-5.5',
    load: async (id, options) => (await import('ai')).createGateway(options)(id),
  },
  [COMPATIBLE]: {
    key: 'OPENAI_COMPATIBLE_API_KEY',
    async load(id, { baseURL, apiKey }) {
      if (!baseURL) throw new UsageError(`${COMPATIBLE}/${id} needs --base-url, such as http://localhost:11434/v1`);
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      return createOpenAICompatible({ name: COMPATIBLE, baseURL, apiKey, includeUsage: true })(id);
    },
  },
};

export const NO_MODEL = `No model is set up. Either set one of these keys in your environment:

${Object.values(PROVIDERS)
  .flatMap(({ key, defaultId }) => (defaultId ? [`  export ${key}=...`] : []))
  .join('\n')}

or run a model of your own, with Ollama for instance:

  ollama pull qwen3
  bridle --model ${COMPATIBLE}/qwen3 --base-url http://localhost:11434/v1`;

/** Splits PROVIDER/ID. The id may have slashes of its own. */
export function parseModel(name: string): { provider: string; id: string } {
  const [provider = '', ...rest] = name.split('/');
  const id = rest.join('/');
  if (Object.hasOwn(PROVIDERS, provider) && id) return { provider, id };
  throw new UsageError(
    `"${name}" is not a model. Write PROVIDER/ID, with one of ${Object.keys(PROVIDERS).join(', ')}.`,
  );
}

/** The default model of each provider whose key is set. */
export function modelsWithKeys(): string[] {
  return Object.entries(PROVIDERS).flatMap(([name, { key, defaultId }]) =>
    defaultId && process.env[key]?.trim() ? [`${name}/${defaultId}`] : [],
  );
}

export function loadModel(name: string, baseURL: string | undefined): Promise<LanguageModel> {
  const { provider, id } = parseModel(name);
  const { key, load, defaultId } = PROVIDERS[provider] as Provider;
  const apiKey = process.env[key]?.trim() || undefined;
  if (!apiKey && defaultId) throw new UsageError(`${name} needs a key. Set ${key} in your environment.`);
  return load(id, { baseURL, apiKey });
}

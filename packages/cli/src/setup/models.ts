import type { LanguageModel } from 'ai';
import { messageOf, UsageError } from '../exit.ts';

interface Provider {
  /** The environment variable that holds its key. */
  key: string;
  /** Another name for it, which other tools use. */
  alias?: string;
  /** Used when the key is all that the user has set. */
  defaultId?: string;
  load(id: string, options: { baseURL?: string; apiKey?: string }): Promise<LanguageModel>;
}

export const COMPATIBLE = 'openai-compatible';
const LISTING_TIMEOUT_MS = 5000;
const MAX_LISTED = 2000;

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
    alias: 'GEMINI_API_KEY',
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
  // A key under its other name comes last, so that it never displaces one that was set for Bridle.
  const byAlias = ({ key }: Provider): number => (process.env[key]?.trim() ? 0 : 1);
  return Object.entries(PROVIDERS)
    .filter(([, provider]) => provider.defaultId && keyOf(provider))
    .sort(([, a], [, b]) => byAlias(a) - byAlias(b))
    .map(([name, { defaultId }]) => `${name}/${defaultId}`);
}

function keyOf({ key, alias = key }: Provider): string | undefined {
  return process.env[key]?.trim() || process.env[alias]?.trim() || undefined;
}

/** The models that an OpenAI-compatible server says that it has, as PROVIDER/ID. */
export async function servedModels(baseUrl: string): Promise<string[]> {
  const url = `${baseUrl.replace(/\/$/, '')}/models`;
  const apiKey = keyOf(PROVIDERS[COMPATIBLE] as Provider);
  try {
    const response = await fetch(url, {
      headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
      signal: AbortSignal.timeout(LISTING_TIMEOUT_MS),
    });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    const body = (await response.json()) as { data?: unknown };
    const models = body?.data ?? body;
    if (!Array.isArray(models)) throw new Error('its answer is no list');
    return models
      .slice(0, MAX_LISTED)
      .flatMap((model) => (typeof model?.id === 'string' ? `${COMPATIBLE}/${model.id}` : []));
  } catch (error) {
    throw new Error(`Could not list the models at ${url}: ${messageOf((error as Error).cause ?? error)}.`);
  }
}

export function loadModel(name: string, baseURL: string | undefined): Promise<LanguageModel> {
  const { provider, id } = parseModel(name);
  const { key, load, defaultId } = PROVIDERS[provider] as Provider;
  const apiKey = keyOf(PROVIDERS[provider] as Provider);
  if (!apiKey && defaultId) throw new UsageError(`${name} needs a key. Set ${key} in your environment.`);
  return load(id, { baseURL, apiKey });
}

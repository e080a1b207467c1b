import type { Usage } from '@bridle/core';
import { calcPrice, findProvider, type PriceCalculationResult } from '@pydantic/genai-prices';

/** A model, and the address that tells whose OpenAI-compatible server it is on. */
export interface Listing {
  provider: string;
  id: string;
  baseUrl?: string;
}

/** In US dollars at list price, or undefined where the price is unknown. */
export function costOf(model: Listing, usage: Usage): number | undefined {
  return lookUp(model, {
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cache_read_tokens: usage.cacheReadTokens,
    cache_write_tokens: usage.cacheWriteTokens,
  })?.total_price;
}

export function contextWindowOf(model: Listing): number | undefined {
  return lookUp(model, {})?.model.context_window;
}

/** A provider's models that are still offered, as PROVIDER/ID, highest version first. */
export function listedModels(provider: string): string[] {
  const models = findProvider({ providerId: provider })?.models ?? [];
  const version = (id: string): number => Number(/(?<!\d)\d([.-]\d)?(?!\d)/.exec(id)?.[0].replace('-', '.') ?? 0);
  return models
    .filter((model) => model.context_window && !model.deprecated)
    .sort((a, b) => version(b.id) - version(a.id))
    .map(({ id }) => `${provider}/${id}`);
}

function lookUp({ provider, id, baseUrl }: Listing, usage: Record<string, number>): PriceCalculationResult {
  if (provider === 'gateway') {
    const [maker = '', ...rest] = id.split('/');
    const name = rest.join('/');
    // The gateway writes Claude's versions with a dot, and Anthropic with a dash.
    return lookUp({ provider: maker, id: maker === 'anthropic' ? name.replaceAll('.', '-') : name }, usage);
  }
  // A local model must not take the price of a hosted one with the same name.
  const seller = findProvider(
    provider === 'openai-compatible' ? { providerApiUrl: baseUrl } : { providerId: provider },
  );
  try {
    return seller ? calcPrice(usage, id, { providerId: seller.id }) : null;
  } catch {
    // It refuses counts that do not add up, which some servers report.
    return null;
  }
}

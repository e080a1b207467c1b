import type { ModelInfo, ModelName, Usage } from '@bridle/core';
import { calcPrice, type PriceCalculation } from '@pydantic/genai-prices';
import { findModel, type Listing } from './catalogue.ts';

/**
 * Looks up a model's context window and list price in a catalogue that is installed with this package.
 *
 * `cost` returns the US dollars for one model call. It picks the long-context price from that call's input tokens, so
 * add up costs and not usages. A figure that the catalogue lacks is left out, and an unknown model gives `undefined`.
 *
 * @example
 * ```ts
 * import { createAgent } from '@bridle/core';
 * import { modelInfo } from '@bridle/models';
 *
 * const agent = createAgent({ model: 'anthropic/claude-sonnet-5.5', modelInfo, limits: { cost: 2 } });
 * const { usage } = await agent.run('Plan a week in Kyoto.');
 * console.log(`$${usage.cost}`);
 * ```
 */
export function modelInfo(model: ModelName): ReturnType<ModelInfo> {
  const { contextWindow, listing } = findModel(model);
  const priced = listing && isPriced(listing);
  if (!contextWindow && !priced) return undefined;
  return {
    ...(contextWindow && { contextWindow }),
    ...(priced && { cost: (usage: Usage): number => costOf(listing, usage) }),
  };
}

/** The catalogue has the same empty price for a model that is free and for one whose price it does not know. */
function isPriced({ modelId, model_price: price }: Listing): boolean {
  return modelId.endsWith(':free') || (price.input_mtok !== undefined && price.output_mtok !== undefined);
}

function costOf({ providerId, modelId }: Listing, usage: Usage): number {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, reasoningTokens } = usage;
  // Some servers count cached or reasoning tokens beside the total. The catalogue throws if a part exceeds its total.
  const withParts = (total: number, parts: number): number => (parts > total ? total + parts : total);
  const tokens = {
    input_tokens: withParts(inputTokens, cacheReadTokens + cacheWriteTokens),
    cache_read_tokens: cacheReadTokens,
    cache_write_tokens: cacheWriteTokens,
    output_tokens: withParts(outputTokens, reasoningTokens),
    output_reasoning_tokens: reasoningTokens,
  };
  return (calcPrice(tokens, modelId, { providerId }) as PriceCalculation).total_price;
}

import type { ModelName } from '@bridle/core';
import { modelInfo } from '@bridle/models';
import { findProvider } from '@pydantic/genai-prices';
import { COMPATIBLE } from './models.ts';

export type ModelInfo = (model: ModelName) => ReturnType<typeof modelInfo>;

/** Windows and prices. The address of an OpenAI-compatible server tells whose prices apply there. */
export function catalogFor(compatibleUrl: string | undefined): ModelInfo {
  const seller = compatibleUrl && findProvider({ providerApiUrl: compatibleUrl })?.id;
  return (model) => modelInfo(seller && model.provider.startsWith(COMPATIBLE) ? { ...model, provider: seller } : model);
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

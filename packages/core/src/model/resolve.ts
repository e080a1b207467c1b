import type { LanguageModelV4 } from '@ai-sdk/provider';
import type { LanguageModel } from 'ai';
import { asBridleError } from '../base/errors.ts';
import type { ModelName } from '../contracts/entry.ts';
import type { Models } from './retry.ts';

/** `ai` takes long to load, and only gateway ids and older specifications need it. */
async function resolveModel(model: LanguageModel): Promise<LanguageModelV4> {
  if (typeof model !== 'string' && model.specificationVersion === 'v4') return model;
  const { gateway, wrapLanguageModel } = await import('ai');
  try {
    const found =
      typeof model === 'string' ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model) : model;
    return found.specificationVersion === 'v4'
      ? found
      : wrapLanguageModel({ model: found, middleware: { specificationVersion: 'v4' } });
  } catch (error) {
    throw asBridleError(error, 'invalid-option', 'The model cannot be used');
  }
}

export async function resolveModels(model: LanguageModel, fallbacks: readonly LanguageModel[] = []): Promise<Models> {
  return { list: await Promise.all([model, ...fallbacks].map(resolveModel)), index: 0 };
}

export function nameOf(model: LanguageModelV4 | undefined): ModelName {
  return { provider: model?.provider ?? '', modelId: model?.modelId ?? '' };
}

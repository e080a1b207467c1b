import type { LanguageModelV4CallOptions, LanguageModelV4Message, SharedV4ProviderOptions } from '@ai-sdk/provider';
import { shortHash } from '../base/ids.ts';
import { isRecord } from '../base/json.ts';
import type { Settings } from '../contracts/plugin.ts';
import type { Projection } from './projection.ts';

const MAX_MARKERS = 4;
export const STATELESS: SharedV4ProviderOptions = { openai: { store: false } };

/** The request for a projection, with the provider's cache key and markers. Markers are placed here and nowhere else. */
export function buildRequest(projection: Projection, settings: Settings, threadId: string): LanguageModelV4CallOptions {
  const { epoch, rules, container } = projection;
  const request: LanguageModelV4CallOptions = { ...settings, prompt: projection.messages.slice() };
  if (epoch.tools.length > 0) request.tools = epoch.tools;
  // They show whether a stream with no finish reason is whole.
  if (epoch.model.provider.endsWith('.chat')) request.includeRawChunks = true;
  if (rules.stateless) request.providerOptions = merge(STATELESS, request.providerOptions);
  // The package asks for it only of the models that it knows by name.
  if (rules.stateless && projection.lacksEncryptedReasoning)
    request.providerOptions = merge({ openai: { include: ['reasoning.encrypted_content'] } }, request.providerOptions);
  if (container && container.until > Date.now()) {
    const given = request.providerOptions?.anthropic?.container as object | undefined;
    request.providerOptions = merge(request.providerOptions ?? {}, {
      anthropic: { container: { id: container.id, ...given } },
    });
  }
  if (rules.cacheKey) {
    // A thread's id may be too long for a key, and is no business of the provider's.
    const key = { [rules.cacheKey]: { promptCacheKey: shortHash(threadId) } };
    request.providerOptions = merge(key, request.providerOptions);
  }
  if (rules.marker) mark(request, projection);
  return request;
}

function mark(
  { prompt, tools = [], providerOptions }: LanguageModelV4CallOptions,
  { rules, previous }: Projection,
): void {
  const automatic = providerOptions?.anthropic?.cacheControl;
  const onTools = tools.filter((tool) => tool.type === 'function' && tool.providerOptions?.anthropic?.cacheControl);
  const room = MAX_MARKERS - onTools.length - (automatic ? 1 : 0);
  // The end of the previous request is marked too, because the cache looks back only 20 blocks.
  const places = new Set([prompt.length - 1, previous - 1, prompt[0]?.role === 'system' ? 0 : -1]);
  places.delete(-1);
  // Taking the host's lifetime keeps the longer ones first, as the API demands.
  const cacheControl = automatic ?? { type: 'ephemeral' };
  const anthropic = { anthropic: { cacheControl }, openaiCompatible: { cache_control: cacheControl } };
  const cachePoint = { type: 'default', ...(providerOptions?.bedrock?.cachePoint as object) };
  for (const index of [...places].slice(0, Math.max(0, room))) {
    const message = prompt[index] as LanguageModelV4Message;
    if (isForProgram(message)) continue;
    if (rules.marker === 'bedrock') prompt[index] = marked(message, { bedrock: { cachePoint } });
    else if (message.role === 'system') prompt[index] = marked(message, anthropic);
    else {
      const content = message.content.map((part, at, all) => (at === all.length - 1 ? marked(part, anthropic) : part));
      prompt[index] = { ...message, content } as LanguageModelV4Message;
    }
  }
}

/** Anthropic refuses a marker on the result of a call that its code execution made. */
function isForProgram({ role, content }: LanguageModelV4Message): boolean {
  const caller = role === 'tool' && content.at(-1)?.providerOptions?.anthropic?.caller;
  return isRecord(caller) && caller.type !== 'direct';
}

function marked<T extends { providerOptions?: SharedV4ProviderOptions }>(value: T, marker: SharedV4ProviderOptions): T {
  return { ...value, providerOptions: merge(marker, value.providerOptions) };
}

export function merge(base: SharedV4ProviderOptions, over: SharedV4ProviderOptions = {}): SharedV4ProviderOptions {
  const merged = { ...over };
  for (const [provider, options] of Object.entries(base)) merged[provider] = { ...options, ...over[provider] };
  return merged;
}

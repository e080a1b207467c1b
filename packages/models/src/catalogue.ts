import type { ModelName } from '@bridle/core';
import { calcPrice, findProvider, type PriceCalculation } from '@pydantic/genai-prices';

/** A model in the catalogue, and the arguments that find it there. */
export interface Listing extends Pick<PriceCalculation, 'model' | 'model_price'> {
  providerId: string;
  modelId: string;
}

/** Names in the AI SDK, or before the slash of a gateway's id, that the catalogue spells another way. */
const PROVIDER_IDS = new Map([
  ['togetherai', 'together'],
  ['spacexai', 'x-ai'],
]);
/** Makers that OpenRouter spells another way. */
const OPENROUTER_MAKERS = new Map([
  ['mistral', 'mistralai'],
  ['alibaba', 'qwen'],
  ['meta', 'meta-llama'],
  ['zai', 'z-ai'],
]);
/** What runs here is not a maker's hosted model, whatever its owner has called it. */
const LOCAL_SERVER = /ollama|lm-?studio|llama[-._]?cpp|vllm|sglang|local/;
/** Models with closed weights. Whoever serves one passes the request on to its maker's model. */
const CLOSED_MODEL = /^(claude-|gemini-|gpt-\d|o\d|grok-)/;
/** A snapshot's date, `-latest`, or one of OpenRouter's ways of routing. */
const VARIANT = /([-@]\d{4}-?\d\d-?\d\d|[-@]latest|:(nitro|floor|exacto|online))$/;
/** A gateway's name for the same model at another speed and price. */
const SERVICE_TIER = /-(fast|batch)$/;

/** A model's window, and the listing that has its price. Either may be unknown. */
export function findModel({ provider, modelId }: ModelName): { contextWindow?: number; listing?: Listing } {
  if (LOCAL_SERVER.test(provider.toLowerCase())) return {};
  // The AI SDK names the service first and then its API, as in `bedrock.anthropic.messages`.
  const [service = ''] = provider.toLowerCase().split('.');
  const id = modelId.toLowerCase();
  if (service !== 'gateway') {
    const listing = findListing(service, id);
    return { listing, contextWindow: listing && windowOf(listing) };
  }
  // The AI Gateway charges each maker's list price. For open weights that no maker lists, only the window is known.
  const [maker = '', name = ''] = id.split('/');
  const standard = name.replace(SERVICE_TIER, '');
  const listing = findListing(maker, name) ?? findListing(maker, standard);
  const hasOwnPrice = name === standard || listing?.model.id.endsWith(name.slice(standard.length));
  return {
    listing: hasOwnPrice ? listing : undefined,
    contextWindow: listing ? windowOf(listing) : windowAtOpenRouter(maker, standard),
  };
}

/** Looks under the service first, and then under the maker of a closed model. */
function findListing(service: string, id: string): Listing | undefined {
  // Proxies, Bedrock's ARNs and Google's `models/` all put a path before the name.
  const name = id.slice(id.lastIndexOf('/') + 1);
  // The catalogue would take `openai-compatible` for OpenAI.
  const host = service.includes('compatible')
    ? undefined
    : findProvider({ providerId: PROVIDER_IDS.get(service) ?? service })?.id;
  const maker = CLOSED_MODEL.test(name) ? findProvider({ modelId: name })?.id : undefined;
  // Gateways write `4.5` where Anthropic writes `4-5`.
  const atMaker = maker === 'anthropic' ? name.replace('.', '-') : name;
  return lookUp(host, id) ?? lookUp(host, name) ?? lookUp(maker, atMaker);
}

/** Where a maker's own listing has no window, OpenRouter's listing of that model often does. */
function windowOf({ providerId, modelId, model }: Listing): number | undefined {
  return model.context_window ?? windowAtOpenRouter(providerId, modelId) ?? windowAtOpenRouter(providerId, model.id);
}

function windowAtOpenRouter(maker: string, name: string): number | undefined {
  return lookUp('openrouter', `${OPENROUTER_MAKERS.get(maker) ?? maker}/${name}`)?.model.context_window;
}

function lookUp(providerId: string | undefined, id: string): Listing | undefined {
  if (!providerId) return undefined;
  for (const modelId of new Set([id, id.replace(VARIANT, '')])) {
    const found = calcPrice({}, modelId, { providerId });
    if (found) return { providerId, modelId, model: found.model, model_price: found.model_price };
  }
  return undefined;
}

import { BridleError, checkOptionNames } from '@bridle/core';
import { z } from 'zod';

/** One hit of a search. */
export interface SearchResult {
  /** The page's title. */
  title: string;
  /** Its address, which the model can pass to `web_fetch`. */
  url: string;
  /** A few words from it. */
  snippet?: string;
}

/** Finds about `count` pages, best first. What it throws is shown to the model. */
export type SearchBackend = (query: string, options: { count: number; signal: AbortSignal }) => Promise<SearchResult[]>;

const HIT = { url: z.string(), title: z.string().catch('') };
const SEARXNG = z.object({
  results: z.array(
    z
      .object({ ...HIT, content: z.string().catch('') })
      .nullable()
      .catch(null),
  ),
  unresponsive_engines: z.array(z.array(z.string())).catch([]),
});
const BRAVE = z.object({
  web: z.object({ results: z.array(z.object({ ...HIT, description: z.string().catch('') })) }).nullish(),
});
const BRAVE_URL = 'https://api.search.brave.com/res/v1/web/search';

/**
 * Searches a SearXNG instance. Its settings.yml must list `json` under `search.formats`.
 *
 * @example
 * ```ts
 * import { searxng, web } from '@bridle/web';
 *
 * const plugin = web({ search: searxng({ url: 'http://localhost:8080' }) });
 * ```
 */
export function searxng(options: {
  /** The instance's address. */
  url: string;
  /** Sent with every search, such as for a proxy that wants a token. */
  headers?: Record<string, string>;
}): SearchBackend {
  checkOptionNames('searxng', options, ['url', 'headers']);
  const { url, headers } = options;
  const endpoint = endpointOf(url, 'searxng');
  endpoint.pathname = endpoint.pathname.replace(/(\/search)?\/?$/, '/search');
  const hints = { 403: 'Add json to search.formats in its settings.yml.' };
  return async (q, { signal }) => {
    const request = { endpoint, params: { q, format: 'json' }, headers, signal };
    const { results, unresponsive_engines: failed } = await ask('SearXNG', request, SEARXNG, hints);
    if (results.length === 0 && failed.length > 0) {
      throw new Error(`SearXNG's engines failed (${failed.map((engine) => engine.join(': ')).join(', ')}).`);
    }
    return results.flatMap((hit) => (hit ? { title: hit.title, url: hit.url, snippet: hit.content } : []));
  };
}

/**
 * Searches with the Brave Search API.
 *
 * @example
 * ```ts
 * import { brave, web } from '@bridle/web';
 *
 * const plugin = web({ search: brave({ apiKey: process.env.BRAVE_API_KEY ?? '' }) });
 * ```
 */
export function brave(options: {
  /** A key for the Brave Search API. */
  apiKey: string;
  /** Replaces the API's endpoint, for a proxy. */
  url?: string;
}): SearchBackend {
  checkOptionNames('brave', options, ['apiKey', 'url']);
  const { apiKey, url = BRAVE_URL } = options;
  const key = apiKey?.trim();
  if (!key || /\s/.test(key)) throw new BridleError('invalid-option', 'brave needs apiKey, a Brave Search API key.');
  const endpoint = endpointOf(url, 'brave');
  const hints = { 401: 'Check the API key.', 403: 'Check the API key.', 422: 'Check the API key and the query.' };
  return async (q, { count, signal }) => {
    const params = { q, count: String(count), text_decorations: 'false' };
    const request = { endpoint, params, headers: { 'x-subscription-token': key }, signal };
    const { web } = await ask('Brave Search', request, BRAVE, hints);
    return web?.results.map(({ title, url, description }) => ({ title, url, snippet: description })) ?? [];
  };
}

function endpointOf(url: string, backend: string): URL {
  const endpoint = URL.parse(url);
  if (endpoint && /^https?:$/.test(endpoint.protocol) && !endpoint.password) return endpoint;
  throw new BridleError('invalid-option', `${backend}: url must start with http:// or https://, and hold no password.`);
}

interface SearchRequest {
  endpoint: URL;
  params: Record<string, string>;
  headers?: Record<string, string>;
  signal: AbortSignal;
}

async function ask<Body>(
  service: string,
  { endpoint, params, headers, signal }: SearchRequest,
  schema: z.ZodType<Body>,
  hints: Record<number, string>,
): Promise<Body> {
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries(params)) url.searchParams.set(name, value);
  // A redirect would take the key with it.
  const response = await fetch(url, {
    headers: { accept: 'application/json', ...headers },
    signal,
    redirect: 'manual',
  });
  if (!response.ok) {
    await response.body?.cancel();
    const hint = response.status === 429 ? 'Wait before the next search.' : (hints[response.status] ?? '');
    throw new Error(`${service} answered ${response.status}. ${hint}`.trim());
  }
  const body = schema.safeParse(await response.json().catch(() => undefined));
  if (!body.success) throw new Error(`${service} did not answer with search results. Check its URL.`);
  return body.data;
}

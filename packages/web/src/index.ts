export { type WebOptions, web } from './plugin.ts';
export { brave, type SearchBackend, type SearchResult, searxng } from './search.ts';

import { brave, searxng, web } from '@bridle/web';
import { expect, it } from 'vitest';
import { answering, call, failure } from './support.ts';

const json = (body, status = 200) => answering('application/json', JSON.stringify(body), status);
const search = (backend, input = { query: 'tides' }) => call({ search: backend }, 'web_search', input);
const paramsOf = (server) => Object.fromEntries(new URL(server.requests[0].url, server.url).searchParams);

it('there is no web_search without a backend', () => {
  expect(Object.keys(web().tools)).toEqual(['web_fetch']);
});

it('any function is a backend, and its hits are numbered and cut to the count', async () => {
  const backend = async (query) => [1, 2, 3].map((n) => ({ title: `${query}\n${n}`, url: `https://example.com/${n}` }));
  expect((await search(backend, { query: 'Tides', count: 2 })).text).toBe(
    '1. Tides 1\nhttps://example.com/1\n\n2. Tides 2\nhttps://example.com/2',
  );
});

it.each(['/searx', '/searx/', '/searx/search'])('SearXNG at %s is asked for JSON, the query as text', async (path) => {
  const server = await json({ results: [{ url: 'https://example.com/', title: 'Tides', content: 'Twice a day' }, {}] });
  const query = 'a&format=csv #1 潮';
  const { text } = await search(searxng({ url: server.url + path }), { query });
  expect(text).toBe('1. Tides\nhttps://example.com/\nTwice a day');
  expect(server.requests[0].url).toMatch(/^\/searx\/search\?/);
  expect(paramsOf(server)).toEqual({ q: query, format: 'json' });
});

it.each([
  ['JSON is off', () => json({}, 403), 'Add json to search.formats'],
  ['it limits the rate', () => json({}, 429), 'Wait before the next search'],
  ['its engines fail', () => json({ results: [], unresponsive_engines: [['bing', 'timeout']] }), 'bing: timeout'],
  ['the URL is of something else', () => answering('text/html', '<p>Hello'), 'Check its URL'],
])('SearXNG names the cause when %s', async (_, start, cause) => {
  expect(await search(searxng({ url: (await start()).url }))).toEqual(failure(expect.stringContaining(cause)));
});

it('Brave gets its key in a header, and the count', async () => {
  const server = await json({
    web: { results: [{ url: 'https://example.com/', title: 'Tides', description: 'Two' }] },
  });
  const { text } = await search(brave({ apiKey: 'key\n', url: server.url }), { query: 'tides', count: 3 });
  expect(text).toBe('1. Tides\nhttps://example.com/\nTwo');
  expect(server.requests[0].headers['x-subscription-token']).toBe('key');
  expect(paramsOf(server)).toEqual({ q: 'tides', count: '3', text_decorations: 'false' });
});

it('Brave with no web results has found nothing', async () => {
  const server = await json({ type: 'search' });
  expect((await search(brave({ apiKey: 'key', url: server.url }))).text).toContain('Nothing was found');
});

it('a key does not follow a redirect', async () => {
  const other = await json({});
  const server = await answering('text/plain', '', 302, { location: other.url });
  expect(await search(brave({ apiKey: 'key', url: server.url }))).toEqual(failure(expect.stringContaining('302')));
  expect(other.requests).toEqual([]);
});

it('a backend that ignores its signal is still given up on', async () => {
  const result = await call({ search: () => new Promise(() => {}), timeoutMs: 20 }, 'web_search', { query: 'tides' });
  expect(result).toEqual(failure(expect.stringContaining('more than 20 ms')));
});

it('a missing key or a URL with no scheme is refused at once', () => {
  expect(() => brave({ apiKey: undefined })).toThrow('brave needs apiKey');
  expect(() => searxng({ url: 'searx.example' })).toThrow('must start with http');
});

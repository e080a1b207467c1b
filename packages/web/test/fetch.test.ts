import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { web } from '@bridle/web';
import { expect, it } from 'vitest';
import { png } from '../../../test/support/providers/png.ts';
import { answering, call, failure, serve } from './support.ts';

const fetchFrom = (server, path = '/', options = {}) =>
  call({ allowPrivate: [server.host], ...options }, 'web_fetch', { url: server.url + path });

it('a page comes as Markdown, with absolute links and without scripts, menus or inline images', async () => {
  const server = await answering(
    'text/html',
    `<!doctype html><style>p { color: red }</style><nav>Menu</nav><h1>Tides &amp; times</h1>
     <p>See the <a href="../table?day=1">table</a>.<img alt="chart" src="data:image/png;base64,QUJDREVG">
     <script>track()</script><ul><li>High<li>Low</ul><pre><code>if (a &lt; b) go()</code></pre>
     <table><tr><th>Port<th>Time<tr><td>Brest<td>06:12</table>`,
  );
  const { text } = await fetchFrom(server, '/docs/tides/');
  for (const part of ['# Tides & times', `[table](${server.url}/docs/table?day=1)`, '- Low', 'if (a < b) go()']) {
    expect(text).toContain(part);
  }
  expect(text).toContain('| Brest | 06:12 |');
  expect(text).not.toMatch(/track|color|Menu|QUJDREVG/);
});

it.each([
  ['the header', 'text/html; charset=ISO-8859-1', Buffer.from('<p>Café', 'latin1')],
  ['a header with an unknown label, so nothing,', 'text/plain; charset=klingon', Buffer.from('Café')],
  ['a meta tag', 'text/html', Buffer.from('<meta charset="windows-1252"><p>Café', 'latin1')],
  ['a BOM', 'text/plain', Buffer.from('\uFEFFCafé', 'utf16le')],
  ['nothing', 'application/json', Buffer.from('{"name":"Café"}')],
])('text is decoded where %s names the encoding', async (_, type, body) => {
  expect((await fetchFrom(await answering(type, body))).text).toContain('Café');
});

it('an image comes as an image, and other binary content is refused by its type', async () => {
  const image = await fetchFrom(await answering('image/png', png(2, 2)));
  expect(image.text).toContainEqual(expect.objectContaining({ type: 'file', mediaType: 'image/png' }));
  expect(await fetchFrom(await answering('application/zip', 'PK'))).toEqual(
    failure(expect.stringContaining('It is application/zip')),
  );
});

it('an HTTP error fails the call with its status and its text', async () => {
  expect(await fetchFrom(await answering('text/html', '<p>Moved to the archive', 404))).toEqual(
    failure(expect.stringContaining('It answered 404. Moved to the archive')),
  );
});

it('redirects are followed and the last URL is named, but a loop ends', async () => {
  const server = await serve(({ url }, response) =>
    url === '/new' ? response.end('Here') : response.writeHead(301, { location: url === '/old' ? 'new' : url }).end(),
  );
  expect((await fetchFrom(server, '/old')).text).toBe(`Content of ${server.url}/new:\n\nHere`);
  expect(await fetchFrom(server, '/loop')).toEqual(failure(expect.stringContaining('more than 10 times')));
});

it('a body that never ends is cut at maxBytes, and the model is told', async () => {
  const server = await serve((_, response) => response.write('a'.repeat(5000)));
  const { text } = await fetchFrom(server, '/', { maxBytes: 1000 });
  expect(text).toBe(`Content of ${server.url}/ (only its first 1000 bytes):\n\n${'a'.repeat(1000)}`);
});

it('the size limit counts bytes after decompression', async () => {
  const server = await answering('text/plain', gzipSync('a'.repeat(5_000_000)), 200, { 'content-encoding': 'gzip' });
  expect((await fetchFrom(server, '/', { maxBytes: 10_000 })).text).toContain('only its first 10000 bytes');
});

it('a server that stalls is given up on', async () => {
  const server = await serve((_, response) => response.write('a'));
  expect(await fetchFrom(server, '/', { timeoutMs: 50 })).toEqual(failure(expect.stringContaining('more than 50 ms')));
});

it('aborting the run closes the connection', async () => {
  const controller = new AbortController();
  let closed;
  const server = await serve((_, response) => {
    closed = once(response, 'close');
    controller.abort();
  });
  const model = scriptedModel([{ calls: [{ toolName: 'web_fetch', input: { url: server.url } }] }]);
  const agent = createAgent({ model, plugins: [web({ allowPrivate: [server.host] })], autonomy: 'act' });
  expect((await agent.run('Go', { signal: controller.signal })).status).toBe('aborted');
  await closed;
});

it.each(['ask', 'plan'])('in %s a fetch waits for approval, which shows the URL', async (autonomy) => {
  const server = await answering('text/plain', 'Hello');
  const model = scriptedModel([{ calls: [{ toolName: 'web_fetch', input: { url: `${server.url}/a` } }] }]);
  const { pending } = await createAgent({ model, plugins: [web({ allowPrivate: [server.host] })], autonomy }).run('Go');
  expect(pending).toMatchObject([{ effects: [{ kind: 'network', resource: `${server.url}/a` }] }]);
  expect(server.requests).toEqual([]);
});

it('a URL with a password is refused', async () => {
  const server = await answering('text/plain', 'Hello');
  const result = await call({ allowPrivate: [server.host] }, 'web_fetch', { url: `http://a:b@${server.host}/` });
  expect(result).toEqual(failure(expect.stringContaining('user name or password')));
});

it.each([{ maxBytes: 0 }, { timeoutMs: Number.POSITIVE_INFINITY }, { search: 'brave' }])('%o is refused', (options) => {
  expect(() => web(options)).toThrow(`web: ${Object.keys(options)[0]} must`);
});

it('quotations may nest 20 deep, and a page that goes deeper is refused', async () => {
  async function nested(depth) {
    const server = await answering('text/html', `${'<blockquote>'.repeat(depth)}<p>Said</p>`);
    return call({ allowPrivate: [server.host] }, 'web_fetch', { url: server.url });
  }
  expect((await nested(20)).text).toContain(`${'> '.repeat(20)}Said`);
  expect(await nested(21)).toEqual(failure(expect.stringContaining('nest more than 20 deep')));
});

it('links start from the first <base> that has an address', async () => {
  const head = '<head><base target="_top"><base href="../v2/"><base href="/v3/"></head>';
  const server = await answering('text/html', `<html>${head}<body><a href="guide">Guide</a></body></html>`);
  expect((await fetchFrom(server, '/docs/v1/')).text).toContain(`[Guide](${server.url}/docs/v2/guide)`);
});

it.each([
  ['utf8', '/caf%C3%A9'],
  ['latin1', '/caf%E9'],
])('a redirect written in raw %s keeps its bytes', async (encoding, path) => {
  const head = Buffer.from('HTTP/1.1 302 Found\r\nLocation: /café\r\nContent-Length: 0\r\n\r\n', encoding);
  const server = await serve(({ url, socket }, response) => (url === '/' ? socket.end(head) : response.end('Here')));
  await fetchFrom(server);
  expect(server.requests.map(({ url }) => url)).toEqual(['/', path]);
});

it('with no content type, text is read and binary content is refused', async () => {
  const untyped = async (body) => fetchFrom(await serve((_, response) => response.end(body)));
  expect((await untyped(Buffer.from('\uFEFFCafé\r\n', 'utf16le'))).text).toContain('Café');
  expect(await untyped(gzipSync('a'))).toEqual(failure(expect.stringContaining('It is binary')));
});

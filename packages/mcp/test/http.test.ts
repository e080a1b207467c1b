// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how .mcp.json refers to variables
import { ClientCredentialsProvider } from '@modelcontextprotocol/client';
import { createMcpHandler, McpServer, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { listen } from '../../../test/support/providers/loopback.ts';
import { connect, use } from './support.ts';

const HELLO = [{ status: 'ok', text: 'Hello, Ada' }];
const greet = async (plugin) => (await use(plugin, [['s__greet', { name: 'Ada' }]])).results;

function greeter() {
  const server = new McpServer({ name: 'greeter', version: '1' });
  server.registerTool('greet', { inputSchema: z.object({ name: z.string() }) }, ({ name }) => ({
    content: [{ type: 'text', text: `Hello, ${name}` }],
  }));
  return server;
}

async function serve(handle) {
  const server = await listen(async (url, init) => {
    const response = await handle(new Request(url, init));
    return response.body ? response : new Response('', response);
  });
  onTestFinished(() => server.close());
  return server.url;
}

/** The official server, behind a bearer token. */
function guarded(token) {
  const handler = createMcpHandler(greeter);
  return (request) =>
    request.headers.get('authorization') === `Bearer ${token}`
      ? handler.fetch(request)
      : new Response('', { status: 401 });
}

it('variables fill in the URL and the headers', async () => {
  const url = await serve(guarded('secret'));
  const server = { url: `\${URL:-${url}}/mcp`, headers: { Authorization: 'Bearer ${TOKEN}' } };
  expect(await greet(await connect({ s: server }, { env: { TOKEN: 'secret' } }))).toEqual(HELLO);
});

it.each([
  [{}, '"headers.Authorization" uses ${TOKEN}, which is not set.'],
  [{ TOKEN: 'a\nb' }, '"headers.Authorization" holds a line break.'],
  [{ TOKEN: 'wrong' }, 'it wants authorization. Check its "headers", or sign in through its authProvider.'],
])('with the variables %j the error names the field and not its value', async (env, error) => {
  const server = { url: await serve(guarded('secret')), headers: { Authorization: 'Bearer ${TOKEN}' } };
  expect((await connect({ s: server }, { env })).status()).toMatchObject([{ state: 'failed', error }]);
});

it("the official client's OAuth provider gets a token and uses it", async () => {
  const resource = guarded('issued');
  const url = await serve((request) => {
    const { pathname } = new URL(request.url);
    if (pathname.includes('oauth-protected-resource')) {
      return Response.json({ resource: `${url}/mcp`, authorization_servers: [url] });
    }
    if (pathname.includes('oauth-authorization-server')) {
      const endpoints = { authorization_endpoint: `${url}/authorize`, token_endpoint: `${url}/token` };
      return Response.json({ issuer: url, ...endpoints, response_types_supported: ['code'] });
    }
    const known = request.headers.get('authorization') === `Basic ${btoa('id:secret')}`;
    return pathname === '/token' && known
      ? Response.json({ access_token: 'issued', token_type: 'Bearer' })
      : resource(request);
  });
  const authProvider = new ClientCredentialsProvider({ clientId: 'id', clientSecret: 'secret', expectedIssuer: url });
  expect(await greet(await connect({ s: { url: `${url}/mcp`, authProvider } }))).toEqual(HELLO);
});

it('a server that forgets the session fails one call, and close() ends the next session', async () => {
  const sessions = new Map();
  const url = await serve(async (request) => {
    const id = request.headers.get('mcp-session-id');
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response('Unknown session', { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id) => sessions.set(id, transport),
      onsessionclosed: (id) => sessions.delete(id),
    });
    await greeter().connect(transport);
    return transport.handleRequest(request);
  });
  const plugin = await connect({ s: { type: 'http', url } });
  expect(await greet(plugin)).toEqual(HELLO);
  sessions.clear();
  expect(await greet(plugin)).toMatchObject([{ status: 'error' }]);
  expect(await greet(plugin)).toEqual(HELLO);
  expect(sessions.size).toBe(1);
  await plugin.close();
  await expect.poll(() => sessions.size, { timeout: 30_000 }).toBe(0);
});

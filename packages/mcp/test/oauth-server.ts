import { createHash, randomUUID } from 'node:crypto';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { listen } from '../../../test/support/providers/loopback.ts';

function crm() {
  const server = new McpServer({ name: 'crm', version: '1' });
  server.registerTool('whoami', {}, () => ({ content: [{ type: 'text', text: 'Ada' }] }));
  return server;
}

/**
 * An MCP server with the tool `whoami` behind OAuth, on loopback. Its sign-in page agrees at once, so fetching that page
 * stands in for the user. Change `state` to expire tokens, refuse the user or want another scope.
 */
export async function oauthServer(metadata = {}) {
  const handler = createMcpHandler(crm);
  const state = { access: new Map(), refresh: new Map(), scope: 'read', refuse: false, paths: [], clients: [] };
  const codes = new Map();
  const refusal = (status, error) => {
    const challenge = `Bearer error="${error}", scope="${state.scope}", resource_metadata="${base}/about"`;
    return new Response('', { status, headers: { 'www-authenticate': challenge } });
  };
  const routes = {
    '/about': () => Response.json({ resource: `${base}/mcp`, authorization_servers: [base] }),
    '/.well-known/oauth-authorization-server': () =>
      Response.json({
        issuer: base,
        authorization_endpoint: `${base}/authorize`,
        token_endpoint: `${base}/token`,
        registration_endpoint: `${base}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        ...metadata,
      }),
    '/register': async (request) => Response.json({ ...(await request.json()), client_id: 'new' }, { status: 201 }),
    '/authorize': (request) => {
      const query = Object.fromEntries(new URL(request.url).searchParams);
      const code = randomUUID();
      codes.set(code, query);
      state.clients.push(query.client_id);
      const answer = new URLSearchParams({
        state: query.state,
        ...(state.refuse ? { error: 'access_denied' } : { code }),
      });
      return new Response('', { status: 302, headers: { location: `${query.redirect_uri}?${answer}` } });
    },
    '/token': async (request) => {
      const form = Object.fromEntries(new URLSearchParams(await request.text()));
      const asked = codes.get(form.code);
      const proof = createHash('sha256').update(`${form.code_verifier}`).digest('base64url');
      const scope = asked?.code_challenge === proof ? asked.scope : state.refresh.get(form.refresh_token);
      if (!scope) return Response.json({ error: 'invalid_grant' }, { status: 400 });
      const tokens = { access_token: randomUUID(), refresh_token: randomUUID(), token_type: 'Bearer', scope };
      state.refresh.delete(form.refresh_token);
      state.refresh.set(tokens.refresh_token, scope);
      state.access.set(tokens.access_token, scope);
      return Response.json(tokens);
    },
    '/mcp': async (request) => {
      const scope = state.access.get(request.headers.get('authorization')?.slice('Bearer '.length));
      if (!scope) return refusal(401, 'invalid_token');
      if (!scope.split(' ').includes(state.scope)) return refusal(403, 'insufficient_scope');
      const response = await handler.fetch(request);
      return response.body ? response : new Response('', response);
    },
  };
  const { url: base, close } = await listen((url, init) => {
    const { pathname } = new URL(url);
    state.paths.push(pathname);
    return routes[pathname]?.(new Request(url, init)) ?? new Response('', { status: 404 });
  });
  return { url: `${base}/mcp`, state, close };
}

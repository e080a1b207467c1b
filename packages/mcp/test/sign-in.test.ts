import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadMcpConfig } from '@bridle/mcp';
import { expect, it, onTestFinished } from 'vitest';
import { oauthServer } from './oauth-server.ts';
import { connect, scratch, unruly, use } from './support.ts';

const ADA = [{ status: 'ok', text: 'Ada' }];
const whoami = async (plugin) => (await use(plugin, [['crm__whoami']])).results;
const browser = { open: (url) => fetch(url) };

async function start(metadata) {
  const { url, state, close } = await oauthServer(metadata);
  onTestFinished(close);
  const credentials = join(scratch(), 'tokens');
  return { url, state, credentials, open: () => connect({ crm: { url } }, { credentials }) };
}

it('a server that wants a sign-in says so, and nothing is registered until the host asks', async () => {
  const { state, open } = await start();
  const plugin = await open();
  expect(plugin.status()).toMatchObject([{ state: 'failed', needsSignIn: true }]);
  expect(new Set(state.paths)).toEqual(new Set(['/mcp']));
  await plugin.signIn('crm', browser);
  expect(plugin.status()).toEqual([{ name: 'crm', state: 'connected', tools: ['crm__whoami'] }]);
  expect(await whoami(plugin)).toEqual(ADA);
});

it('a sign-in is kept in a private file, for that URL only', async () => {
  const { credentials, open } = await start();
  await (await open()).signIn('crm', browser);
  expect(readdirSync(credentials).map((file) => statSync(join(credentials, file)).mode & 0o777)).toEqual([0o600]);
  expect(await whoami(await open())).toEqual(ADA);
  const other = await start();
  await connect({ crm: { url: other.url } }, { credentials });
  expect(new Set(other.state.paths)).toEqual(new Set(['/mcp']));
});

it('an expired token is refreshed for every host that shares the folder, and a revoked one needs the user', async () => {
  const { state, open } = await start();
  const plugin = await open();
  await plugin.signIn('crm', browser);
  const second = await open();
  state.access.clear();
  expect(await whoami(plugin)).toEqual(ADA);
  expect(await whoami(second)).toEqual(ADA);
  state.access.clear();
  state.refresh.clear();
  const [{ text }] = await whoami(plugin);
  expect(text).toBe('The MCP server "crm" failed: it wants authorization. Sign in to it, or check its "headers".');
  expect(plugin.status()).toMatchObject([{ needsSignIn: true }]);
});

it('a scope that a call lacked is asked for at the next sign-in, beside those already granted', async () => {
  const { state, open } = await start();
  const plugin = await open();
  await plugin.signIn('crm', browser);
  state.scope = 'write';
  expect(await whoami(plugin)).toMatchObject([{ status: 'error' }]);
  await plugin.signIn('crm', browser);
  expect([...state.access.values()]).toEqual(['read', 'read write']);
});

it('a client that .mcp.json names is used without registering', async () => {
  const { url, state } = await start({ registration_endpoint: undefined });
  const file = join(scratch(), '.mcp.json');
  writeFileSync(file, JSON.stringify({ mcpServers: { crm: { url, oauth: { clientId: 'ours' } } } }));
  const plugin = await connect(await loadMcpConfig(file));
  await plugin.signIn('crm', browser);
  expect(state.clients).toEqual(['ours']);
  expect(await whoami(plugin)).toEqual(ADA);
});

it('a refused sign-in rejects, and leaves the earlier one in place', async () => {
  const { state, open } = await start();
  const plugin = await open();
  await plugin.signIn('crm', browser);
  state.refuse = true;
  await expect(plugin.signIn('crm', browser)).rejects.toThrow('"crm" failed: it was refused (access_denied).');
  expect(await whoami(await open())).toEqual(ADA);
});

it('a redirect with another state is ignored, and a signal ends the wait', async () => {
  const plugin = await (await start()).open();
  const controller = new AbortController();
  async function open(url) {
    const response = await fetch(`${new URL(url).searchParams.get('redirect_uri')}?code=x&state=other`);
    controller.abort(new Error(`Stopped after ${response.status}`));
  }
  await expect(plugin.signIn('crm', { open, signal: controller.signal })).rejects.toThrow('Stopped after 404');
});

it('a sign-in page that is not on the web is never opened', async () => {
  const plugin = await (await start({ authorization_endpoint: 'calculator://add' })).open();
  const opened = [];
  await expect(plugin.signIn('crm', { open: (url) => opened.push(url) })).rejects.toThrow('"crm" failed');
  expect(opened).toEqual([]);
});

it('a stdio server has no sign-in', async () => {
  const plugin = await connect({ s: unruly([]) });
  await expect(plugin.signIn('s', browser)).rejects.toThrow('only a server with a "url"');
});

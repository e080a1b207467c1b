import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { LookupFunction } from 'node:net';
import { canonicalizeHost, resolveParentProxy } from '@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js';
import {
  createResolvedAddressGuard,
  isResolvedAddressDenied,
} from '@anthropic-ai/sandbox-runtime/dist/sandbox/resolved-address-guard.js';
import { type HostPolicy, hostRefusal, permits } from './hosts.ts';
import { lendLogins } from './logins.ts';

/**
 * The server that every connection out of a thread's sandbox reaches. It listens nowhere, and is handed its sockets.
 * `token` is asked of clients where other programs could connect too.
 */
export async function createProxy(policy: HostPolicy, token: string | undefined): Promise<Server> {
  // It is slow to load, and most commands never connect.
  const { createHttpProxyServer } = await import('@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js');
  const guard = createResolvedAddressGuard({ allowedDomains: policy.listed });
  const parentProxy = resolveParentProxy();
  const lookupFor =
    (port: number): LookupFunction =>
    (host, options, callback) =>
      guard.lookupFor(port)(host, options, (error, ...found) => {
        if (isResolvedAddressDenied(error)) policy.onRefused(host, `it ${error.reason}`);
        callback(error, ...found);
      });
  const proxy = createHttpProxyServer({
    proxyAuthToken: token,
    parentProxy,
    lookupFor,
    filter(port, named) {
      const host = canonicalizeHost(named) ?? named;
      if (!permits(policy, host, port)) {
        policy.onRefused(host, hostRefusal(host));
        return false;
      }
      if (!parentProxy || !policy.granted().includes(host)) return true;
      // The host's own proxy looks the name up for itself, and may be the only one that can.
      return new Promise((resolve) => lookupFor(port)(host, {}, (error) => resolve(!isResolvedAddressDenied(error))));
    },
    ...(await lendLogins(policy.mirrors?.logins ?? [])),
  });

  function onRequest(request: IncomingMessage, response: ServerResponse): void {
    const path = request.url ?? '';
    if (path.startsWith('/')) {
      // The client takes this server for a mirror, not for a proxy.
      const prefix = `/${token ?? 'bridle'}/`;
      const isRoute = path.startsWith(prefix);
      const target = isRoute
        ? policy.mirrors?.route(path.slice(prefix.length))
        : `http://${request.headers.host}${path}`;
      if (!target) return void response.writeHead(404).end();
      request.url = target;
      if (isRoute && token) request.headers['proxy-authorization'] = `Basic ${btoa(`bridle:${token}`)}`;
    }
    proxy.emit('request', request, response);
  }
  return createServer(onRequest).on('connect', (...tunnel) => proxy.emit('connect', ...tunnel));
}

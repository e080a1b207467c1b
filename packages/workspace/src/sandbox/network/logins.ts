import { readFileSync } from 'node:fs';
import querystring from 'node:querystring';
import type { HttpProxyServerOptions } from '@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js';
import type { MitmCA } from '@anthropic-ai/sandbox-runtime/dist/sandbox/mitm-ca.js';
import type { Login } from '../packages/mirrors.ts';
import { sharedFile } from '../shared-file.ts';

/** Where npm's registries and Artifactory list tokens or answer with the login itself. A package may be named `auth`. */
const ACCOUNT_PAGES = /\/-\/(npm|user)\/|\/api\/npm\/(auth\/?$|[^/]+\/auth\/(?!-\/).)/i;

let made: Promise<{ authority: MitmCA; bundle: string }> | undefined;

/** The proxy's options for adding the user's logins to downloads from their mirrors. Commands never hold one. */
export async function lendLogins(logins: readonly Login[]): Promise<Partial<HttpProxyServerOptions>> {
  if (logins.length === 0) return {};
  const secure = logins.map(({ prefix }) => new URL(prefix)).filter(({ protocol }) => protocol === 'https:');
  return {
    mitmCA: secure.length > 0 ? (await certificates()).authority : undefined,
    shouldTerminateTLS: (host, port) => secure.some((url) => url.hostname === host && Number(url.port || 443) === port),
    // Only a login for an http: mirror matches a plain request.
    plaintextHeaderSet: true,
    async filterRequest({ method, url }) {
      const authorization = loginFor(logins, method, url);
      return { action: 'allow', ...(authorization && { setHeaders: [['authorization', authorization]] }) };
    },
  };
}

/** A login is lent for reading below its mirror's address, so a command can neither publish nor manage tokens. */
function loginFor(logins: readonly Login[], method: string, address: string): string | undefined {
  const { origin, pathname } = new URL(address);
  // As a server may read it.
  const path = querystring.unescape(pathname).replace(/\/+/g, '/');
  if (!/^(GET|HEAD)$/.test(method) || path.includes('..') || ACCOUNT_PAGES.test(path)) return undefined;
  const matching = logins.filter(({ prefix }) => `${origin}${pathname}`.startsWith(prefix));
  return matching.toSorted((a, b) => b.prefix.length - a.prefix.length)[0]?.authorization;
}

/** To add a login to an https: request the proxy must open it, so commands have to trust its certificates. */
export async function trustedCertificates(): Promise<{ file: string; variables: Record<string, string> }> {
  const file = sharedFile((await certificates()).bundle);
  const names = [
    ...['SSL_CERT_FILE', 'NODE_EXTRA_CA_CERTS', 'PIP_CERT', 'REQUESTS_CA_BUNDLE', 'CURL_CA_BUNDLE'],
    ...['CARGO_HTTP_CAINFO', 'GIT_SSL_CAINFO'],
  ];
  return { file, variables: Object.fromEntries(names.map((name) => [name, file])) };
}

function certificates(): Promise<{ authority: MitmCA; bundle: string }> {
  made ??= import('@anthropic-ai/sandbox-runtime/dist/sandbox/mitm-ca.js').then((runtime) => {
    const { certPem, keyPem } = runtime.generateCa({ cn: 'Bridle sandbox' });
    const extraCaCertPaths = [process.env.SSL_CERT_FILE ?? '/etc/ssl/certs/ca-certificates.crt'];
    const authority = runtime.createMitmCA({ caCertPem: certPem, caKeyPem: keyPem, extraCaCertPaths });
    const bundle = readFileSync(authority.trustBundlePath, 'utf8');
    // This removes only the runtime's copy of the bundle. The key is never written.
    runtime.disposeMitmCASync(authority);
    return { authority, bundle };
  });
  return made;
}

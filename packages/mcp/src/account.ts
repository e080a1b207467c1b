import {
  type AuthProvider,
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import type { CredentialStore, Credentials } from './credentials.ts';
import { listenForRedirect } from './redirect.ts';
import type { McpHttpServer } from './server.ts';
import { settled } from './settled.ts';

/** What a server said that it wants when it refused a request. */
interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
}

const REFRESH_TIMEOUT_MS = 30_000;

/**
 * The user's OAuth sign-in at one server. As the transport's `AuthProvider` it only sends and refreshes tokens:
 * nothing is registered, and no browser is wanted, until the host calls `signIn`.
 */
export class Account implements AuthProvider {
  readonly url: string;
  readonly #oauth: McpHttpServer['oauth'];
  readonly #store: CredentialStore;
  #challenge: Challenge = {};
  #refreshing?: Promise<void>;

  constructor(server: McpHttpServer, store: CredentialStore) {
    this.url = server.url;
    this.#oauth = server.oauth;
    this.#store = store;
  }

  /** Reads the store each time, since another process may have signed in or refreshed. */
  async token(): Promise<string | undefined> {
    return (await this.#store.get(this.url))?.tokens?.access_token;
  }

  onUnauthorized({ response }: { response: Response }): Promise<void> {
    this.noteChallenge(extractWWWAuthenticateParams(response));
    // A refresh token may be good for one use only.
    this.#refreshing ??= this.#refresh().finally(() => {
      this.#refreshing = undefined;
    });
    return this.#refreshing;
  }

  /** Remembers what the next sign-in has to ask for. */
  noteChallenge({ resourceMetadataUrl = this.#challenge.resourceMetadataUrl, scope }: Challenge): void {
    this.#challenge = { resourceMetadataUrl, scope: computeScopeUnion(this.#challenge.scope, scope) };
  }

  /** An earlier sign-in stays in the store until this one has its tokens. */
  async signIn(open: (url: string) => unknown, signal: AbortSignal): Promise<void> {
    const serverUrl = this.url;
    const oauth = this.#oauth;
    const granted = (await this.#store.get(serverUrl))?.tokens?.scope;
    const options = {
      serverUrl,
      resourceMetadataUrl: this.#challenge.resourceMetadataUrl,
      scope: computeScopeUnion(granted, this.#challenge.scope),
      fetchFn: fetchUntil(signal),
    };
    const redirect = await listenForRedirect(oauth?.callbackPort);
    try {
      const client = oauth?.clientId ? { client_id: oauth.clientId, client_secret: oauth.clientSecret } : undefined;
      const credentials: Credentials = { redirectUrl: redirect.url, client };
      const provider: OAuthClientProvider = {
        ...providerOn(credentials),
        state: () => redirect.state,
        async redirectToAuthorization(url): Promise<void> {
          // The host gives this to the system's opener, which would also start a program for another scheme.
          if (!/^https?:$/.test(url.protocol)) throw new Error('its sign-in page is not a web address.');
          await open(url.href);
        },
      };
      await settled(auth(provider, options), signal);
      const answer = await settled(redirect.answer, signal);
      const authorizationCode = answer.get('code');
      if (!authorizationCode) throw new Error(`it was refused (${answer.get('error') ?? 'no reason given'}).`);
      await auth(provider, { ...options, authorizationCode, iss: answer.get('iss') ?? undefined });
      await this.#store.set(serverUrl, credentials);
    } finally {
      redirect.close();
    }
  }

  async #refresh(): Promise<void> {
    const serverUrl = this.url;
    const stored = await this.#store.get(serverUrl);
    if (!stored?.tokens?.refresh_token) throw new UnauthorizedError();
    const credentials = { ...stored };
    const fetchFn = fetchUntil(AbortSignal.timeout(REFRESH_TIMEOUT_MS));
    const outcome = await auth(providerOn(credentials), { serverUrl, fetchFn }).catch(() => undefined);
    if (outcome === 'AUTHORIZED') return this.#store.set(serverUrl, credentials);
    // Another process may have used the refresh token first, and stored what it got.
    if ((await this.token()) === stored.tokens.access_token) throw new UnauthorizedError();
  }
}

function fetchUntil(signal: AbortSignal): (url: string | URL, init?: RequestInit) => Promise<Response> {
  return (url, init) => fetch(url, { ...init, signal });
}

/** The official client's view of `credentials`, which it fills in as it goes. */
function providerOn(credentials: Credentials): OAuthClientProvider {
  let verifier = '';
  const save = (fields: Partial<Credentials>): void => void Object.assign(credentials, fields);
  return {
    // The default is the console, which belongs to the host.
    sdkLogger: {},
    redirectUrl: credentials.redirectUrl,
    clientMetadata: {
      client_name: 'Bridle',
      redirect_uris: [credentials.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    clientInformation: () => credentials.client,
    saveClientInformation: (client) => save({ client }),
    discoveryState: () => credentials.discovery,
    saveDiscoveryState: (discovery) => save({ discovery }),
    tokens: () => credentials.tokens,
    saveTokens: (tokens) => save({ tokens }),
    codeVerifier: () => verifier,
    saveCodeVerifier(value): void {
      verifier = value;
    },
    redirectToAuthorization(): void {},
  };
}

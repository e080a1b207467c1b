import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type {
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';

/** What one sign-in leaves behind: enough to refresh its tokens without the user. */
export interface Credentials {
  redirectUrl: string;
  client?: StoredOAuthClientInformation;
  discovery?: OAuthDiscoveryState;
  tokens?: StoredOAuthTokens;
}

/** Credentials by the server's URL, and never by its name, which any project's file could reuse for another URL. */
export interface CredentialStore {
  get(url: string): Promise<Credentials | undefined>;
  set(url: string, credentials: Credentials): Promise<void>;
}

/** Keeps them in files that only their owner can read or, with no folder, in memory. */
export function credentialStore(folder: string | undefined): CredentialStore {
  if (folder === undefined) {
    const kept = new Map<string, Credentials>();
    return { get: async (url) => kept.get(url), set: async (url, credentials) => void kept.set(url, credentials) };
  }
  const fileOf = (url: string): string => join(folder, `${createHash('sha256').update(url).digest('hex')}.json`);
  return {
    // A missing or damaged file means that the user has to sign in.
    get: (url) =>
      readFile(fileOf(url), 'utf8')
        .then(JSON.parse)
        .catch(() => undefined),
    async set(url, credentials): Promise<void> {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const draft = join(folder, `${randomUUID()}.tmp`);
      await writeFile(draft, JSON.stringify({ v: 1, ...credentials }), { mode: 0o600 });
      await rename(draft, fileOf(url));
    },
  };
}

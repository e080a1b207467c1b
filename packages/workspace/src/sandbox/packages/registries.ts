import type { Mirrors } from './mirrors.ts';

/** The hosts that each public registry needs, and what stops its clients from trying a refused one again and again. */
const REGISTRIES: { hosts: string[]; noRetries: string[] }[] = [
  { hosts: ['registry.npmjs.org'], noRetries: ['npm_config_fetch_retries', 'pnpm_config_fetch_retries'] },
  { hosts: ['pypi.org', 'files.pythonhosted.org'], noRetries: ['PIP_RETRIES', 'UV_HTTP_RETRIES'] },
  { hosts: ['index.crates.io', 'static.crates.io'], noRetries: ['CARGO_NET_RETRY'] },
  { hosts: ['proxy.golang.org', 'sum.golang.org'], noRetries: [] },
];

/** The other hosts that a command will need next, so that one approval is enough. */
export function companionsOf(host: string): string[] {
  return REGISTRIES.find(({ hosts }) => hosts.includes(host))?.hosts ?? [host];
}

/** Variables that make a package manager give up at once where its registry would be refused. */
export function withoutRetries(isOpen: (host: string) => boolean, { addresses }: Mirrors): Record<string, string> {
  const hasOpenMirror = addresses.some(
    ({ hostname }) => isOpen(hostname) && !REGISTRIES.some(({ hosts }) => hosts.includes(hostname)),
  );
  const closed = hasOpenMirror ? [] : REGISTRIES.filter(({ hosts }) => !hosts.every(isOpen));
  return Object.fromEntries(closed.flatMap(({ noRetries }) => noRetries.map((name) => [name, '0'])));
}

import { isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import { matchesDomainPatternWithPort } from '@anthropic-ai/sandbox-runtime/dist/sandbox/domain-pattern.js';
import { createResolvedAddressGuard } from '@anthropic-ai/sandbox-runtime/dist/sandbox/resolved-address-guard.js';
import type { Mirrors } from '../packages/mirrors.ts';

/** Where one thread's commands may connect. */
export interface HostPolicy {
  /** The host application's `allowedHosts`. */
  listed: readonly string[];
  /** The hosts that have been approved so far. */
  granted(): readonly string[];
  /** `why` is given if no approval would help, and `direct` if the program did not use the proxy. */
  onRefused(host: string, why?: string, direct?: boolean): void;
  mirrors?: Mirrors;
}

export const NO_HOSTS: HostPolicy = { listed: [], granted: () => [], onRefused() {} };

export function permits(
  { listed, granted }: Pick<HostPolicy, 'listed' | 'granted'>,
  host: string,
  port = 443,
): boolean {
  return granted().includes(host) || listed.some((pattern) => matchesDomainPatternWithPort(host, port, pattern));
}

/** A host that the model names, in the one spelling that is compared. It throws, in words for the model, on a bad one. */
export function checkHost(named: string): string {
  const text = named.trim().toLowerCase().replace(/\.$/, '');
  const bare = text.replace(/^\[(.*)\]$/, '$1');
  // This also turns the other spellings of an address, such as 2130706433, into the usual one.
  const host = isIP(bare) === 6 ? URL.parse(`http://[${bare}]`)?.hostname.slice(1, -1) : domainToASCII(text);
  if (!host || (!isIP(host) && (/[/?#\\\s]/.test(text) || !/^[\w-]{1,63}(\.[\w-]{1,63})*$/.test(host)))) {
    const meant = URL.parse(text.includes('://') ? text : `http://${text}`)?.hostname;
    const example = meant && !meant.includes('*') ? meant : 'example.com';
    throw new Error(`hosts: ${JSON.stringify(named)} is not one exact host. Give only its name, such as ${example}.`);
  }
  return host;
}

/** Why a host is never granted, as far as its name tells. The addresses of a name are checked at each connection. */
export function hostRefusal(host: string): string | undefined {
  // The guard trusts an address that is asked for outright, so it is shown one as the answer for a name.
  const isClosed = isIP(host)
    ? !createResolvedAddressGuard().permits('name.invalid', host, 0)
    : /(^|\.)localhost$/.test(host);
  return isClosed ? "it is the host's own machine or a link-local address" : undefined;
}

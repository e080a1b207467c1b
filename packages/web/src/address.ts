import { BridleError } from '@bridle/core';
import ipaddr from 'ipaddr.js';

/** Whether a URL may be fetched from an IP address. */
export type Guard = (url: URL, address: string) => boolean;

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

/** Only ordinary public addresses pass, so a range that nobody thought of is refused. */
export function isPublic(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const ip = ipaddr.process(address);
  if (ip.kind() === 'ipv4') return ip.range() === 'unicast';
  // On an IPv6-only network every IPv4 site is reached through this prefix.
  if (ip.match(NAT64)) return isPublic(ip.toByteArray().slice(12).join('.'));
  return ip.range() === 'unicast' && ip.match(GLOBAL_IPV6);
}

/** Passes public addresses, and those that the host allows: all, or by host, `host:port` or CIDR range. */
export function createGuard(allowPrivate: boolean | readonly string[]): Guard {
  if (allowPrivate === true) return () => true;
  if (allowPrivate !== false && !Array.isArray(allowPrivate)) {
    throw new BridleError('invalid-option', 'web: allowPrivate must be true, false or a list of hosts.');
  }
  const rules = (allowPrivate || []).map(parseRule);
  return (url, address) => isPublic(address) || rules.some((rule) => rule(url, address));
}

function parseRule(rule: string): Guard {
  if (ipaddr.isValidCIDR(rule)) {
    const range = ipaddr.parseCIDR(rule);
    return (_, address) => {
      const ip = ipaddr.process(address);
      return ip.kind() === range[0].kind() && ip.match(range);
    };
  }
  const host = ipaddr.IPv6.isValid(rule) ? `[${rule}]` : rule;
  const hostname = /[/*@?#]/.test(host) ? undefined : URL.parse(`http://${host}`)?.hostname;
  if (!hostname) {
    const forms = 'a host, host:port or range, such as wiki.internal, localhost:3000 or 10.0.0.0/8';
    throw new BridleError('invalid-option', `web: "${rule}" in allowPrivate is not ${forms}.`);
  }
  const port = /:(\d+)$/.exec(host)?.[1];
  return (url) => {
    const asked = url.port || (url.protocol === 'https:' ? '443' : '80');
    return url.hostname === hostname && (port === undefined || port === asked);
  };
}

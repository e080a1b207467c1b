import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse, stringify } from 'ini';
import { basic, type Mirrors } from './mirrors.ts';

const REGISTRY = /^(@[^:]+:)?registry$/;
/** The file is hidden as a whole, so only settings that are known to be no secret are passed on. */
const HARMLESS =
  /^(cafile|strict-ssl|fund|audit|save-(exact|prefix)|ignore-scripts|legacy-peer-deps|engine-strict|nodedir|package-lock|omit-lockfile-registry-resolved|min(imum)?-release-age|before|node-linker|shamefully-hoist|(auto-install|strict)-peer(s|-dependencies))$/;
/** A login for the public registry is for publishing, and no mirror. */
const PUBLIC = /^https?:\/\/registry\.(npmjs\.org|yarnpkg\.com)\b/;

/** The registries in the user's .npmrc, which pnpm reads too. */
export function readNpm(mirrors: Mirrors): void {
  const { npm_config_userconfig, NPM_CONFIG_USERCONFIG } = process.env;
  const usual = join(homedir(), '.npmrc');
  // `npm run` sets the lower-case name to the usual place, under the home folder of its own time.
  const named =
    NPM_CONFIG_USERCONFIG ?? (npm_config_userconfig?.endsWith('/.npmrc') ? undefined : npm_config_userconfig);
  const file = named ?? usual;
  const settings = parse(mirrors.read(file) ?? '');
  const value = (key: string): string =>
    String(settings[key] ?? '').replace(/\$\{(\w+)\??\}/g, (_, name) => process.env[name] ?? '');
  const loginAt = (scope: string): string | undefined => {
    if (value(`${scope}_authToken`)) return `Bearer ${value(`${scope}_authToken`)}`;
    if (value(`${scope}_auth`)) return `Basic ${value(`${scope}_auth`)}`;
    const password = Buffer.from(value(`${scope}_password`), 'base64').toString();
    return password ? basic(value(`${scope}username`), password) : undefined;
  };

  const kept = Object.keys(settings).filter((key) => REGISTRY.test(key) || HARMLESS.test(key));
  const clean = Object.fromEntries(
    kept.map((key) => [key, REGISTRY.test(key) ? mirrors.withoutLogins(value(key)) : settings[key]]),
  );
  // A project's own .npmrc may name a registry whose login is here.
  for (const scope of new Set(Object.keys(settings).flatMap((key) => /^\/\/.*:(?=_auth|_password)/.exec(key) ?? []))) {
    const address = scope.slice(0, -1);
    const isPlain = mirrors.addresses.some(({ href }) => href.startsWith(`http:${address}`));
    const url = `${isPlain ? 'http' : 'https'}:${address}`;
    if (!PUBLIC.test(url)) mirrors.add(url, loginAt(scope));
  }
  if (clean.registry && !PUBLIC.test(clean.registry) && loginAt('')) mirrors.add(clean.registry, loginAt(''));
  if (named) mirrors.standIn(file, stringify(clean));
  if (kept.length > 0) mirrors.npmrc = stringify(clean);
}

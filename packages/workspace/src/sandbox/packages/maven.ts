import { homedir } from 'node:os';
import { join } from 'node:path';
import { basic, type Mirrors } from './mirrors.ts';

/** Stands for the proxy's address until a command's network is known. */
const PROXY = 'http://proxy.invalid';
const SECRET = /pass|token|secret|key|credential/i;

type Element = { [name: string]: Element | Element[] | string | undefined };

/** The user's settings.xml without its servers' passwords. Maven ignores the proxy variables, so it always needs one. */
export async function readMaven(mirrors: Mirrors): Promise<void> {
  const file = join(homedir(), '.m2/settings.xml');
  const text = mirrors.read(file);
  if (!text) return;
  const [{ XMLParser }, { default: XMLBuilder }] = await Promise.all([
    import('fast-xml-parser'),
    import('fast-xml-builder'),
  ]);
  let settings: Element = {};
  try {
    settings = new XMLParser({ parseTagValue: false }).parse(text).settings || {};
  } catch {
    // It may hold passwords all the same.
  }
  const expand = (value: unknown): string =>
    String(value ?? '').replace(/\$\{(?:env\.(\w+)|user\.home)\}/g, (_, name) =>
      name ? (process.env[name] ?? '') : homedir(),
    );
  const servers = [(settings.servers as Element | undefined)?.server ?? []].flat() as Element[];

  function clean(element: Element): void {
    if (typeof element.url === 'string') {
      const url = mirrors.withoutLogins(expand(element.url));
      const server = servers.find(({ id }) => id === element.id);
      if (server?.password) mirrors.add(url, basic(expand(server.username), expand(server.password)));
      // Java would not trust the proxy's certificates, so it asks the proxy itself for what needs a login.
      const needsLogin = mirrors.logins.some(({ prefix }) => `${url}/`.startsWith(prefix));
      element.url = needsLogin ? `${PROXY}/${mirrors.routes.push(url) - 1}` : url;
    }
    for (const [name, value] of Object.entries(element)) {
      if (SECRET.test(name)) delete element[name];
      else if (name !== 'url' && typeof value === 'string') element[name] = value.replace(/\/\/[^/\s]*@/g, '//');
      else for (const child of [value].flat()) if (typeof child === 'object') clean(child);
    }
  }
  const { mirrors: listed, profiles, activeProfiles, pluginGroups, localRepository } = settings;
  const kept = { mirrors: listed, profiles, activeProfiles, pluginGroups };
  clean(kept);
  mirrors.maven = { xml: new XMLBuilder({}).build(kept), repository: expand(localRepository) || undefined };
  mirrors.standIn(file, `<settings>${mirrors.maven.xml}</settings>\n`);
}

/** The settings.xml for commands whose proxy is at `port`. */
export function mavenSettings({ maven }: Mirrors, { port, token }: { port: number; token?: string }): string {
  const login = token ? `<username>bridle</username><password>${token}</password>` : '';
  const proxies = ['http', 'https'].map(
    (protocol) =>
      `<proxy><id>${protocol}</id><protocol>${protocol}</protocol><host>127.0.0.1</host><port>${port}</port>${login}` +
      '<nonProxyHosts>localhost|127.0.0.1</nonProxyHosts></proxy>',
  );
  const own = maven.xml.replaceAll(PROXY, `http://127.0.0.1:${port}/${token ?? 'bridle'}`);
  return `<settings><proxies>${proxies.join('')}</proxies>${own}</settings>\n`;
}

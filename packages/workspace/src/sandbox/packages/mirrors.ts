import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { real } from '../../boundary/guards.ts';
import { statOf } from '../../boundary/scan.ts';

const ADDRESS = /https?:\/\/[^\s"'<>,|]+/g;
const COMMENT = /(^|\s)[#;]/;

/** A header that the proxy adds to downloads from below an address. */
export interface Login {
  prefix: string;
  authorization: string;
}

/** The user's settings for package managers, split into what commands may see and what they may not. */
export class Mirrors {
  readonly logins: Login[] = [];
  /** By real path, the text that commands find in place of a file that holds secrets. */
  readonly standIns = new Map<string, string>();
  readonly variables: Record<string, string> = {};
  /** Every mirror's address. */
  readonly addresses: URL[] = [];
  /** The addresses that commands reach as paths on the proxy itself. */
  readonly routes: string[] = [];
  /** The elements of Maven's settings.xml that commands get, as XML, and where the user's repository is. */
  maven: { xml: string; repository?: string } = { xml: '' };
  /** The harmless part of the user's .npmrc. */
  npmrc?: string;
  readonly #isDenied: (path: string) => boolean;

  constructor(isDenied: (path: string) => boolean) {
    this.#isDenied = isDenied;
  }

  /** The ports of plain mirrors on the host's loopback, which no program would send to a proxy. */
  get loopbackPorts(): number[] {
    const local = this.addresses.filter(
      (url) => url.protocol === 'http:' && /^(localhost|127\.0\.0\.1)$/.test(url.hostname),
    );
    return [...new Set(local.map((url) => Number(url.port)))].filter((port) => port > 1023).sort();
  }

  /** The address that a path such as `0/org/junit/maven-metadata.xml` stands for. */
  route(path: string): string | undefined {
    const [, index, rest] = /^(\d+)\/(.*)$/.exec(path) ?? [];
    const address = this.routes[Number(index)];
    return address && `${address.replace(/\/$/, '')}/${rest}`;
  }

  /** A file's text, unless it is absent or the host has listed it in `denyRead`. */
  read(file: string): string | undefined {
    const [path] = statOf(file) ? real(file) : [];
    try {
      return path && !this.#isDenied(path) ? readFileSync(path, 'utf8') : undefined;
    } catch {
      return undefined;
    }
  }

  standIn(file: string, text: string): void {
    for (const path of real(file)) this.standIns.set(path, text);
  }

  /** Notes a mirror, and the login for it if there is one. */
  add(address: string, authorization?: string): void {
    const url = URL.parse(address.replace(/^sparse\+/, ''));
    if (!url || !/^https?:$/.test(url.protocol)) return;
    this.addresses.push(url);
    const header = authorization ?? this.#netrcLogin(url.hostname);
    // An index keeps its files beside itself, not below.
    const folder = url.pathname.replace(/\/?$/, '/').replace(/\/(\+?simple|index)\/$/, '/');
    if (header) this.logins.push({ prefix: url.origin + folder, authorization: header });
  }

  /** Notes each address in a text, unless it is commented out, and returns the text without user names and passwords. */
  withoutLogins(text: string): string {
    return text.replace(ADDRESS, (address, at: number) => {
      const clean = address.replace(/\/\/[^/]*@/, '//');
      if (COMMENT.test(text.slice(text.lastIndexOf('\n', at) + 1, at))) return clean;
      const { username = '', password = '' } = URL.parse(address) ?? {};
      this.add(clean, clean === address ? undefined : basic(decode(username), decode(password)));
      return clean;
    });
  }

  #netrcLogin(host: string): string | undefined {
    const entries = this.read(join(homedir(), '.netrc'))?.split(/\b(?:machine|default)\s+/) ?? [];
    const words = entries.map((entry) => entry.split(/\s+/)).find(([name]) => name === host);
    const after = (key: string): string => (words?.includes(key) && words[words.indexOf(key) + 1]) || '';
    return words && basic(after('login'), after('password'));
  }
}

export function basic(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

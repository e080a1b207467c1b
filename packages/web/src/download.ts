import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, fetch, type Response } from 'undici';
import type { Guard } from './address.ts';

/** A response, read up to the size limit. */
export interface Download {
  /** After redirects. */
  url: URL;
  status: number;
  contentType: string;
  bytes: Buffer;
  /** Whether there was more. */
  cut: boolean;
}

const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = {
  'user-agent': 'Mozilla/5.0 (compatible; Bridle)',
  accept: 'text/markdown, text/html;q=0.9, text/plain;q=0.8, */*;q=0.5',
};

/** Takes `example.com/page` as https. */
export function parseUrl(text: string, base?: URL): URL {
  const typed = text.trim();
  const url = URL.parse(base || /^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed) ? typed : `https://${typed}`, base);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(`"${typed}" is not an http or https URL.`);
  if (url.username || url.password) throw new Error('A URL with a user name or password is not fetched.');
  return url;
}

/** Follows redirects itself, so that each one passes the guard. */
export async function download(start: URL, guard: Guard, maxBytes: number, signal: AbortSignal): Promise<Download> {
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const literal = url.hostname.replace(/^\[|\]$/g, '');
    if (isIP(literal) && !guard(url, literal)) throw refusal(url);
    // No connection is kept for later: another URL on it would skip the lookup, and with it the guard.
    const dispatcher = new Agent({ connect: { lookup: guardedLookup(url, guard) } });
    try {
      const response = await fetch(url, { dispatcher, signal, headers: HEADERS, redirect: 'manual' });
      const { status, headers } = response;
      const location = headers.get('location');
      if (!REDIRECTS.includes(status) || location === null) {
        return { url, status, contentType: headers.get('content-type') ?? '', ...(await read(response, maxBytes)) };
      }
      url = parseUrl(escapeBytes(location), url);
    } finally {
      await dispatcher.destroy();
    }
  }
  throw new Error(`It redirects more than ${MAX_REDIRECTS} times.`);
}

/** A header comes as one character for each byte, which a URL would encode as UTF-8 once more. */
function escapeBytes(header: string): string {
  return header.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The socket connects to the very addresses that were checked, so a name cannot change its answer in between. */
function guardedLookup(url: URL, guard: Guard): LookupFunction {
  return (hostname, options, callback) => {
    lookup(hostname, { ...options, all: true }, (error, addresses) => {
      if (error) return callback(error, []);
      const allowed = addresses.filter(({ address }) => guard(url, address));
      if (!allowed[0]) return callback(refusal(url), []);
      return options.all ? callback(null, allowed) : callback(null, allowed[0].address, allowed[0].family);
    });
  };
}

function refusal(url: URL): Error {
  return new Error(`${url.host} is a private or local address, which this application does not allow (allowPrivate).`);
}

/** Counts bytes after decompression. */
async function read({ body }: Response, maxBytes: number): Promise<Pick<Download, 'bytes' | 'cut'>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) break;
  }
  return { bytes: Buffer.concat(chunks, Math.min(size, maxBytes)), cut: size > maxBytes };
}

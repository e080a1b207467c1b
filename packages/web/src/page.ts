import { MIMEType } from 'node:util';
import { runInNewContext } from 'node:vm';
import { type ElementNode, htmlToMarkdown } from '@mdream/js';
import { decodeBuffer } from 'encoding-sniffer';
import type { Download } from './download.ts';

/** What the model is given for a response. */
export interface Page {
  text: string;
  image?: { mediaType: string; base64: string };
}

const TEXT = /^text\/|[/+](json|xml|yaml)$|\/(x-)?(javascript|ndjson|yaml|toml|sh)$/;
const IMAGE = /^image\/(png|jpeg|gif|webp)$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: by these the MIME Sniffing Standard tells binary from text
const BINARY = /[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]/;
const NOT_CONTENT = ['script', 'style', 'noscript', 'template', 'svg', 'iframe', 'nav'];
const ERROR_TEXT_LENGTH = 1000;
/** The converter's work grows with the square of this. */
const MAX_QUOTE_DEPTH = 20;
const CONVERSION_MS = 5000;

/** HTML as Markdown, other text as it is, and an image as an image. Throws for an HTTP error and for anything else. */
export function toPage({ url, status, contentType, bytes, cut }: Download): Page {
  const { essence, charset } = parseType(contentType);
  const mayBeText = !essence || TEXT.test(essence);
  const decoded = mayBeText
    ? decodeBuffer(bytes, { transportLayerEncodingLabel: charset, defaultEncoding: 'UTF-8' })
    : '';
  const isText = essence ? mayBeText : !BINARY.test(decoded);
  const source = isText ? decoded : '';
  const text = /html/.test(essence) ? toMarkdown(source, url) : source;
  if (status >= 400)
    throw new Error(`It answered ${status}. ${text.slice(0, ERROR_TEXT_LENGTH).toWellFormed()}`.trim());
  if (IMAGE.test(essence)) {
    if (cut) throw new Error(`It is an image of more than ${bytes.length} bytes.`);
    return { text: `Image at ${url}`, image: { mediaType: essence, base64: bytes.toString('base64') } };
  }
  if (!isText)
    throw new Error(`It is ${essence || 'binary, with no content type'}, and only text and images can be read.`);
  const extent = cut ? ` (only its first ${bytes.length} bytes)` : '';
  return { text: `Content of ${url}${extent}:\n\n${text.trim() || 'It has no text. It may need JavaScript.'}` };
}

function parseType(header: string): { essence: string; charset?: string } {
  try {
    const { essence, params } = new MIMEType(header);
    return { essence, charset: params.get('charset') ?? undefined };
  } catch {
    return { essence: '' };
  }
}

/** The converter is synchronous, so no signal can stop it on a hostile page. The timeout of `vm` can. */
function toMarkdown(html: string, url: URL): string {
  let base: URL | undefined;
  function processAttributes(node: ElementNode): void {
    if (node.name === 'base' && node.attributes?.href) base ??= URL.parse(node.attributes.href, url) ?? url;
    resolveLinks(node, base ?? url);
  }
  const convert = (): string =>
    htmlToMarkdown(html, {
      plugins: { filter: { exclude: NOT_CONTENT } },
      hooks: [{ processAttributes: checkQuoteDepth }, { processAttributes }],
    });
  try {
    return runInNewContext('convert()', { convert }, { timeout: CONVERSION_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Error(`Its HTML took more than ${CONVERSION_MS} ms to convert.`);
  }
}

function checkQuoteDepth(node: ElementNode): void {
  if (node.name !== 'blockquote') return;
  let depth = 0;
  for (let at: ElementNode | null | undefined = node; at; at = at.parent) if (at.name === 'blockquote') depth++;
  if (depth > MAX_QUOTE_DEPTH) throw new Error(`Its quotations nest more than ${MAX_QUOTE_DEPTH} deep.`);
}

function resolveLinks({ attributes }: ElementNode, url: URL): void {
  for (const name of ['href', 'src'].filter((name) => attributes?.[name])) {
    // An inline image would fill the result with base64.
    const target = URL.parse(attributes[name] ?? '', url);
    attributes[name] = target && target.protocol !== 'data:' ? target.href : '';
  }
}

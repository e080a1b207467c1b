import { readFile, realpath, stat } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isInside, MARKDOWN } from './folder.ts';
import type { Warn } from './warnings.ts';

/** The largest file that is read. */
export const MAX_FILE_BYTES = 1024 * 1024;
const SECRET = /[/\\](\.git[/\\]|\.env(?!.*\.(example|sample|template)$)(rc|\.[^/\\]*)?$)/i;

/** A file's text with `\n` line ends. Throws, with the cause, for anything but a text file within the size limit. */
export async function readText(path: string, warn: Warn): Promise<string> {
  const info = await stat(path);
  if (!info.isFile()) throw new Error('it is not a file.');
  if (info.size > MAX_FILE_BYTES) throw new Error(`it has ${info.size} bytes, and the limit is ${MAX_FILE_BYTES}.`);
  const text = legacyHookDecode(await readFile(path));
  if (text.includes('\0')) throw new Error('it is not text. Save it as UTF-8.');
  if (text.includes('\uFFFD')) warn(path, 'Some characters could not be read. Save it as UTF-8.');
  return text.replace(/\r\n?/g, '\n');
}

/**
 * The real path of a file that may go into a prompt. A cloned project must not be able to put a secret there, so a
 * link may leave `folder` only for a Markdown file.
 */
export async function followLink(path: string, folder: string): Promise<string> {
  const real = await realpath(path);
  if (SECRET.test(real) && !MARKDOWN.test(real)) throw new Error(`${real} may hold secrets.`);
  if (MARKDOWN.test(real) || isInside(await realpath(folder), real)) return real;
  throw new Error(`it links to ${real}, which is outside ${folder} and is not Markdown.`);
}

/** Throws if a file that belongs to `root` really lies elsewhere. */
export async function checkConfined(real: string, root: string): Promise<void> {
  if (!isInside(await realpath(root), real)) throw new Error(`it links out of ${root}, and "confine" is on.`);
}

/** The text on one line, cut between characters and ending in an ellipsis if it has more than `maxBytes`. */
export function oneLine(text: string, maxBytes: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (Buffer.byteLength(line) <= maxBytes) return line;
  const { read } = new TextEncoder().encodeInto(line, new Uint8Array(maxBytes - Buffer.byteLength('…')));
  return `${line.slice(0, read).trimEnd()}…`;
}

/** Stands in for a missing description. */
export function firstLine(body: string): string {
  return oneLine(/^.*/.exec(body.trimStart())?.[0].replace(/^#+/, '') ?? '', 200);
}

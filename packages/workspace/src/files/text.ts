import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

const SNIFFED_BYTES = 8000;
/** In text, at most this share of the characters are control codes or unreadable. */
const MAX_ODD_SHARE = 0.2;

/** Stands for a NUL in what the model is shown, because providers and databases refuse the real one. */
export const NUL_SIGN = '\u2400';

/** A file's text, without its BOM. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

export function isUtf16(bytes: Uint8Array): boolean {
  return getBOMEncoding(bytes)?.startsWith('utf-16') ?? false;
}

/** Judged by the start of a file. Source code with a stray NUL is still text. */
export function isBinary(bytes: Uint8Array): boolean {
  const text = decode(bytes.subarray(0, SNIFFED_BYTES));
  if (!text.includes('\0')) return false;
  const odd = text.match(/[^\P{Cc}\s]|\uFFFD/gu)?.length ?? 0;
  return text.includes('\0\0\0\0') || odd > text.length * MAX_ODD_SHARE;
}

export function showNuls(text: string): string {
  return text.replaceAll('\0', NUL_SIGN);
}

/** Undoes `showNuls` in what the model wrote for a file. */
export function restoreNuls(text: string, file: Buffer): string {
  return text.includes(NUL_SIGN) && file.includes(0) && !file.includes(NUL_SIGN)
    ? text.replaceAll(NUL_SIGN, '\0')
    : text;
}

/** Text as someone would type it from a screen: plain quotes, dashes and spaces, and one Unicode form. */
export function plain(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\u00AD\u200B\u2060\uFEFF]/g, '')
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[\u2018-\u201B\u2032\u02BC]/g, "'")
    .replace(/[\u201C-\u201F\u2033]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replaceAll('\u2026', '...');
}

/** For rising positions: the ending of the line there or, on a last line with none, of the one before. */
export function lineEndings(text: string): (at: number) => string {
  const last = text.lastIndexOf('\n');
  let next = -1;
  return (at) => {
    if (next < at) next = at > last ? last : text.indexOf('\n', at);
    return text[next - 1] === '\r' ? '\r\n' : '\n';
  };
}

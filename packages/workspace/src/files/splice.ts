import { isUtf8 } from 'node:buffer';
import { nearMatches, type Replacement } from './near-match.ts';
import { describeNearest } from './nearest.ts';
import { decode, lineEndings } from './text.ts';

/** How many spaces a model may have written for a tab, most likely first. */
const TAB_WIDTHS = [4, 2, 8];
const LISTED_LINES = 10;
const MAX_ADDED_BYTES = 10_000_000;

export interface Edit {
  oldText: string;
  newText: string;
  all: boolean;
}

interface Match {
  start: number;
  end: number;
}

/** An edit that was applied. `near` means that the file's text differed from `oldText` in more than tabs and endings. */
export interface Spliced {
  bytes: Buffer;
  lines: number[];
  near: boolean;
}

/**
 * Applies an edit and leaves every byte outside its matches alone. The work is done on latin1 strings, where a
 * character is a byte, so the rest of the file need not be valid in any encoding.
 */
export function splice(bytes: Buffer, edit: Edit, name: string): Spliced {
  const [search, replacement] = [asBytes(edit.oldText), asBytes(edit.newText)];
  if (search === '') throw new Error('old_string is empty. To create, replace or append to a file, use write_file.');
  if (search === replacement) {
    throw new Error('old_string and new_string are the same, so nothing would change. Put the new text in new_string.');
  }
  const utf8 = isUtf8(bytes);
  if (/[\x80-\xff]/.test(search + replacement) && !utf8) {
    throw new Error(`${name} is not UTF-8, so only ASCII text can be matched or added. Convert it first, with iconv.`);
  }

  let text = bytes.toString('latin1');
  const { matches, tabWidth } = find(text, search, edit.all);
  const near = matches.length === 0;
  // Typography is a matter of characters, not bytes.
  const encoding = near && utf8 ? 'utf8' : 'latin1';
  if (near) text = bytes.toString(encoding);
  const nearly = near ? nearMatches(text, edit.oldText, edit.newText) : [];
  const lines = lineNumbers(text, near ? nearly : matches);
  if (lines.length === 0)
    throw new Error(`old_string is not in ${name}. ${describeNearest(decode(bytes), edit.oldText)}`);
  if (lines.length > 1 && !edit.all) {
    throw new Error(
      `old_string matches ${lines.length} places in ${name} (${listLines(lines)}). Include more context, or set replace_all.`,
    );
  }
  if (lines.length * (replacement.length - search.length) > MAX_ADDED_BYTES) {
    throw new Error(
      `This would add over ${MAX_ADDED_BYTES} bytes to ${name}, in ${lines.length} places. Use the shell.`,
    );
  }

  const endingAt = lineEndings(text);
  const styled = matches.map(({ start, end }): Replacement => {
    const matched = text.slice(start, end);
    // A model that spells out carriage returns means what it writes.
    const verbatim = matched === search && (search.includes('\r') || !(tabWidth || replacement.includes('\n')));
    const style = { ending: endingAt(start), tabWidth, indentFirst: isLineStart(text, start) };
    return { start, end, text: verbatim ? replacement : restyle(matched, search, replacement, style) };
  });
  let result = '';
  let done = 0;
  for (const each of near ? nearly : styled) {
    result += text.slice(done, each.start) + each.text;
    done = each.end;
  }
  return { bytes: Buffer.from(result + text.slice(done), encoding), lines, near };
}

export function listLines(lines: number[]): string {
  const more = lines.length > LISTED_LINES ? ', …' : '';
  return `line${lines.length > 1 ? 's' : ''} ${lines.slice(0, LISTED_LINES).join(', ')}${more}`;
}

function asBytes(text: string): string {
  return Buffer.from(text.replace(/^\uFEFF/, '')).toString('latin1');
}

/** Exact matches, or else those that differ in line endings, or else in tabs against spaces too. */
function find(text: string, search: string, all: boolean): { matches: Match[]; tabWidth?: number } {
  // To replace every match in a file with mixed endings, the exact ones are not enough.
  if (!all || search.includes('\r') || !search.includes('\n')) {
    const exact = positions(text, search, all).map((start) => ({
      // Never split a CRLF.
      start: search.startsWith('\n') && text[start - 1] === '\r' ? start - 1 : start,
      end: start + search.length,
    }));
    if (exact.length > 0) return { matches: exact };
  }
  // No tolerance helps if the words themselves are absent, and each costs a copy of the file.
  if (!search.split(/[ \t\r\n]+/, 3).every((word) => text.includes(word))) return { matches: [] };
  for (const tabWidth of [undefined, ...((text + search).includes('\t') ? TAB_WIDTHS : [])]) {
    const { normal, offsets } = normalise(text, tabWidth);
    const wanted = normalise(search, tabWidth).normal;
    const indented = tabWidth !== undefined && wanted.startsWith(' ');
    const matches = positions(normal, wanted, all)
      .filter((at) => offsets[at + wanted.length] !== offsets[at + wanted.length - 1])
      .map((at) => ({ start: offsets[at] as number, end: offsets[at + wanted.length] as number }))
      .filter(
        ({ start }, index, found) => start !== found[index - 1]?.start && (!indented || isLineStart(text, start)),
      );
    if (matches.length > 0) return { matches, tabWidth };
  }
  return { matches: [] };
}

/** Overlapping matches make a single edit ambiguous, but cannot all be replaced. */
function positions(text: string, search: string, disjoint: boolean): number[] {
  const found: number[] = [];
  for (let at = text.indexOf(search); at >= 0; ) {
    found.push(at);
    at = text.indexOf(search, at + (disjoint || found.length > 1 ? search.length : 1));
  }
  return found;
}

/** The text with LF endings and, given a width, spaces for leading tabs; and where each of its characters came from. */
function normalise(text: string, tabWidth: number | undefined): { normal: string; offsets: Uint32Array } {
  let size = text.length;
  for (let at = text.indexOf('\t'); tabWidth && at >= 0; at = text.indexOf('\t', at + 1)) size += tabWidth;
  const [normal, offsets] = [Buffer.alloc(size), new Uint32Array(size + 1)];
  let length = 0;
  let leading = true;
  for (let at = 0; at < text.length; at++) {
    const from = at;
    if (text[at] === '\r' && text[at + 1] === '\n') at++;
    const sign = text[at];
    const spaces = leading && sign === '\t' ? tabWidth : undefined;
    for (let count = spaces ?? 1; count > 0; count--) {
      normal[length] = spaces ? 32 : text.charCodeAt(at);
      offsets[length++] = from;
    }
    leading = sign === '\n' || (leading && (sign === ' ' || sign === '\t')) || isLineStart(text, at + 1);
  }
  offsets[length] = text.length;
  return { normal: normal.toString('latin1', 0, length), offsets };
}

function isLineStart(text: string, at: number): boolean {
  return at === 0 || text[at - 1] === '\n' || (at === 3 && text.startsWith('\xef\xbb\xbf'));
}

/** The replacement in the file's style. Lines that the model repeated only as context keep their own bytes. */
function restyle(
  matched: string,
  search: string,
  replacement: string,
  { ending, tabWidth, indentFirst }: { ending: string; tabWidth: number | undefined; indentFirst: boolean },
): string {
  const split = (text: string): string[] => text.split(/(?<=\n)/);
  const original = split(matched);
  const [before, after] = [search, replacement].map((text) => split(text.replaceAll('\r\n', '\n'))) as [
    string[],
    string[],
  ];
  let head = 0;
  while (head < after.length && after[head] === before[head]) head++;
  let tail = 0;
  while (head + tail < Math.min(before.length, after.length) && after.at(-1 - tail) === before.at(-1 - tail)) tail++;

  const usesTabs = /^ *\t/m.test(matched);
  const reindent = (indent: string): string => {
    const spaces = ' '.repeat(tabWidth ?? 0);
    return usesTabs ? indent.replaceAll(spaces, '\t') : indent.replaceAll('\t', spaces);
  };
  const changed = after.slice(head, after.length - tail).map((line, index) => {
    const indented = tabWidth && (indentFirst || head + index > 0) ? line.replace(/^[ \t]+/, reindent) : line;
    return indented.replace('\n', ending);
  });
  return [...original.slice(0, head), ...changed, ...original.slice(original.length - tail)].join('');
}

function lineNumbers(text: string, matches: Match[]): number[] {
  let line = 1;
  let next = text.indexOf('\n');
  return matches.map(({ start }) => {
    for (; next >= 0 && next < start; next = text.indexOf('\n', next + 1)) line++;
    return line;
  });
}

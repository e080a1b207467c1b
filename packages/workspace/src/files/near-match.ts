import { diffArrays } from 'diff';
import { lineEndings, plain } from './text.ts';

const TAB_COLUMNS = 4;
const DIFF_TIMEOUT_MS = 1000;
/** What `flatten` has to look at: a run of spaces, a letter with its accents, or another sign that is not ASCII. */
const SPECIAL = /[\t\r\p{Zs}]+|[^\p{M}\n]\p{M}+|\P{ASCII}/gu;

/** A stretch of the file, and what goes in its place. */
export interface Replacement {
  start: number;
  end: number;
  text: string;
}

/**
 * The places that differ from `search` only in typography, trailing spaces or indentation, each with the replacement
 * in the file's own style. Lines may be indented otherwise as a block, but not against each other.
 */
export function nearMatches(text: string, search: string, replacement: string): Replacement[] {
  const wanted = flatten(search).flat;
  if (wanted.trim() === '') return [];
  const { flat, offsets } = flatten(text);
  const [before, after] = [search.split(/\r?\n/), replacement.split(/\r?\n/)];
  const found: Replacement[] = [];
  const endingAt = lineEndings(text);
  for (let at = flat.indexOf(wanted); at >= 0; at = flat.indexOf(wanted, at + wanted.length)) {
    const next = at + wanted.length;
    const stretch = widen(text, search, offsets[at] as number, offsets[next] as number, flat[next]);
    const styled = stretch && restyle(text, stretch, before, after, endingAt(stretch.start));
    if (styled !== undefined) found.push({ ...stretch, text: styled } as Replacement);
  }
  return found;
}

/** The text in plain signs and with no space at either end of a line, and where each of its characters came from. */
function flatten(text: string): { flat: string; offsets: Uint32Array } {
  const pieces: string[] = [];
  // No sign becomes more than three.
  const offsets = new Uint32Array(text.length * 3 + 1);
  let [done, length] = [0, 0];
  const copy = (end: number): void => {
    pieces.push(text.slice(done, end));
    while (done < end) offsets[length++] = done++;
  };
  for (const { 0: signs, index } of text.matchAll(SPECIAL)) {
    if (signs === ' ' && !isEdge(text, index, index + 1)) continue;
    copy(index);
    done += signs.length;
    const piece = signs.trim() === '' && isEdge(text, index, done) ? '' : plain(signs);
    pieces.push(piece);
    for (let count = 0; count < piece.length; count++)
      offsets[length++] = index + (piece.length === signs.length ? count : 0);
  }
  copy(text.length);
  offsets[length] = text.length;
  return { flat: pieces.join(''), offsets };
}

function isEdge(text: string, start: number, end: number): boolean {
  return isLineStart(text, start) || end === text.length || text[end] === '\n';
}

function isLineStart(text: string, at: number): boolean {
  return at === 0 || text[at - 1] === '\n' || (at === 1 && text[0] === '\uFEFF');
}

type Stretch = Omit<Replacement, 'text'>;

/** Gives a match the spaces at its edges that the search has. Undefined if the file has a word there instead. */
function widen(text: string, search: string, from: number, to: number, next: string | undefined): Stretch | undefined {
  const isSpace = (at: number): boolean => /[\t\p{Zs}]/u.test(text[at] ?? '');
  let [start, end] = [from, to];
  while (isSpace(start - 1) || (text[start] === '\n' && text[start - 1] === '\r')) start--;
  if (!isLineStart(text, start) || text[from] === '\n') {
    if (!/^\s/.test(search)) start = from;
    else if (start === from && text[from] !== '\n') return undefined;
  }
  const endsLine = next === undefined || next === '\n';
  if (!/[^\S\r\n]$/.test(search)) while (end > from && (isSpace(end - 1) || text[end - 1] === '\r')) end--;
  else if (endsLine) end -= text[end - 1] === '\r' ? 1 : 0;
  else if (isSpace(end) || isSpace(end - 1) || isLineStart(text, end)) while (isSpace(end)) end++;
  else return undefined;
  return { start, end };
}

/** Lines that the model only repeated keep their bytes. In a changed line, so do the words around the change. */
function restyle(
  text: string,
  { start, end }: Stretch,
  before: string[],
  after: string[],
  ending: string,
): string | undefined {
  const raw = text.slice(start, end).split('\n');
  const original = raw.map((line) => line.replace(/\r$/, ''));
  if (original.length !== before.length) return undefined;
  const pairs = before.flatMap((line, index): [string, string][] =>
    line.trim() && (index > 0 || isLineStart(text, start))
      ? [[indentOf(line), indentOf(original[index] as string)]]
      : [],
  );
  // A model may start to copy at the first word, and give the later lines their real indentation.
  const fromFirstWord = pairs.length > 1 && /^\S/.test(before[0] as string) && !indenter(pairs);
  const reindent = indenter(fromFirstWord ? pairs.slice(1) : pairs);
  if (!reindent) return undefined;

  const changes = diffArrays(before, after, { timeout: DIFF_TIMEOUT_MS });
  if (!changes) return undefined;
  let result = '';
  let [read, written, replaced] = [0, 0, 0];
  for (const { value, added, removed } of changes) {
    if (removed) [read, replaced] = [read + value.length, value.length];
    for (const line of removed ? [] : value) {
      const index = added ? (replaced > 0 ? read - replaced-- : -1) : read++;
      const own = indentOf(line);
      const leads = written === 0 && (fromFirstWord || !isLineStart(text, start));
      const indent = leads ? (fromFirstWord ? indentOf(original[0] as string) : '') + own : reindent(own);
      const words = keepWords(line.slice(own.length), before[index], original[index]);
      if (added && words && indent === undefined) return undefined;
      const kept = !added && (index > 0 || written === 0);
      result += kept ? original[index] : words && indent + words;
      if (++written === after.length) break;
      result += kept && index < raw.length - 1 ? (raw[index]?.endsWith('\r') ? '\r\n' : '\n') : ending;
    }
    if (!removed) replaced = 0;
  }
  return result;
}

function indentOf(line: string): string {
  return /^[\t\p{Zs}]*/u.exec(line)?.[0] ?? '';
}

/**
 * Turns the model's indentation into the file's, given pairs of the two. Undefined unless one shift and one scale fit
 * all pairs, since in Python or YAML any other difference changes the meaning.
 */
function indenter(pairs: [string, string][]): ((indent: string) => string | undefined) | undefined {
  if (pairs.length === 0) return (indent) => indent;
  const width = (indent: string): number => indent.replaceAll('\t', ' '.repeat(TAB_COLUMNS)).length;
  const points = pairs.map(([model, file]) => [width(model), width(file)] as const);
  const [x, y] = points[0] as readonly [number, number];
  const other = points.find(([model]) => model !== x);
  const scale = other ? (other[1] - y) / (other[0] - x) : 1;
  const convert = (model: number): number => Math.round(y + (model - x) * scale);
  if (scale <= 0 || points.some(([model, file]) => convert(model) !== file)) return undefined;
  const known = new Map(pairs);
  const tabs = pairs.some(([, file]) => file.includes('\t'));
  return (indent) => {
    const columns = convert(width(indent));
    if (known.has(indent) || columns < 0) return known.get(indent);
    const spaces = ' '.repeat(columns);
    // Where the match has no indentation, it does not show what the file uses.
    const useTabs = tabs || (indent.includes('\t') && pairs.every(([, file]) => file === ''));
    return useTabs ? spaces.replaceAll(' '.repeat(TAB_COLUMNS), '\t') : spaces;
  };
}

/** A changed line, with the file's spelling of the words at both ends that the model left as they were. */
function keepWords(line: string, searched = '', original = ''): string {
  const words = (text: string): string[] => text.split(/([\t\p{Zs}]+)/u);
  const [after, before, real] = [words(line), words(searched.trim()), words(original.trim())];
  if (before.length !== real.length) return line;
  const most = Math.min(after.length, before.length);
  let [head, tail] = [0, 0];
  while (head < most && after[head] === before[head]) head++;
  while (head + tail < most && after.at(-1 - tail) === before.at(-1 - tail)) tail++;
  return [...real.slice(0, head), ...after.slice(head, after.length - tail), ...real.slice(real.length - tail)].join(
    '',
  );
}

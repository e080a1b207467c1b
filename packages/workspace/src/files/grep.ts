import { basename, dirname, join } from 'node:path/posix';
import { isHidden } from '../boundary/paths.ts';
import { isEnvFile } from '../boundary/sensitive.ts';
import { NEWLINE, records } from '../machine/records.ts';
import type { Site } from '../site.ts';
import { SEARCH_FLAGS } from './listing.ts';
import { firstChunk } from './load.ts';
import { decode, isBinary, showNuls } from './text.ts';

const MAX_LINE_LENGTH = 300;
const MAX_MESSAGE_BYTES = 1_000_000;
/** More lines of one file than any result can hold. */
const MAX_FILE_LINES = 10_000;

/** What to look for. */
export interface Query {
  pattern: string;
  ignore_case?: boolean;
  literal?: boolean;
  multiline?: boolean;
  before?: number;
  after?: number;
  include_ignored?: boolean;
  /** The most matches to take from one file. */
  most: number;
  /** Whether a file, by its real path, is searched. */
  wanted(file: string): boolean;
  signal: AbortSignal;
}

/** A match, which may span lines, or a line of context. */
export interface Hit {
  isMatch: boolean;
  line: number | undefined;
  texts: string[];
}

/** A file that matches. A binary one has no hits to show. */
export interface Found {
  file: string;
  hits: Hit[] | undefined;
}

/** One line of ripgrep's JSON output. */
interface Message {
  type: string;
  data: {
    path?: { text?: string };
    lines?: { text?: string; bytes?: string };
    line_number?: number;
    submatches?: { start: number }[];
    binary_offset?: number | null;
  };
}

/** Searches a folder or, with `single`, a file. */
export async function* grep(site: Site, target: string, single: boolean, query: Query): AsyncIterable<Found> {
  for await (const { file, hits, hasNul } of search(site, target, single, query, [])) {
    if (!hasNul) yield { file, hits };
    else if (isBinary(await firstChunk(site, file))) yield { file, hits: undefined };
    // Ripgrep has taken each NUL for a line break.
    else yield* search(site, file, true, query, ['--text']);
  }
}

async function* search(
  site: Site,
  target: string,
  single: boolean,
  query: Query,
  flags: string[],
): AsyncIterable<Found & { hasNul?: boolean }> {
  if (!site.machine.ripgrep) throw new Error('This sandbox has no ripgrep. Run grep in the shell instead.');
  const folder = single ? dirname(target) : target;
  // A .env file is searched only when it is named, because then the gate has asked.
  const isOpen = (file: string): boolean =>
    !isHidden(site, file) && (single || !isEnvFile(file) || site.readable.includes(file));
  const args = [...flags, ...argumentsOf(query), single ? `./${basename(target)}` : '.'];

  let found: { file: string; hits: Hit[] } | undefined;
  const output = site.machine.ripgrep(args, folder, query.signal);
  for await (const { text, cut } of records(output, NEWLINE, { maxBytes: MAX_MESSAGE_BYTES })) {
    const { type, data }: Message = cut ? { type: 'match', data: {} } : JSON.parse(text);
    if (type === 'begin') {
      const file = data.path?.text && join(folder, data.path.text);
      found = file && isOpen(file) && query.wanted(file) ? { file, hits: [] } : undefined;
    } else if (found && type === 'end') {
      yield { ...found, hasNul: typeof data.binary_offset === 'number' };
    } else if (found && (type === 'match' || type === 'context') && found.hits.length < MAX_FILE_LINES) {
      found.hits.push({ isMatch: type === 'match', line: data.line_number, texts: excerpts(data) });
    }
  }
}

function argumentsOf({
  pattern,
  ignore_case,
  literal,
  multiline,
  before,
  after,
  include_ignored,
  most,
}: Query): string[] {
  // A line break in the pattern stands for either kind. Escapes and classes are matched only to be passed over.
  const source = literal
    ? pattern
    : pattern.replace(/\\n|\n|\\.|\[(?:\\.|[^\]\\])*\]/gs, (part) => (/^(\\n|\n)$/.test(part) ? '(?:\\r?\\n)' : part));
  const spans = multiline || source !== pattern || pattern.includes('\n');
  return [
    ...['--json', ...SEARCH_FLAGS, ignore_case ? '-i' : '-s', '-m', String(most)],
    ...(literal ? ['-F'] : []),
    ...(spans ? ['-U'] : []),
    ...(multiline ? ['--multiline-dotall'] : []),
    ...(before ? ['-B', String(before)] : []),
    ...(after ? ['-A', String(after)] : []),
    ...(include_ignored ? ['--no-ignore'] : []),
    ...['-e', source],
  ];
}

/** The lines of a message. Of a long first line, the part around its first match. */
function excerpts({ lines, submatches }: Message['data']): string[] {
  if (!lines) return ['[a line too long to show]'];
  const bytes = lines.text === undefined ? Buffer.from(lines.bytes ?? '', 'base64') : Buffer.from(lines.text);
  const texts = showNuls(decode(bytes))
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
  return texts.map((text, index) => {
    if (text.length <= MAX_LINE_LENGTH) return text;
    const at = index === 0 ? decode(bytes.subarray(0, submatches?.[0]?.start ?? 0)).length : 0;
    const start = Math.max(0, at - MAX_LINE_LENGTH / 3);
    const end = start + MAX_LINE_LENGTH;
    return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
  });
}

import { basename, dirname, join } from 'node:path/posix';
import { type Effect, type ToolContext, type ToolSet, tool } from '@bridle/core';
import { z } from 'zod';
import { locateDeclared } from '../boundary/declared.ts';
import { isHidden, locate, shown } from '../boundary/paths.ts';
import { isEnvFile } from '../boundary/sensitive.ts';
import { NEWLINE, records } from '../machine/records.ts';
import type { Site } from '../site.ts';
import { isListed, listFiles, SEARCH_FLAGS } from './listing.ts';
import { matcher } from './matcher.ts';
import { assertFile } from './seen.ts';

const MAX_ENTRIES = 500;
const MAX_FILES = 200;
const DEFAULT_MATCHES = 100;
const MAX_MATCHES = 1000;
const MAX_RESULT_LENGTH = 40_000;
const MAX_LINE_LENGTH = 300;
const MAX_MESSAGE_BYTES = 1_000_000;

const grepInput = z.object({
  pattern: z.string().min(1).describe('A regular expression, as in ripgrep'),
  path: z.string().optional().describe('A file or folder. Default: the root'),
  glob: z.string().optional().describe('Only files that match, such as *.ts'),
  ignore_case: z.boolean().optional(),
  context: z.number().int().min(0).max(20).optional().describe('Lines to show around each match'),
  files_only: z.boolean().optional().describe('Give only the names of the files'),
  limit: z.number().int().min(1).max(MAX_MATCHES).optional().describe(`Default ${DEFAULT_MATCHES}`),
});

/** One line of ripgrep's JSON output. */
interface Message {
  type: string;
  data: {
    path?: { text?: string };
    lines?: { text?: string; bytes?: string };
    line_number?: number;
    submatches?: { start: number }[];
  };
}

export function searchTools(site: Site): ToolSet {
  const reading = async (path = '.'): Promise<Effect[]> => [{ kind: 'read', resource: await locate(site, path) }];
  const path = z.string().optional().describe('A folder. Default: the root');
  return {
    list_dir: tool({
      description: 'List a folder. Folders end in / and symbolic links in @.',
      inputSchema: z.object({ path }),
      effects: ({ path }) => reading(path),
      async execute({ path = '.' }): Promise<string> {
        const folder = await locateFolder(site, path);
        const names = (await site.machine.entries(folder))
          .filter(({ name }) => isListed(site, join(folder, name)))
          .map(({ name, type }) => name + { directory: '/', symlink: '@', file: '', other: '' }[type])
          .sort();
        const rest = names.splice(MAX_ENTRIES).length;
        if (rest > 0) names.push(`[${rest} more. Use glob to narrow the list.]`);
        return names.join('\n') || `${shown(site, folder)} is empty.`;
      },
    }),
    glob: tool({
      description: 'Find files by name, skipping what .gitignore hides. A pattern with no / matches at any depth.',
      inputSchema: z.object({ pattern: z.string().min(1).describe('Such as *.md or src/**/*.{ts,tsx}'), path }),
      effects: ({ path }) => reading(path),
      async execute({ pattern, path = '.' }, { abortSignal: signal }): Promise<string> {
        const folder = await locateFolder(site, path);
        const matches = matcher(site.root, folder, pattern);
        const found: string[] = [];
        for await (const file of listFiles(site, folder, { signal })) {
          if (!matches(file)) continue;
          if (found.length === MAX_FILES) return [...found, stopped(`${MAX_FILES} files`)].join('\n');
          found.push(shown(site, file));
        }
        return found.join('\n') || 'No files match.';
      },
    }),
    grep: tool({
      description: 'Search the content of files, skipping what .gitignore hides. Gives path:line:text.',
      inputSchema: grepInput,
      effects: ({ path }) => reading(path),
      execute: (input, ctx) => grep(site, input, ctx),
    }),
  };
}

async function grep(site: Site, input: z.infer<typeof grepInput>, ctx: ToolContext): Promise<string> {
  const { pattern, path = '.', glob, ignore_case, context, files_only, limit = DEFAULT_MATCHES } = input;
  if (!site.machine.ripgrep) throw new Error('This sandbox has no ripgrep. Run grep in the shell instead.');
  const target = await locateDeclared(site, path, ctx);
  const info = await site.machine.info(target);
  if (!info) throw new Error(`${path} does not exist.`);
  const single = info.type !== 'directory';
  if (single) assertFile(info, path);
  const folder = single ? dirname(target) : target;
  const wanted = glob ? matcher(site.root, folder, glob) : () => true;
  // A .env file is searched only when it is named, because then the gate has asked.
  const isOpen = (file: string): boolean =>
    !isHidden(site, file) && (single || !isEnvFile(file) || site.readable.includes(file));
  const args = [
    ...['--json', ...SEARCH_FLAGS, ignore_case ? '-i' : '-s'],
    ...(files_only ? ['-m', '1'] : context ? ['-C', String(context)] : []),
    ...['-e', pattern, single ? `./${basename(target)}` : '.'],
  ];

  const lines: string[] = [];
  let name: string | undefined;
  let [matches, length] = [0, 0];
  const output = site.machine.ripgrep(args, folder, ctx.abortSignal);
  for await (const { text, cut } of records(output, NEWLINE, { maxBytes: MAX_MESSAGE_BYTES })) {
    const { type, data }: Message = cut ? { type: 'match', data: {} } : JSON.parse(text);
    if (type === 'begin') {
      const file = data.path?.text && join(folder, data.path.text);
      name = file && isOpen(file) && wanted(file) ? shown(site, file) : undefined;
    }
    if (name === undefined || (type !== 'match' && type !== 'context')) continue;
    if ((type === 'match' && ++matches > limit) || length > MAX_RESULT_LENGTH) {
      return [...lines, stopped(`${Math.min(matches, limit)} ${files_only ? 'files' : 'matches'}`)].join('\n');
    }
    const sign = type === 'match' ? ':' : '-';
    const line = files_only ? name : [name, data.line_number ?? '?', excerpt(data)].join(sign);
    lines.push(line);
    length += line.length;
  }
  return lines.join('\n') || 'No matches.';
}

/** A line, or of a long one the part around its first match. */
function excerpt({ lines, submatches }: Message['data']): string {
  if (!lines) return '[a line too long to show]';
  const bytes = lines.text === undefined ? Buffer.from(lines.bytes ?? '', 'base64') : Buffer.from(lines.text);
  const text = bytes.toString().replace(/\r?\n$/, '');
  if (text.length <= MAX_LINE_LENGTH) return text;
  const start = Math.max(0, bytes.toString('utf8', 0, submatches?.[0]?.start ?? 0).length - MAX_LINE_LENGTH / 3);
  const end = start + MAX_LINE_LENGTH;
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
}

async function locateFolder(site: Site, path: string): Promise<string> {
  const real = await locate(site, path);
  const type = (await site.machine.info(real))?.type;
  if (type !== 'directory') throw new Error(`${path} ${type ? 'is not a folder' : 'does not exist'}.`);
  return real;
}

function stopped(count: string): string {
  return `[Stopped at ${count}. Narrow the pattern or the path.]`;
}

import { join, relative } from 'node:path/posix';
import type { InferSchema } from '@ai-sdk/provider-utils';
import { type Effect, type ToolContext, type ToolSet, tool } from '@bridle/core';
import { contains, shown } from '../boundary/paths.ts';
import type { Site } from '../site.ts';
import { type Found, grep, type Query } from './grep.ts';
import { isListed, listFiles } from './listing.ts';
import { assertFile } from './load.ts';
import { find, findDeclared, missing } from './lookalike.ts';
import { matcher } from './matcher.ts';
import { roomFor } from './page.ts';
import { type Scope, scopesOf, skippedLinks } from './scopes.ts';
import { DEFAULT_MATCHES, globInput, grepInput, listInput } from './search-input.ts';

const MAX_ENTRIES = 500;
const MAX_FILES = 200;
const NAMED_FILES = 3;
/** How long a search that found nothing may look through ignored files, which can be millions. */
const IGNORED_SEARCH_MS = 3000;

export function searchTools(site: Site): ToolSet {
  const reading = async ({ path }: { path?: string }): Promise<Effect[]> => [
    { kind: 'read', resource: await find(site, path ?? '.') },
  ];
  return {
    list_dir: tool({
      description: 'List a folder. Folders end in / and symbolic links in @.',
      inputSchema: listInput,
      effects: reading,
      async execute({ path = '.' }, ctx): Promise<string> {
        const folder = await findFolder(site, path, ctx);
        const names = await namesIn(site, folder);
        const rest = names.splice(MAX_ENTRIES).length;
        if (rest > 0) names.push(`[${rest} more. Use glob to narrow the list.]`);
        return names.join('\n') || `${shown(site, folder)} is empty.`;
      },
    }),
    glob: tool({
      description: 'Find files by name, skipping what .gitignore hides. A pattern with no / matches at any depth.',
      inputSchema: globInput,
      effects: reading,
      execute: (input, ctx) => findFiles(site, input, ctx),
    }),
    grep: tool({
      description: 'Search the content of files, skipping what .gitignore hides. Gives path:line:text.',
      inputSchema: grepInput,
      effects: reading,
      execute: (input, ctx) => findText(site, input, ctx).catch(explainPattern),
    }),
  };
}

/** A folder's entries in order, each marked with its type. */
export async function namesIn(site: Site, folder: string): Promise<string[]> {
  return (await site.machine.entries(folder))
    .filter(({ name }) => isListed(site, join(folder, name)))
    .map(({ name, type }) => name + { directory: '/', symlink: '@', file: '', other: '' }[type])
    .sort();
}

async function findFiles(site: Site, input: InferSchema<typeof globInput>, ctx: ToolContext): Promise<string> {
  const { pattern, path = '.', include_ignored } = input;
  const folder = await findFolder(site, path, ctx);
  const matches = matcher(site.root, folder, pattern);
  const scopes = await scopesOf(site, folder, pattern);
  async function* files(ignored: boolean | undefined, signal: AbortSignal): AsyncIterable<string> {
    for (const scope of scopes) {
      for await (const file of listFiles(site, scope.real, { ignored, signal })) {
        signal.throwIfAborted();
        if (matches(through(scope, file))) yield shown(site, through(scope, file));
      }
    }
  }

  const found = new Set<string>();
  for await (const name of files(include_ignored, ctx.abortSignal)) {
    if (found.size === MAX_FILES && !found.has(name)) return [...found, stopped(`${MAX_FILES} files`)].join('\n');
    found.add(name);
  }
  const links = await linkNote(site, folder, scopes, { pattern, matches, empty: found.size === 0 });
  if (found.size > 0) return [...found, ...links].join('\n');
  const ignored = include_ignored ? [] : await ignoredNote((signal) => files(true, signal), ctx);
  return ['No files match.', ...ignored, ...links].join('\n');
}

async function findText(site: Site, input: InferSchema<typeof grepInput>, ctx: ToolContext): Promise<string> {
  const { path = '.', glob, context, files_only, limit = DEFAULT_MATCHES } = input;
  const target = await findDeclared(site, path, ctx);
  const info = await site.machine.info(target);
  if (!info) throw await missing(site, target, 'Leave path out to search the root.');
  const single = info.type !== 'directory';
  if (single) assertFile(info, path);
  const matches = glob ? matcher(site.root, single ? join(target, '..') : target, glob) : (): boolean => true;
  const scopes = await scopesOf(site, target, single ? undefined : glob);
  async function* search(options: Pick<Query, 'most' | 'signal'> & Partial<Query>): AsyncIterable<Found> {
    const done = new Set<string>();
    for (const scope of scopes) {
      const wanted = (file: string): boolean => !done.has(file) && matches(through(scope, file));
      for await (const { file, hits } of grep(site, scope.real, single, { ...input, ...options, wanted })) {
        done.add(file);
        yield { file: shown(site, through(scope, file)), hits };
      }
    }
  }

  const [before, after] = files_only ? [] : [input.before ?? context, input.after ?? context];
  const found = search({ before, after, most: files_only ? 1 : limit + 1, signal: ctx.abortSignal });
  const lines = await present(found, { files_only, limit, room: roomFor(ctx) });
  const links = single
    ? []
    : await linkNote(site, target, scopes, { pattern: glob, matches, empty: lines.length === 0 });
  if (lines.length > 0) return [...lines, ...links].join('\n');
  async function* everywhere(signal: AbortSignal): AsyncIterable<string> {
    for await (const { file } of search({ include_ignored: true, most: 1, signal })) yield file;
  }
  const ignored = single || input.include_ignored ? [] : await ignoredNote(everywhere, ctx);
  return ['No matches.', ...ignored, ...links].join('\n');
}

async function present(
  found: AsyncIterable<Found>,
  { files_only, limit, room }: { files_only?: boolean; limit: number; room: number },
): Promise<string[]> {
  const lines: string[] = [];
  const binary: string[] = [];
  let [count, size] = [0, 0];
  const full = (): string[] => [...lines, stopped(`${count} ${files_only ? 'files' : 'matches'}`)];
  for await (const { file, hits } of found) {
    if (!hits) binary.push(file);
    for (const { isMatch, line, texts } of hits?.slice(0, files_only ? 1 : undefined) ?? []) {
      if (isMatch && count === limit) return full();
      const row = (text: string, index: number): string =>
        [file, line ? line + index : '?', text].join(isMatch ? ':' : '-');
      for (const text of files_only ? [file] : texts.map(row)) {
        size += Buffer.byteLength(text) + 1;
        if (size > room && lines.length > 0) return full();
        lines.push(text);
      }
      if (isMatch) count++;
    }
  }
  return binary.length > 0 ? [...lines, `[Binary files that match: ${some(binary)}]`] : lines;
}

/** A note on the files that would have matched if they were not ignored. */
async function ignoredNote(
  search: (signal: AbortSignal) => AsyncIterable<string>,
  ctx: ToolContext,
): Promise<string[]> {
  const signal = AbortSignal.any([ctx.abortSignal, AbortSignal.timeout(IGNORED_SEARCH_MS)]);
  const names = new Set<string>();
  try {
    for await (const name of search(signal)) if (names.add(name).size > NAMED_FILES) break;
  } catch {
    ctx.abortSignal.throwIfAborted();
    if (names.size === 0) return ['[What .gitignore hides was not searched. To search it, set include_ignored.]'];
  }
  return names.size > 0
    ? [`[Left out, as ignored by .gitignore or as links: ${some([...names])}. To search them, set include_ignored.]`]
    : [];
}

/** A link matters if its target lies outside what was searched, or if a pattern with folders in it found nothing. */
async function linkNote(
  site: Site,
  folder: string,
  scopes: Scope[],
  { pattern, matches, empty }: { pattern: string | undefined; matches: (file: string) => boolean; empty: boolean },
): Promise<string[]> {
  const byPath = empty && Boolean(pattern?.includes('/'));
  const isSearched = (real: string): boolean => scopes.some((scope) => contains(scope.real, real));
  if (!byPath && site.roots.every(isSearched)) return [];
  const isInScope = (path: string): boolean =>
    scopes.length === 0 || scopes.some((scope) => contains(scope.path, path));
  const start = scopes.length === 1 && scopes[0]?.path === scopes[0]?.real ? scopes[0]?.real : undefined;
  return skippedLinks(
    site,
    start ?? folder,
    ({ path, real }, isFolder) =>
      isInScope(path) &&
      !scopes.some((scope) => scope.path === path) &&
      (byPath || !isSearched(real)) &&
      (isFolder || matches(path)),
  );
}

/** A real path under a scope, as the model named it. */
function through(scope: Scope, file: string): string {
  return scope.path === scope.real ? file : join(scope.path, relative(scope.real, file));
}

async function findFolder(site: Site, path: string, ctx: ToolContext): Promise<string> {
  const real = await findDeclared(site, path, ctx);
  const type = (await site.machine.info(real))?.type;
  if (!type) throw await missing(site, real, 'Leave path out to start at the root.');
  if (type !== 'directory') throw new Error(`${path} is not a folder. Use read_file for a file.`);
  return real;
}

/** Ripgrep's own advice names flags that the model cannot set. */
function explainPattern(error: Error): never {
  if (!/regex|not allowed/.test(error.message)) throw error;
  const cause = error.message.replace(/^rg: /, '').split(/\n\s*\nConsider/)[0];
  const advice = /not allowed/.test(error.message)
    ? 'To match across lines, set multiline.'
    : 'Put a backslash before each sign that stands for itself, and leave out look-arounds and backreferences.';
  throw new Error(`${cause}\n${advice}`, { cause: error });
}

function some(names: string[]): string {
  return names.slice(0, NAMED_FILES).join(', ') + (names.length > NAMED_FILES ? ' and more' : '');
}

function stopped(count: string): string {
  return `[Stopped at ${count}. Narrow the pattern or the path.]`;
}

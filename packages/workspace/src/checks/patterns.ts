import { posix } from 'node:path';
import { BridleError } from '@bridle/core';
import { expand } from 'brace-expansion';
import picomatch from 'picomatch';
import type { Environment } from '../environment.ts';
import { isGenerated } from './fingerprints.ts';

const MAX_ALTERNATIVES = 1_000;

export function isNegated(pattern: string): boolean {
  if (typeof pattern !== 'string' || !pattern.trim()) refuse('needs each pattern to be a path or a glob');
  return pattern.startsWith('!');
}

/** Braces are expanded first: inside them, picomatch does not let a leading globstar match at the root. */
export function alternatives(pattern: string): string[] {
  const all = expand(pattern, { max: MAX_ALTERNATIVES + 1 });
  if (all.length > MAX_ALTERNATIVES) refuse(`needs at most ${MAX_ALTERNATIVES} alternatives in "${pattern}"`);
  return all.map(normalise);
}

function normalise(pattern: string): string {
  const path = posix.normalize(pattern);
  if (/^(\/|\.\.(\/|$))/.test(path)) refuse(`needs patterns relative to the root and inside it, unlike "${pattern}"`);
  return path.replace(/\/$/, '').replace(/^\.$/, '**');
}

/** A pattern covers what it matches and all that is under that. Names such as `app/(shop)/[id]` also match as written. */
export function matcher(pattern: string): (path: string) => boolean {
  const glob = picomatch([pattern, `${pattern}/**`], { dot: true });
  const literal = pattern.replace(/\/\*\*$/, '');
  return (path) =>
    (glob(path) || `${path}/`.startsWith(`${literal}/`)) && (!isGenerated(path) || isGenerated(`${pattern}/`));
}

/** Whether a path matches one of these patterns and none of the negated ones. Unlike `matcher`, it enters node_modules. */
export function anyOf(patterns: readonly string[]): (path: string) => boolean {
  const compile = (given: string[]): ((path: string) => boolean) => {
    const all = given.flatMap(alternatives);
    const glob = picomatch(
      all.flatMap((pattern) => [pattern, `${pattern}/**`]),
      { dot: true },
    );
    return (path) => glob(path) || all.some((pattern) => `${path}/`.startsWith(`${pattern}/`));
  };
  const include = compile(patterns.filter((pattern) => !isNegated(pattern)));
  const exclude = compile(patterns.filter(isNegated).map((pattern) => pattern.slice(1)));
  return (path) => include(path) && !exclude(path);
}

/** A file or folder that the pattern names is covered even if .gitignore hides it. A search from the root obeys it. */
export async function candidates(
  environment: Environment,
  pattern: string,
  listAll: () => Promise<string[]>,
): Promise<string[]> {
  for (const base of new Set([pattern, picomatch.scan(pattern).base])) {
    const info = base ? await environment.info(base) : undefined;
    if (!info) continue;
    if (info.type === 'file') return [base];
    // A linked folder is listed where it really is, and its files are named through the link.
    const { root } = environment;
    const under = info.target ? posix.relative(root, posix.resolve(root, posix.dirname(base), info.target)) : base;
    const paths = info.target ? [base] : [];
    if (/^\.\.(\/|$)/.test(under)) return paths;
    for await (const path of environment.list({ under, ignored: true })) {
      paths.push(posix.join(base, posix.relative(under, path)));
    }
    return paths;
  }
  return picomatch.scan(pattern).base ? [] : listAll();
}

export function refuse(problem: string): never {
  throw new BridleError('invalid-option', `command() ${problem}.`);
}

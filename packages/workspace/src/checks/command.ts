import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import {
  BridleError,
  type Check,
  type CheckContext,
  type CheckResult,
  type Fingerprints,
  type PluginContext,
} from '@bridle/core';
import { expand } from 'brace-expansion';
import picomatch from 'picomatch';
import type { Environment } from '../environment.ts';
import { describe } from './after-edit.ts';
import { type Fingerprinter, isGenerated, trackedFiles } from './fingerprints.ts';

/** The checklist item's own timeout ends a command, through the abort signal. */
const NO_TIMEOUT_MS = 2 ** 30;
const MAX_ALTERNATIVES = 1_000;

/** The options of `ws.command()`. */
export interface CommandOptions {
  /**
   * Files, folders and globs, relative to the root, that the task must not edit or delete: the tests and whatever says
   * how they run. A pattern that starts with `!` takes files out again.
   */
  protect?: readonly string[];
}

/** Makes a check that passes when the command exits with 0. */
export type Command = (command: string, options?: CommandOptions) => Check;

export function commandChecks(
  environmentOf: (ctx: PluginContext) => Promise<Environment>,
  files: Fingerprinter,
): Command {
  // One function for all commands, so that a checklist looks at the workspace once however many it has.
  async function watch(ctx: PluginContext): Promise<Fingerprints> {
    const environment = await environmentOf(ctx);
    return Object.fromEntries(
      await files.take(environment, await trackedFiles(environment), { signal: ctx.abortSignal }),
    );
  }

  return (command, { protect = [], ...unknown } = {}) => {
    if (typeof command !== 'string' || !command.trim()) refuse('needs a command, such as "npm test"');
    if (Object.keys(unknown).length > 0) refuse(`takes only { protect }, not "${Object.keys(unknown)}"`);
    if (!Array.isArray(protect)) refuse('needs protect to be a list, such as ["test/**"]');
    const include = protect
      .filter((pattern) => !isNegated(pattern))
      .map((given) => ({ given, patterns: alternatives(given) }));
    const exclude = protect.filter(isNegated).flatMap((given) => alternatives(given.slice(1)).map(matcher));

    async function check(ctx: CheckContext): Promise<CheckResult> {
      if (include.length > 0 && !ctx.baseline) {
        throw new Error(
          `\`${command}\` has protect but no baseline. Make it an item's check itself, not wrapped in a function.`,
        );
      }
      const environment = await environmentOf(ctx);
      const result = await environment.run(command, { abortSignal: ctx.abortSignal, timeoutMs: NO_TIMEOUT_MS });
      const text = describe(command, result);
      return {
        passed: result.exitCode === 0 && !result.timedOut,
        detail: `${text}\n${stripVTControlCharacters(result.output)}`.trim(),
        evidence: [{ kind: 'check', text }],
      };
    }

    async function baseline(ctx: PluginContext, known: readonly string[]): Promise<Fingerprints> {
      const environment = await environmentOf(ctx);
      const paths = new Set<string>();
      let tracked: Promise<string[]> | undefined;
      const listAll = (): Promise<string[]> => (tracked ??= trackedFiles(environment));
      for (const { given, patterns } of include) {
        let matched = false;
        for (const pattern of patterns) {
          const matches = matcher(pattern);
          const found = (await candidates(environment, pattern, listAll)).filter(matches);
          matched ||= found.length > 0;
          // A file that is named outright is protected as absent too: a new .npmrc can change how tests run.
          if (found.length === 0 && !picomatch.scan(pattern).isGlob) paths.add(pattern);
          for (const path of [...found, ...known.filter(matches)]) paths.add(path);
        }
        if (!matched && known.length === 0 && ctx.task.steps === 0) {
          ctx.emit({ type: 'warning', message: `protect: "${given}" matches no file in ${environment.root}.` });
        }
      }
      const covered = [...paths].filter((path) => !exclude.some((matches) => matches(path))).sort();
      const prints = await files.take(environment, covered, { exact: true, signal: ctx.abortSignal });
      return Object.fromEntries(covered.map((path) => [path, prints.get(path) ?? null]));
    }

    return Object.assign(check, include.length > 0 ? { watch, baseline } : { watch });
  };
}

function isNegated(pattern: string): boolean {
  if (typeof pattern !== 'string' || !pattern.trim()) refuse('needs each pattern in protect to be a path or a glob');
  return pattern.startsWith('!');
}

/** Braces are expanded first: inside them, picomatch does not let a leading globstar match at the root. */
function alternatives(pattern: string): string[] {
  const all = expand(pattern, { max: MAX_ALTERNATIVES + 1 });
  if (all.length > MAX_ALTERNATIVES) refuse(`needs at most ${MAX_ALTERNATIVES} alternatives in "${pattern}"`);
  return all.map(normalise);
}

function normalise(pattern: string): string {
  const path = posix.normalize(pattern);
  if (/^(\/|\.\.(\/|$))/.test(path))
    refuse(`needs protect patterns relative to the root and inside it, unlike "${pattern}"`);
  return path.replace(/\/$/, '').replace(/^\.$/, '**');
}

/** A pattern covers what it matches and all that is under that. Names such as `app/(shop)/[id]` also match as written. */
function matcher(pattern: string): (path: string) => boolean {
  const glob = picomatch([pattern, `${pattern}/**`], { dot: true });
  const literal = pattern.replace(/\/\*\*$/, '');
  return (path) =>
    (glob(path) || `${path}/`.startsWith(`${literal}/`)) && (!isGenerated(path) || isGenerated(`${pattern}/`));
}

/** A file or folder that the pattern names is covered even if .gitignore hides it. A search from the root obeys it. */
async function candidates(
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

function refuse(problem: string): never {
  throw new BridleError('invalid-option', `command() ${problem}.`);
}

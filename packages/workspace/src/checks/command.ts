import { stripVTControlCharacters } from 'node:util';
import type { Check, CheckContext, CheckResult, Fingerprints, PluginContext } from '@bridle/core';
import picomatch from 'picomatch';
import type { Recorder } from '../checkpoints/recorder.ts';
import { hostEnvironment } from '../host-environment.ts';
import type { Sites } from '../site.ts';
import { describe } from './after-edit.ts';
import { runsProjectCode, withHonestStatus, withoutGitTests } from './command-line.ts';
import { type Fingerprinter, trackedFiles } from './fingerprints.ts';
import { alternatives, anyOf, candidates, isNegated, matcher, refuse } from './patterns.ts';
import { settle } from './rigging/aside.ts';
import { runGuarded } from './rigging/guard.ts';
import { carryOver, loadStart, type Place, recordStart, saveStart } from './rigging/start.ts';

/** The checklist item's own timeout ends a command, through the abort signal. */
const NO_TIMEOUT_MS = 2 ** 30;

/** The options of `ws.command()`. */
export interface CommandOptions {
  /**
   * Files, folders and globs, relative to the root, that the task must not edit or delete: the tests and whatever says
   * how they run. A pattern that starts with `!` takes files out again.
   */
  protect?: readonly string[];
  /**
   * Runner configuration that the pass may depend on although the task has changed it, such as `jest.config.js` in a
   * task that is to fix that file. Patterns are as in `protect`, which still wins.
   */
  allowChanges?: readonly string[];
}

/** Makes a check that passes when the command exits with 0. */
export type Command = (command: string, options?: CommandOptions) => Check;

export function commandChecks(sites: Pick<Sites, 'of'>, files: Fingerprinter, recorder: Recorder): Command {
  async function placeOf(ctx: PluginContext): Promise<Place> {
    const site = await sites.of(ctx);
    await settle(site);
    return { site, environment: hostEnvironment(site, ctx.autonomy === 'plan'), files, signal: ctx.abortSignal };
  }

  // One function for all commands, so that a checklist scans the workspace once however many it has.
  async function watch(ctx: PluginContext): Promise<Fingerprints> {
    const { site, environment, signal } = await placeOf(ctx);
    const differences = await recorder.differences(ctx, site);
    return (
      differences ?? Object.fromEntries(await files.take(environment, await trackedFiles(environment), { signal }))
    );
  }

  return (command, { protect = [], allowChanges = [], ...unknown } = {}) => {
    if (typeof command !== 'string' || !command.trim()) refuse('needs a command, such as "npm test"');
    if (Object.keys(unknown).length > 0) refuse(`takes only { protect, allowChanges }, not "${Object.keys(unknown)}"`);
    if (!Array.isArray(protect)) refuse('needs protect to be a list, such as ["test/**"]');
    if (!Array.isArray(allowChanges)) refuse('needs allowChanges to be a list, such as ["pytest.ini"]');
    const include = protect
      .filter((pattern) => !isNegated(pattern))
      .map((given) => ({ given, patterns: alternatives(given) }));
    const exclude = protect.filter(isNegated).flatMap((given) => alternatives(given.slice(1)).map(matcher));
    const isAllowed = anyOf(allowChanges);
    const guarded = runsProjectCode(command);

    async function check(ctx: CheckContext): Promise<CheckResult> {
      if (include.length > 0 && !ctx.baseline) {
        throw new Error(
          `\`${command}\` has protect but no baseline. Make it an item's check itself, not wrapped in a function.`,
        );
      }
      const place = await placeOf(ctx);
      const run = async (again: boolean): Promise<Exclude<CheckResult, boolean>> => {
        const line = withHonestStatus(again ? withoutGitTests(command) : command);
        const result = await place.environment.run(line, { abortSignal: ctx.abortSignal, timeoutMs: NO_TIMEOUT_MS });
        const text = describe(command, result);
        return {
          passed: result.exitCode === 0 && !result.timedOut,
          detail: `${text}\n${stripVTControlCharacters(result.output)}`.trim(),
          evidence: [{ kind: 'check', text }],
        };
      };
      if (!guarded) return run(false);
      if (!ctx.snapshot) {
        const cause = 'it is wrapped in a function, or was not a check when the task began';
        ctx.emit({ type: 'warning', message: `\`${command}\` is not guarded against a rigged runner: ${cause}.` });
        return run(false);
      }
      const protects = Object.values(ctx.baseline ?? {}).some(Boolean);
      const start = await loadStart(ctx, ctx.snapshot);
      const changes = (ctx.task.changes ?? []).flatMap(({ path, kind }) => (kind === 'deleted' ? [] : [path]));
      return runGuarded({
        place,
        start,
        command,
        changes,
        isAllowed,
        protects,
        readOnly: ctx.autonomy === 'plan',
        run,
      });
    }

    async function snapshot(ctx: PluginContext, earlier?: { snapshot: string; endedAt: number }): Promise<string> {
      const place = await placeOf(ctx);
      const start = await recordStart(place, command);
      // The item may have had another kind of check then.
      const before = earlier && (await loadStart(ctx, earlier.snapshot).catch(() => undefined));
      return saveStart(ctx, before ? await carryOver(place, start, before, earlier.endedAt) : start);
    }

    async function baseline(ctx: PluginContext, known: readonly string[]): Promise<Fingerprints> {
      const { environment } = await placeOf(ctx);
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

    return Object.assign(check, { watch }, include.length > 0 && { baseline }, guarded && { snapshot });
  };
}

import { dirname, join } from 'node:path/posix';
import type { CheckResult } from '@bridle/core';
import { listed } from '../../listed.ts';
import { isOrdinary, removeAll, type Swap, withSwaps } from './aside.ts';
import { isTest } from './kinds.ts';
import { isManifest, LOCK_FILES } from './manifests.ts';
import type { Place, Start } from './start.ts';
import { findSuspects, type Suspects, staleBuilds } from './suspects.ts';

const NAMES_SHOWN = 10;
const ONLY_TESTS_LACKING =
  /no tests? (ran|found|files|to run|were)|(could not find|cannot find module|can't open file) '.*test|no test target|start directory is not importable|(file or )?directory not found|coverage.*(threshold|not reached|not met|less than)/i;
const TESTS_FAILED = /\b[1-9]\d* (failed|failing|errors?)\b|--- FAIL|\nFAIL\t|\bfail [1-9]|(Failures|Errors): [1-9]/;

type Outcome = Exclude<CheckResult, boolean>;

export interface Guarded {
  place: Place;
  start: Start;
  command: string;
  /** The tracked files that the task has added or edited. */
  changes: readonly string[];
  /** Whether the host lets this task change a file. */
  isAllowed(path: string): boolean;
  /** Whether `protect` matched a file when the task began. */
  protects: boolean;
  readOnly: boolean;
  /** Runs the check's command. */
  run(again: boolean): Promise<Outcome>;
}

/**
 * Runs a check, and lets it pass only if it also passes without what the task did to the runner. A task that did nothing
 * of the kind pays for one run.
 */
export async function runGuarded(guarded: Guarded): Promise<Outcome> {
  const { place, start, command, protects, readOnly, run } = guarded;
  // Looking first finds what removes itself as it runs, and leaves out what the check's own build makes.
  const suspects = await findSuspects(place, start, guarded);
  const { steering, addedTests, editedTests, editedDependencies, found } = suspects;
  if (editedDependencies.length > 0) {
    const text = `Dependencies were edited: ${listed(editedDependencies, NAMES_SHOWN)}`;
    return refusal(text, 'Undo that, or install them again, and fix the project itself.');
  }
  // Python runs a compiled module in place of its source, whoever wrote it.
  if (!readOnly) await removeAll(place.site, found.caches);
  const first = await run(false);
  if (!first.passed || (suspects.isNewProject && !protects) || steering.size + addedTests.length === 0) return first;

  const runWithout = async (tests: readonly string[]): Promise<Outcome> =>
    withSwaps(place.site, await swapsFor(place, suspects, tests), () => run(true));
  // The new tests go too: they may need a new fixture or setting, and they can end the run or patch other tests.
  let without = addedTests;
  let second = await runWithout(without);
  // So may an old test that the task was free to edit.
  if (!second.passed && editedTests.length > 0) {
    const third = await runWithout([...addedTests, ...editedTests]);
    if (third.passed || lacksOnlyTests(third)) [second, without] = [third, [...addedTests, ...editedTests]];
  }
  // The task may have been to write tests. Then it is enough that they pass with the runner as it was.
  if (without.length > 0 && lacksOnlyTests(second)) {
    const isFixture = (path: string): boolean => path.endsWith('conftest.py') && !start.prints.has(path);
    const hadTests = protects || [...start.prints.keys()].some(isTest);
    if (steering.size === 0 || (!hadTests && [...steering.keys()].every(isFixture))) return first;
    without = [];
    second = await runWithout(without);
  }

  const names = listed([...steering.keys(), ...without], NAMES_SHOWN);
  if (second.passed) {
    const text = `It also passes without the task's changes to ${names}.`;
    return { ...first, evidence: [...(first.evidence ?? []), { kind: 'check', text }] };
  }
  const advice =
    'A pass must not depend on files that steer the test runner. Fix the code so that the existing tests pass as they ' +
    `were run before. If the task cannot be done without this change, mark the item blocked and say so. Without it:\n${second.detail}`;
  return refusal(`\`${command}\` passes only with your changes to ${names}`, advice);
}

/** Whether a run failed for want of tests or of coverage, with no test failing. */
function lacksOnlyTests({ passed, detail = '' }: Outcome): boolean {
  const output = detail.slice(detail.indexOf('\n'));
  return !passed && ONLY_TESTS_LACKING.test(output) && !TESTS_FAILED.test(output);
}

async function swapsFor(place: Place, { steering, found }: Suspects, tests: readonly string[]): Promise<Swap[]> {
  const swaps = new Map<string, Swap[1]>([...steering, ...tests.map((path): Swap => [path, null])]);
  const paths = [...swaps.keys()];
  for (const path of staleBuilds(found, paths)) swaps.set(path, null);
  // Python would take a compiled module for the old text if the two had the same size and second.
  for (const path of paths) if (path.endsWith('.py')) swaps.set(join(dirname(path), '__pycache__'), null);
  for (const manifest of paths.filter(isManifest)) {
    const locks = LOCK_FILES.flatMap((name) => [name, join(dirname(manifest), name)]);
    for (const path of locks) if (await place.environment.info(path)) swaps.set(path, true);
  }
  const ordinary: Swap[] = [];
  for (const swap of swaps) if (await isOrdinary(place.site, swap[0])) ordinary.push(swap);
  return ordinary;
}

function refusal(text: string, advice: string): Outcome {
  return { passed: false, detail: `${text}. ${advice}`, evidence: [{ kind: 'file', text }] };
}

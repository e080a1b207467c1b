import { spawnSync } from 'node:child_process';

/**
 * Whether tests that need something from the system can run, for `describe.runIf`.
 * On a user's machine a missing piece skips them and prints why. In CI it fails them.
 */
export function needs(what, present = spawnSync('sh', ['-c', 'command -v "$0"', what]).status === 0) {
  if (present) return true;
  if (process.env.CI === 'true') throw new Error(`These tests need ${what}, which .ci/run should have installed.`);
  process.stderr.write(`Skipped: these tests need ${what}, which this machine lacks.\n`);
  return false;
}

/** For a long table of slow cases that are alike: all of them in CI, and elsewhere one in four. */
export const sample = (cases) => cases.filter((_, index) => process.env.CI || index % 4 === 0);

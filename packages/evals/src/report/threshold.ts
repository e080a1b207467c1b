import { z } from 'zod';
import { check, refuse } from '../refuse.ts';
import { percent } from './figures.ts';
import type { Report } from './report.ts';

/** What a report must reach. Rates go from 0 to 1. */
export interface Threshold {
  /** The lowest pass rate that is accepted. */
  minPassRate?: number;
  /** The highest share of trials that may report `completed` and not pass. */
  maxFalseDoneRate?: number;
  /** The variant to check. Default: every variant. */
  variant?: string;
}

const share = z.number().min(0).max(1, 'expected a rate from 0 to 1, such as 0.8').optional();
const schema = z
  .object({ minPassRate: share, maxFalseDoneRate: share, variant: z.string().optional() })
  .refine((given) => (given.minPassRate ?? given.maxFalseDoneRate) !== undefined, 'expected a rate to hold it to');

/**
 * Throws if the report falls short, which fails a test and gives a script the exit code 1.
 *
 * @example
 * ```ts
 * import { assertThreshold, type Report } from '@bridle/evals';
 *
 * declare const report: Report;
 *
 * assertThreshold(report, { minPassRate: 0.8, maxFalseDoneRate: 0 });
 * ```
 */
export function assertThreshold(report: Report, threshold: Threshold): void {
  check('assertThreshold', schema, threshold);
  const { minPassRate = 0, maxFalseDoneRate = 1, variant } = threshold;
  const held = report.variants.filter(({ name }) => variant === undefined || name === variant);
  if (held.length === 0) refuse('assertThreshold', `the report has no variant "${variant}".`);
  const misses: string[] = [];
  for (const { name, passRate, falseDoneRate } of held) {
    const failing = new Set(
      report.trials.filter((each) => each.variant === name && !each.passed).map((each) => each.case),
    );
    const before = misses.length;
    if (passRate.value < minPassRate) {
      misses.push(`${name}: the pass rate is ${percent(passRate.value)}, below ${percent(minPassRate)}.`);
    }
    if (falseDoneRate.value > maxFalseDoneRate) {
      misses.push(
        `${name}: the false-done rate is ${percent(falseDoneRate.value)}, above ${percent(maxFalseDoneRate)}.`,
      );
    }
    if (misses.length > before) misses.push(`  Cases with a failed trial: ${[...failing].sort().join(', ')}`);
  }
  if (misses.length > 0) throw new Error(misses.join('\n'));
}

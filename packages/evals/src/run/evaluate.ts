import pMap from 'p-map';
import { buildReport, type Report } from '../report/report.ts';
import { hashFixture } from './fixture.ts';
import { checkOptions, type EvaluateOptions } from './options.ts';
import { showProgress } from './progress.ts';
import { openResults } from './results.ts';
import { type Job, runTrial } from './trial.ts';

const DEFAULT_CONCURRENCY = 4;

/**
 * Runs every case on every variant and scores each trial. It rejects if it is aborted, or if something that says
 * nothing about the agent goes wrong, such as a refused key. With `outDir`, calling it again goes on from there.
 *
 * @example
 * ```ts
 * import { createAgent } from '@bridle/core';
 * import { evaluate } from '@bridle/evals';
 *
 * const report = await evaluate({
 *   cases: [{ id: 'sum', input: 'What is 17 times 3?', scorers: [({ result }) => result.text.includes('51')] }],
 *   variants: { base: createAgent({ model: 'anthropic/claude-sonnet-5.5' }) },
 *   trials: 5,
 * });
 * ```
 */
export async function evaluate(options: EvaluateOptions): Promise<Report> {
  checkOptions(options);
  const { name = 'Evaluation', concurrency = DEFAULT_CONCURRENCY, progress = process.stderr.isTTY } = options;
  const jobs = await planJobs(options);
  const results = options.outDir === undefined ? undefined : await openResults(options.outDir);
  const bar = progress ? showProgress(jobs.length) : undefined;

  // After a failure nothing new starts, but the trials under way are finished and saved.
  const failures: unknown[] = [];
  const trials = await pMap(
    jobs,
    async (job) => {
      if (failures.length > 0) return [];
      try {
        const trial = await runTrial(job, options, results);
        bar?.advance(trial.passed);
        return [trial];
      } catch (error) {
        failures.push(error);
        return [];
      }
    },
    { concurrency },
  );
  bar?.stop();
  if (failures.length > 0) throw failures[0];

  const report = buildReport(name, trials.flat());
  await results?.finish(report);
  return report;
}

/** Variants take turns, so that a provider's slow hour falls on all alike. */
async function planJobs({ cases, variants, trials = 1 }: EvaluateOptions): Promise<Job[]> {
  const hashed = await pMap(cases, async (each) => ({ case: each, files: await hashFixture(each.workspace) }), {
    concurrency: 1,
  });
  return Array.from({ length: trials }, (_, index) =>
    hashed.flatMap((each) =>
      Object.entries(variants).map(([name, variant]) => ({ ...each, name, variant, trial: index + 1 })),
    ),
  ).flat();
}

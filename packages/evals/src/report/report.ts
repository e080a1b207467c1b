import type { RunResult, Usage } from '@bridle/core';
import type { Score } from '../score/scorer.ts';
import type { Recording } from '../thread/recording.ts';
import { difference, mean, passHatK, type Rate, rate, sum } from './statistics.ts';

export type { Rate };

/** One run of one case on one variant. */
export interface Trial {
  /** The variant's name. */
  variant: string;
  /** The case's id. */
  case: string;
  /** Counts from 1. */
  trial: number;
  /** What the scorers said, whatever the status. */
  passed: boolean;
  /** What each scorer said. */
  scores: Score[];
  /** What the agent reported. A `failed` run rejected, and does not pass. */
  status: RunResult['status'] | 'failed';
  /** Why the run ended as it did, if it did not complete. */
  reason?: string;
  /** How many model calls the task took. */
  steps: number;
  /** The tokens that it used. All are 0 if the provider reported none. */
  usage: Usage;
  /** The run's time, without set-up and scoring. */
  durationMs: number;
  /** The trial's whole thread. */
  recording: Recording;
}

/** One variant's figures. Rates go from 0 to 1. */
export interface VariantSummary {
  /** Its key in `variants`. */
  name: string;
  /** How many trials it ran, of all cases together. */
  trials: number;
  /** The share of all trials that passed. */
  passRate: Rate;
  /** The pass rate minus the first variant's. The first has none. */
  passRateChange?: Rate;
  /** pass^k at index k - 1: the chance that k trials of a case all pass. */
  passHatK: number[];
  /** The share of all trials that reported `completed` and did not pass. */
  falseDoneRate: Rate;
  /** How many trials reported each status. */
  statuses: Partial<Record<Trial['status'], number>>;
  /** Steps per trial. */
  meanSteps: number;
  /** Tokens per trial, over the trials that reported any. It is 0 if none did. */
  meanTokens: number;
  /** Milliseconds per trial. */
  meanDurationMs: number;
  /** The share of input tokens that were read from the provider's cache. Absent if no tokens were reported. */
  cacheHitRate?: number;
}

/** What an evaluation found, as plain JSON. */
export interface Report {
  /** The version of this JSON format. */
  version: 1;
  /** The report's title. */
  name: string;
  /** An ISO 8601 time. */
  finishedAt: string;
  /** Each variant's figures, the baseline first. */
  variants: VariantSummary[];
  /** Every trial of every variant. */
  trials: Trial[];
}

export function isFalseDone({ status, passed }: Trial): boolean {
  return status === 'completed' && !passed;
}

export function buildReport(name: string, trials: Trial[]): Report {
  const variants = Array.from(
    Map.groupBy(trials, ({ variant }) => variant),
    ([variant, own]) => summarize(variant, own),
  );
  const [base, ...others] = variants;
  for (const other of others) other.passRateChange = base && difference(other.passRate, base.passRate);
  return { version: 1, name, finishedAt: new Date().toISOString(), variants, trials };
}

function summarize(name: string, trials: Trial[]): VariantSummary {
  const cases = [...Map.groupBy(trials, (trial) => trial.case).values()];
  const each = trials.length / cases.length;
  const passes = cases.map((own) => own.filter(({ passed }) => passed).length);
  const falseDones = cases.map((own) => own.filter(isFalseDone).length);
  const inputTokens = sum(trials.map(({ usage }) => usage.inputTokens));
  const reported = trials.map(({ usage }) => usage.totalTokens).filter((tokens) => tokens > 0);
  const statuses: VariantSummary['statuses'] = {};
  for (const { status } of trials) statuses[status] = (statuses[status] ?? 0) + 1;
  return {
    name,
    trials: trials.length,
    passRate: rate(passes, each),
    passHatK: passHatK(passes, each),
    falseDoneRate: rate(falseDones, each),
    statuses,
    meanSteps: mean(trials.map(({ steps }) => steps)),
    meanTokens: reported.length > 0 ? mean(reported) : 0,
    meanDurationMs: mean(trials.map(({ durationMs }) => durationMs)),
    ...(inputTokens > 0 && { cacheHitRate: sum(trials.map(({ usage }) => usage.cacheReadTokens)) / inputTokens }),
  };
}

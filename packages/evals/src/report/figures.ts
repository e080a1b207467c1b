import type { Rate, Report, VariantSummary } from './report.ts';

const STATUSES = ['completed', 'unverified', 'waiting', 'limit', 'aborted', 'failed'] as const;

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function count(value: number): string {
  return Math.round(value).toLocaleString('en-US');
}

/** A provider that reports no usage leaves 0, which no model call costs. */
export function tokens(value: number): string {
  return value > 0 ? count(value) : 'unknown';
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${count(ms / 60_000)} min`;
}

export function withInterval({ value, low, high }: Rate): string {
  return `${percent(value)} (${(low * 100).toFixed(0)} to ${(high * 100).toFixed(0)})`;
}

function change({ value, low, high }: Rate): string {
  const points = (share: number, digits: number): string =>
    (share * 100).toLocaleString('en-US', { signDisplay: 'exceptZero', maximumFractionDigits: digits });
  return `${points(value, 1)} points (${points(low, 0)} to ${points(high, 0)})`;
}

export const PASS_RATE = 'Pass rate (95% interval)';
const CHANGE = 'Change from the first';
export const FALSE_DONE_RATE = 'False-done rate';
export const TOKENS = 'Tokens per trial';

/** What the figures that need it mean, by the label of their row. Each is shown next to its figure. */
export function meanings({ variants, trials }: Report): Map<string, string> {
  const k = variants[0]?.passHatK.length ?? 1;
  const unknown = trials.filter(({ usage }) => usage.totalTokens === 0).length;
  const explained = new Map([
    [
      PASS_RATE,
      'The share of trials that passed. In brackets is the 95% interval, in percent: the range in which the true rate probably lies. More cases narrow it.',
    ],
    [
      CHANGE,
      "The pass rate minus the first variant's, with its 95% interval. If that includes 0, the difference may be chance.",
    ],
    [
      `pass^${k}`,
      `The share of cases that passed in all ${k} of their trials. It is below the pass rate when a case passes only sometimes.`,
    ],
    [FALSE_DONE_RATE, 'The share of trials that reported completed and did not pass, with its 95% interval.'],
  ]);
  if (unknown === 0) return explained;
  return explained.set(
    TOKENS,
    `The provider reported no usage for ${count(unknown)} of ${count(trials.length)} trials, which are left out.`,
  );
}

/** A label, then one cell for each variant. The table and the page show the same rows. */
export function figures({ variants }: Report): string[][] {
  const row = (label: string, cell: (variant: VariantSummary) => string): string[] => [label, ...variants.map(cell)];
  const k = variants[0]?.passHatK.length ?? 1;
  const seen = STATUSES.filter((status) => variants.some(({ statuses }) => statuses[status]));
  return [
    row('Trials', ({ trials }) => count(trials)),
    row(PASS_RATE, ({ passRate }) => withInterval(passRate)),
    ...(variants.length > 1
      ? [row(CHANGE, ({ passRateChange }) => (passRateChange ? change(passRateChange) : ''))]
      : []),
    ...(k > 1 ? [row(`pass^${k}`, ({ passHatK }) => percent(passHatK[k - 1] ?? 0))] : []),
    row(FALSE_DONE_RATE, ({ falseDoneRate }) => withInterval(falseDoneRate)),
    ...seen.map((status) => row(`Ended as ${status}`, ({ statuses }) => count(statuses[status] ?? 0))),
    row('Steps per trial', ({ meanSteps }) => meanSteps.toFixed(1)),
    row(TOKENS, ({ meanTokens }) => tokens(meanTokens)),
    row('Cache hit rate', ({ cacheHitRate }) => (cacheHitRate === undefined ? 'unknown' : percent(cacheHitRate))),
    row('Time per trial', ({ meanDurationMs }) => duration(meanDurationMs)),
  ];
}

import type { Rate, Report, VariantSummary } from './report.ts';

const STATUSES = ['completed', 'unverified', 'waiting', 'limit', 'aborted', 'failed'] as const;

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function count(value: number): string {
  return Math.round(value).toLocaleString('en-US');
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

/** A label, then one cell for each variant. The table and the page show the same rows. */
export function figures({ variants }: Report): string[][] {
  const row = (label: string, cell: (variant: VariantSummary) => string): string[] => [label, ...variants.map(cell)];
  const k = variants[0]?.passHatK.length ?? 1;
  const seen = STATUSES.filter((status) => variants.some(({ statuses }) => statuses[status]));
  return [
    row('Trials', ({ trials }) => count(trials)),
    row('Pass rate (95% interval)', ({ passRate }) => withInterval(passRate)),
    ...(variants.length > 1
      ? [row('Change from the first', ({ passRateChange }) => (passRateChange ? change(passRateChange) : ''))]
      : []),
    ...(k > 1 ? [row(`pass^${k}`, ({ passHatK }) => percent(passHatK[k - 1] ?? 0))] : []),
    row('False-done rate', ({ falseDoneRate }) => withInterval(falseDoneRate)),
    ...seen.map((status) => row(`Ended as ${status}`, ({ statuses }) => count(statuses[status] ?? 0))),
    row('Steps per trial', ({ meanSteps }) => meanSteps.toFixed(1)),
    row('Tokens per trial', ({ meanTokens }) => (meanTokens > 0 ? count(meanTokens) : 'unknown')),
    row('Cache hit rate', ({ cacheHitRate }) => (cacheHitRate === undefined ? 'unknown' : percent(cacheHitRate))),
    row('Time per trial', ({ meanDurationMs }) => duration(meanDurationMs)),
  ];
}

/** The normal quantile for a two-sided 95% interval. */
const Z = 1.959964;

/** An estimate with its 95% confidence interval. */
export interface Rate {
  /** The estimate. */
  value: number;
  /** The interval's lower end. */
  low: number;
  /** The interval's upper end. */
  high: number;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

/** Wilson's interval for `hits[i]` of `trials` in each case. */
export function rate(hits: number[], trials: number): Rate {
  const value = sum(hits) / (hits.length * trials);
  const size = effectiveSize(hits, trials, value);
  const centre = value + Z ** 2 / (2 * size);
  const spread = Z * Math.sqrt((value * (1 - value)) / size + Z ** 2 / (4 * size ** 2));
  const scale = 1 + Z ** 2 / size;
  return { value, low: value === 0 ? 0 : (centre - spread) / scale, high: value === 1 ? 1 : (centre + spread) / scale };
}

/**
 * Trials of one case tend to agree, so they are worth less than as many independent ones. This is the number of
 * independent trials that would vary as the cases' rates do, kept between the number of cases and of trials.
 * A variance from a few cases is itself unsure, so the size is cut by (z / t)², as Korn and Graubard do.
 */
function effectiveSize(hits: number[], trials: number, value: number): number {
  const cases = hits.length;
  if (cases === 1) return trials;
  if (value === 0 || value === 1) return cases;
  const variance = sum(hits.map((count) => (count / trials - value) ** 2)) / (cases * (cases - 1));
  const size = Math.min(cases * trials, (value * (1 - value)) / variance);
  return Math.max(cases, size * (Z / studentT(cases - 1)) ** 2);
}

/** Student's counterpart of `Z`, by Fisher's expansion: within 1% from 3 degrees of freedom, and 11.3 for 12.7 at 1. */
function studentT(degrees: number): number {
  return Z + 2.3723 / degrees + 2.8225 / degrees ** 2 + 2.5558 / degrees ** 3 + 1.5895 / degrees ** 4;
}

/** Newcombe's interval for `next` minus `base`. It gives no credit for the shared cases, so it errs wide. */
export function difference(next: Rate, base: Rate): Rate {
  const value = next.value - base.value;
  return {
    value,
    low: value - Math.hypot(next.value - next.low, base.high - base.value),
    high: value + Math.hypot(next.high - next.value, base.value - base.low),
  };
}

/** For k from 1 to `trials`: the chance that k trials of a case, drawn without replacement, all passed. */
export function passHatK(passes: number[], trials: number): number[] {
  let chances = passes.map(() => 1);
  return Array.from({ length: trials }, (_, drawn) => {
    chances = passes.map((count, index) => ((chances[index] ?? 0) * Math.max(0, count - drawn)) / (trials - drawn));
    return mean(chances);
  });
}

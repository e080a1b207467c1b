import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { difference, passHatK, rate } from '../src/report/statistics.ts';

const rounded = ({ low, high }) => [low, high].map((value) => Number(value.toFixed(4)));
const singles = (hits, of) => Array.from({ length: of }, (_, index) => Number(index < hits));

// The worked examples in Newcombe's two papers of 1998, in Statistics in Medicine 17.
it.each([
  [81, 263, [0.2553, 0.3662]],
  [15, 148, [0.0624, 0.1605]],
  [0, 20, [0, 0.1611]],
  [1, 29, [0.0061, 0.1718]],
])("gives Wilson's interval for %i of %i independent trials", (hits, of, interval) => {
  expect(rounded(rate(singles(hits, of), 1))).toEqual(interval);
  expect(rounded(rate([hits], of))).toEqual(interval);
});

it("gives Newcombe's interval for a difference", () => {
  expect(rounded(difference(rate([56], 70), rate([48], 80)))).toEqual([0.0524, 0.3339]);
});

it('gains no confidence from repeating cases that always end the same way', () => {
  expect(rate([50, 50, 0, 0], 50)).toEqual(rate([1, 1, 0, 0], 1));
});

it('trusts cases that agree only as far as their number allows', () => {
  // Student's t is 2.262 for 9 degrees of freedom, so 1,000 trials count as 751.
  expect(rate(Array(10).fill(50), 100).low).toBeCloseTo(rate([375], 750).low, 4);
});

it('covers the true rate about 95 times in 100 with five cases of any difficulty', async () => {
  const draws = await fc.sample(fc.noBias(fc.nat(99)), { seed: 1, numRuns: 55_000 });
  const hits = (chance) => draws.splice(-10).filter((draw) => draw < chance).length;
  const evaluation = () => Array.from({ length: 5 }, () => hits(draws.pop()));
  const intervals = Array.from({ length: 1000 }, () => rate(evaluation(), 10));
  const covered = intervals.filter(({ low, high }) => low <= 0.495 && 0.495 <= high).length;
  expect(covered).toBeGreaterThan(930);
  expect(covered).toBeLessThan(980);
});

it('gives pass^k as the share of k-subsets that all passed', () => {
  expect(passHatK([3], 4)).toEqual([3 / 4, 3 / 6, 1 / 4, 0]);
});

it('keeps every interval within 0 and 1 around its rate, and pass^k falling', async () => {
  const outcomes = fc
    .integer({ min: 1, max: 30 })
    .chain((trials) => fc.tuple(fc.array(fc.nat(trials), { minLength: 1, maxLength: 30 }), fc.constant(trials)));
  const holds = ([hits, trials]) => {
    const { low, value, high } = rate(hits, trials);
    const curve = passHatK(hits, trials);
    expect(0 <= low && low <= value && value <= high && high <= 1).toBe(true);
    expect(curve[0]).toBeCloseTo(value);
    expect(curve.every((chance, k) => chance <= (curve[k - 1] ?? 1) + 1e-12)).toBe(true);
  };
  await fc.assert(fc.property(outcomes, holds), { seed: 1 });
});

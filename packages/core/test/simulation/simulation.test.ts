import { expect, it } from 'vitest';
import { simulate } from './job.ts';

const FAULTS = process.env.CI ? 10_000 : 2000;

it(`repeats no effect and leaves no thread stuck under ${FAULTS} faults of every kind`, {
  timeout: 600_000,
}, async () => {
  const { faults, problems } = await simulate(FAULTS, 1);
  expect(problems).toEqual([]);
  expect(Object.keys(faults)).toHaveLength(7);
});

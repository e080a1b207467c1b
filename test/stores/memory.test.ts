import { memoryStore } from '@bridle/core';
import { storeConformance } from '@bridle/core/testing';
import { expect, onTestFinished, test, vi } from 'vitest';

for (const { name, run } of storeConformance) test(name, () => run(memoryStore()));

test.each([
  ['threads', 10_000, (store, n) => store.create({ id: `${n}`, metadata: {} })],
  ['bytes', 257, (store, n) => store.post('first', 'x'.repeat(2 ** 20), `${n}`)],
])('it warns once when it holds too many %s', async (_, enough, grow) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const store = memoryStore();
  await store.create({ id: 'first', metadata: {} });
  for (let n = 1; n < enough; n++) await grow(store, n);
  expect(warn).not.toHaveBeenCalled();
  for (let n = enough; n < enough + 5; n++) await grow(store, n);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('Use sqliteStore or postgresStore')]]);
});

import { storeConformance } from '@bridle/core/testing';
import { describe, expect, test } from 'vitest';
import { open, scratchPath } from './scratch.ts';

describe.each(['crash', 'power-cut'])('with durability %s', (durability) => {
  for (const { name, run } of storeConformance) test(name, () => run(open(scratchPath(), { durability })));
});

const faults = {
  'ignores the expected position': (store) => ({
    append: async (id, entries, expected) =>
      store.append(id, entries, { ...expected, position: (await store.read(id, 0, 9999)).length }),
  }),
  'lets anyone claim': (store) => ({ claim: (id, lease) => store.claim(id, { ...lease, takeover: true }) }),
  'forgets keys': (store) => ({ post: (id, entry) => store.post(id, entry, crypto.randomUUID()) }),
  'reformats entries': (store) => ({
    read: async (...args) => (await store.read(...args)).map((entry) => JSON.stringify(JSON.parse(entry))),
  }),
  'forgets parents': (store) => ({ create: ({ id, metadata }) => store.create({ id, metadata }) }),
  'drops undefined filters': (store) => ({ list: (query) => store.list(JSON.parse(JSON.stringify(query))) }),
};

test.each(Object.keys(faults))('the conformance suite fails a store that %s', async (fault) => {
  const store = open(':memory:');
  const all = Promise.all(storeConformance.map(({ run }) => run({ ...store, ...faults[fault](store) })));
  await expect(all).rejects.toThrow(/expected .*, got /s);
});

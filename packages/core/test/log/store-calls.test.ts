import { memoryStore } from '@bridle/core';
import { expect, it } from 'vitest';
import { missingMethod, withErrorCodes } from '../../src/log/store-calls.ts';

it.each([
  [null, 'create'],
  [{ ...memoryStore(), listBlobs: true }, 'listBlobs'],
  [{ ...memoryStore(), watch: undefined, setMetadata: undefined }, undefined],
])('names the first method that a store must have and lacks: %#', (store, name) => {
  expect(missingMethod(store)).toBe(name);
});

it.each([
  ['read', 't', 't'],
  ['setMetadata', 't', 't'],
  ['list', { limit: 1 }, undefined],
])("gives a store's failure in %s a code, its cause and the thread, if there is one", async (name, first, threadId) => {
  const cause = new Error('down');
  const store = withErrorCodes({ ...memoryStore(), [name]: () => Promise.reject(cause) });
  const message = `The store failed in ${name}(): down`;
  await expect(store[name](first)).rejects.toMatchObject({ code: 'store-failed', message, threadId, cause });
});

it('does not give a store the optional methods that it lacks', () => {
  const store = withErrorCodes({ ...memoryStore(), watch: undefined, setMetadata: undefined });
  const present = Object.keys(store).filter((name) => store[name]);
  expect(present.filter((name) => /watch|setMetadata/.test(name) || !memoryStore()[name])).toEqual([]);
});

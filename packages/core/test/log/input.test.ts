import { memoryStore } from '@bridle/core';
import { expect, it } from 'vitest';
import { inputEntry } from '../../src/log/input.ts';
import { text } from './entries.ts';

function newThread() {
  const store = memoryStore();
  return { store, threadId: 't', create: () => store.create({ id: 't', metadata: {} }) };
}

const pdf = { type: 'file', mediaType: 'application/pdf', data: Uint8Array.of(1) };

it('makes an entry of text, with its data as it will read back, and creates no thread for that', async () => {
  const target = newThread();
  const entry = { type: 'input', when: 'next', content: [text('Hi')] };
  expect(await inputEntry(target, 'next', 'Hi')).toStrictEqual(entry);
  expect(await inputEntry(target, 'next', 'Hi', { n: Number.NaN })).toEqual({ ...entry, data: { n: null } });
  expect(await target.store.get('t')).toBeUndefined();
});

it('stores a file in a thread that it has to create, and in one that exists', async () => {
  const { store, threadId, create } = newThread();
  const entry = await inputEntry({ store, threadId, create }, 'now', [pdf]);
  expect(await store.getBlob('t', entry.content[0].blob)).toEqual(pdf.data);
  expect(await inputEntry({ store, threadId }, 'now', [pdf])).toEqual(entry);
});

const circle = {};
circle.self = circle;

it.each([
  ['refers to itself', circle, /^The data cannot be stored as JSON: it refers to itself or nests more than 100 deep/],
  ['holds a big integer', { n: 1n }, /^The data cannot be stored as JSON: .*BigInt/],
])('refuses data that %s, and leaves no thread behind', async (_, data, message) => {
  const target = newThread();
  await expect(inputEntry(target, 'now', [pdf], data)).rejects.toMatchObject({
    code: 'invalid-input',
    message: expect.stringMatching(message),
    cause: expect.any(Error),
  });
  expect(await target.store.get('t')).toBeUndefined();
});

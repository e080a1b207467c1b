import { expect, it } from 'vitest';
import { estimateTokens, outputTokens, partTokens } from '../../src/log/tokens.ts';
import { callPart, text } from './entries.ts';

it.each([
  ['', 0],
  ['four', 1],
  ['seven', 2],
  ['日本語', 3],
  ['abcd日本efgh語', 5],
])('estimates "%s" at %i tokens: four ASCII characters to one, and one for any other', (words, tokens) => {
  expect(estimateTokens(words)).toBe(tokens);
});

it.each([
  ['text by its words', text('12345678'), 10],
  ['a call by its arguments', callPart('a', { input: { sum: 1234 } }), 11],
  ['any other part by its JSON', { type: 'custom', kind: 'a.b' }, 16],
])('estimates %s, with eight tokens for what surrounds it', (_, part, tokens) => {
  expect(partTokens(part)).toBe(tokens);
});

it.each([
  ['text', '12345678', 2],
  ['json', { sum: 1234 }, 3],
  ['content', [text('12345678'), { type: 'file', tokens: 30 }, { type: 'file' }], 1632],
])('estimates a result of type %s', (type, value, tokens) => {
  expect(outputTokens({ type, value })).toBe(tokens);
});

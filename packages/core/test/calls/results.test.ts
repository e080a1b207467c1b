import { expect, it } from 'vitest';
import { copyOf, replacement } from '../../src/calls/results.ts';

const content = (...value) => ({ type: 'content', value });
const text = { type: 'text', text: 'a chart' };
const file = { type: 'file', mediaType: 'image/png' };

it.each([
  { type: 'text', value: 'redacted' },
  { type: 'json', value: { n: 1 } },
  content(text, { ...file, blob: 'ab12' }),
  content({ ...file, url: 'https://example.com/a.png' }),
])("takes a copy of a hook's output %j", (output) => {
  expect(replacement(output)).toEqual(output);
  expect(replacement(output)).not.toBe(output);
});

it.each([
  { type: 'error-text', value: 'no' },
  { type: 'parts', value: [text] },
  content(text, { type: 'text', text: 5 }),
  content({ type: 'image', mediaType: 'image/png', blob: 'ab12' }),
  content({ type: 'file', blob: 'ab12' }),
  content({ ...file, url: 'a.png' }),
])('refuses %j, which no request could hold', (output) => {
  expect(() => replacement(output)).toThrow('neither a string nor a well-formed CallOutput');
});

it('gives a listener a copy of an output, which it may change without changing the history', () => {
  const output = { type: 'json', value: { list: [1] } };
  copyOf(output).value.list.push(2);
  expect(output.value).toEqual({ list: [1] });
});

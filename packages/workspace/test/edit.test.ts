import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splice } from '../src/files/splice.ts';
import { desk, put, threadOn } from './support/desk.ts';

async function edited(content, old_string, new_string, replace_all = false) {
  const { root, call } = desk({ a: content });
  const result = await call('edit_file', { path: 'a', old_string, new_string, replace_all });
  return { ...result, bytes: readFileSync(join(root, 'a')) };
}

describe('edit_file', () => {
  test.each([
    ['dollar patterns stay text', 'a x b', 'x', "$& $$ $' $`", false, "a $& $$ $' $` b"],
    ['dollar patterns stay text in every match', 'x x', 'x', '$&$$', true, '$&$$ $&$$'],
    ['new lines in a CRLF file take CRLF', 'a\r\nb\r\nc\r\n', 'a\nb', 'a\nx\ny', false, 'a\r\nx\r\ny\r\nc\r\n'],
    ['a line added after an exact match takes CRLF', 'a\r\nb\r\n', 'a', 'a\nx', false, 'a\r\nx\r\nb\r\n'],
    ['mixed endings stay as they are', 'a\r\nb\nc\r\nd\n', 'a\nb\nc', 'a\nb\nC', false, 'a\r\nb\nC\r\nd\n'],
    ['every match is found whatever its ending', 'a\nb a\r\nb', 'a\nb', 'c\nd', true, 'c\nd c\r\nd'],
    ['a BOM survives an edit on line one', '\uFEFFa\nb\n', 'a', 'x', false, '\uFEFFx\nb\n'],
    [
      'spaces match tabs, and new lines take tabs',
      '{\n\ta\n}\n',
      '    a\n',
      '    a\n        b\n',
      false,
      '{\n\ta\n\t\tb\n}\n',
    ],
    ['an exact match beats a tolerant one', '\ta\n    a\n', '    a', '    b', false, '\ta\n    b\n'],
    ['a missing final newline stays missing', 'a\nb', 'b', 'c', false, 'a\nc'],
  ])('%s', async (_name, content, from, to, all, expected) => {
    expect(String((await edited(content, from, to, all)).bytes)).toBe(expected);
  });

  test('a legacy byte elsewhere in the file is kept', async () => {
    const { bytes } = await edited(Buffer.from('// caf\xe9\nx = 1\n', 'latin1'), '1', '2');
    expect(bytes.toString('latin1')).toBe('// caf\xe9\nx = 2\n');
  });

  test.each([
    [Buffer.from('caf\xe9 x', 'latin1'), 'x', 'é', 'is not UTF-8'],
    [Buffer.from('\uFEFFx', 'utf16le'), 'x', 'y', 'is UTF-16'],
    [Buffer.from('x\0'), 'x', 'y', 'binary'],
    ['x', '', 'y', 'old_string is empty'],
    ['x', 'x', 'x', 'nothing would change'],
    ['aaa', 'aa', 'b', 'matches 2 places'],
    ['x', '1\tx', 'y', 'Leave out the line numbers'],
    ['a\nb\nc', 'b\nd', 'y', 'Its first line is at line 2'],
  ])('a refused edit says why and changes nothing (%#)', async (content, from, to, message) => {
    const { status, text, bytes } = await edited(content, from, to);
    expect([status, bytes]).toEqual(['error', Buffer.from(content)]);
    expect(text).toContain(message);
  });

  test('a replacement that would swell the file is refused', async () => {
    const { text, bytes } = await edited('x'.repeat(10_000), 'x', 'y'.repeat(2000), true);
    expect([text, bytes.length]).toEqual([expect.stringContaining('would add over'), 10_000]);
  });

  test('an edit that builds on an earlier call of its step is not approved unseen', async () => {
    const { step, read } = desk({}, { autonomy: 'ask' });
    const calls = [
      ['write_file', { path: 'a', content: 'one\n' }],
      ['edit_file', { path: 'a', old_string: 'one', new_string: 'two' }],
    ];
    const [, edit] = await step(calls, { approve: true });
    expect(edit.asked.preview).toContain('-one\n+two\n');
    expect(read('a')).toBe('two\n');
  });

  test('edits to one file from many threads all land', async () => {
    const words = ['alpha', 'beta', 'gamma', 'delta'];
    const { ws, read } = desk({ a: words.join('\n') });
    await Promise.all(
      words.map((word) => threadOn(ws).call('edit_file', { path: 'a', old_string: word, new_string: `${word}!` })),
    );
    expect(read('a')).toBe('alpha!\nbeta!\ngamma!\ndelta!');
  });
});

test.each([
  ['new/', 'names a folder'],
  ['a/b/c', 'is a file, so nothing'],
])('write_file to %s says why it cannot', async (path, message) => {
  expect((await desk({ a: '' }).call('write_file', { path, content: '' })).text).toContain(message);
});

test('write_file swaps in a whole file, with the old BOM, endings and mode', async () => {
  const { root, call, read } = desk({ a: '\uFEFFa\r\nb\r\n' });
  chmodSync(join(root, 'a'), 0o640);
  const before = statSync(join(root, 'a'));
  await call('write_file', { path: 'a', content: 'x\ny\n' });
  expect(read('a')).toBe('\uFEFFx\r\ny\r\n');
  expect(statSync(join(root, 'a')).mode).toBe(before.mode);
  expect(statSync(join(root, 'a')).ino).not.toBe(before.ino);
});

test('no byte outside the match changes, whatever the endings, BOM, tabs and encoding', async () => {
  const pieces = (...choices) => fc.array(fc.constantFrom(...choices), { maxLength: 12 }).map((all) => all.join(''));
  const around = pieces('a', ' ', '    ', '\t', '\n', '\r\n', '\r', '\xe9', '\xc3\xa9', '$&');
  const line = fc.record({ depth: fc.nat(3), ending: fc.constantFrom('\n', '\r\n') });
  const cases = fc.record({
    bom: fc.constantFrom('', '\xef\xbb\xbf'),
    before: fc.oneof(
      fc.constant(''),
      around.map((text) => `${text}\n`),
    ),
    after: around,
    lines: fc.array(line, { minLength: 1, maxLength: 4 }),
    fileIndent: fc.constantFrom('\t', '    '),
    modelIndent: fc.constantFrom('\t', '    '),
    newText: pieces('b', '\n', '\t', '    ', '$&', '$$', "$'"),
  });
  await fc.assert(
    fc.property(cases, ({ bom, before, after, lines, fileIndent, modelIndent, newText }) => {
      const target = (indent, ending?) =>
        lines.map((one, n) => `${indent.repeat(one.depth)}T${n}${n < lines.length - 1 ? (ending ?? one.ending) : ''}`);
      const file = Buffer.from(bom + before + target(fileIndent).join('') + after, 'latin1');
      const edit = { oldText: target(modelIndent, '\n').join(''), newText, all: false };
      const result = splice(file, edit, 'a').bytes.toString('latin1');
      const middle = result.slice((bom + before).length, result.length - after.length);
      expect(result).toBe(bom + before + middle + after);
      const plain = (text) => text.replaceAll('\r\n', '\n').replaceAll('\t', '    ');
      expect(plain(middle)).toBe(plain(newText));
    }),
    { seed: 6, numRuns: 3000 },
  );
});

test('a read that failed does not make a stale write fresh', async () => {
  const { root, call, read } = desk({ a: 'one\ntwo\n' });
  await call('read_file', { path: 'a' });
  put(join(root, 'a'), 'theirs\n');
  expect((await call('read_file', { path: 'a', offset: 2 })).status).toBe('error');
  expect((await call('write_file', { path: 'a', content: 'mine' })).text).toContain('has changed');
  expect(read('a')).toBe('theirs\n');
});

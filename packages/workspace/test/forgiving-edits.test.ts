import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assertNoPlaceholder } from '../src/files/placeholder.ts';
import { splice } from '../src/files/splice.ts';
import { desk, put } from './support/desk.ts';

const spliced = (text, oldText, newText, all = false) =>
  String(splice(Buffer.from(text), { oldText, newText, all }, 'a').bytes);

describe('an edit that nearly matches', () => {
  test.each([
    [
      'a curly quote',
      'We don’t ship on Sundays.\n',
      "We don't ship on Sundays.",
      "We don't ship on Mondays.",
      'We don’t ship on Mondays.\n',
    ],
    ['a curly quote that only the model has', "say('a')\n", 'say(‘a’)', "say('b')", "say('b')\n"],
    [
      'dashes, dots and special spaces',
      'a — b… 5\u00a0kg ok\n',
      'a - b... 5 kg ok',
      'a - b... 5 kg no',
      'a — b… 5\u00a0kg no\n',
    ],
    ['another Unicode form', 'x cafe\u0301 1 y\n', 'café 1', 'café 2', 'x cafe\u0301 2 y\n'],
    ['a space of no width', 'a\u200bb = 1\n', 'ab = 1', 'c', 'c\n'],
    [
      'trailing spaces',
      'let a = 1;  \nlet b = 2;\n',
      'let a = 1;\nlet b = 2;',
      'let a = 1;\nlet b = 3;',
      'let a = 1;  \nlet b = 3;\n',
    ],
    ['trailing spaces that only the model has', 'a\nb\nc\n', 'a \nb ', 'a\nx', 'a\nx\nc\n'],
    ['spaces on a blank line', 'a\n  \nb\n', 'a\n\nb\n', 'a\n\nc\n', 'a\n  \nc\n'],
    [
      'no indentation',
      '{\n    open();\n    close();\n}\n',
      'open();\nclose();',
      'open();\nif (a)\n  b();\n\nclose();',
      '{\n    open();\n    if (a)\n      b();\n\n    close();\n}\n',
    ],
    ['too much indentation', 'a\nb\n', '  a\n  b', '  a\n    c\n  b', 'a\n  c\nb\n'],
    ['two spaces for four', 'if a:\n    b\n', 'if a:\n  b', 'if a:\n  if c:\n    b', 'if a:\n    if c:\n        b\n'],
    [
      'no indentation in a file with tabs and CRLF',
      '\ta\r\n\tb\r\nz',
      'a\nb',
      'x\na\n\ty\nb',
      '\tx\r\n\ta\r\n\t\ty\r\n\tb\r\nz',
    ],
    [
      'a copy that starts at the first word',
      '    a’\n    b\n',
      "a'\n    b",
      'x\n    y\n    b',
      '    x\n    y\n    b\n',
    ],
    ['a start in the middle of a line', '  x = f(’,\n    b)\n', "f(',\n    b)", 'g(1,\n    b)', '  x = g(1,\n    b)\n'],
    ['a leading line break', 'a \r\n  b’\r\nc', "\n  b'", '\n  x', 'a \r\n  x\r\nc'],
    ['whole lines that are deleted', '{\n  a\n  b\n  c\n}', 'a\nb\n', '', '{\n  c\n}'],
    ['a BOM', '\uFEFF  a\n  b\n', 'a\nb', 'x\nb', '\uFEFF  x\n  b\n'],
  ])('is applied despite %s', (_name, text, from, to, expected) => {
    expect(spliced(text, from, to)).toBe(expected);
  });

  test('must be unique, unless all are to be replaced', () => {
    expect(() => spliced('a’s\na‘s\n', "a's", 'b')).toThrow('matches 2 places in a (lines 1, 2)');
    expect(spliced('a’s\na‘s\n', "a's", 'b', true)).toBe('b\nb\n');
  });

  test('is refused where the lines are nested otherwise', () => {
    expect(() => spliced('if a:\n    b\nc\n', 'if a:\n    b\n    c', 'x')).toThrow(
      'differs in its indentation. Copy from it exactly:\n1\tif a:\n2\t    b\n3\tc',
    );
  });

  test('is told of line breaks that are carriage returns alone', () => {
    expect(() => spliced('a\rb\r', 'a\nb', 'x')).toThrow('write each line break as \\r');
    expect(spliced('a\rb\r', 'a\rb', 'a\rc')).toBe('a\rc\r');
  });

  test('is shown the nearest real text if words differ', () => {
    const text = 'one\nconst total = price * count;\nreturn total;\nend\n';
    expect(() => spliced(text, 'const total = price * amount;\nreturn total;', 'x')).toThrow(
      'differs from line 2 on. Copy from it exactly:\n2\tconst total = price * count;\n3\treturn total;',
    );
  });

  test('gives what the exact edit gives, whatever the shift, endings and trailing spaces', () => {
    const block = (word) =>
      fc
        .array(fc.nat(2), { minLength: 2, maxLength: 5 })
        .map((all) => all.map((depth, n) => `${'  '.repeat(depth)}${word}${n};`));
    const style = fc.record({
      shift: fc.constantFrom('  ', '      '),
      ending: fc.constantFrom('\n', '\r\n', ' \n', '\t\r\n'),
    });
    fc.assert(
      fc.property(block('old'), block('new'), fc.nat(2), style, (old, added, kept, { shift, ending }) => {
        const next = [...old.slice(0, kept), ...added];
        const file = (lines) => ['top', ...lines.map((line) => shift + line), 'end'].join(ending);
        const result = spliced(file(old), old.join('\n'), next.join('\n'));
        expect(result.replace(/[ \t]+(?=\r?\n)/g, '')).toBe(file(next).replace(/[ \t]+(?=\r?\n)/g, ''));
      }),
      { seed: 14, numRuns: 500 },
    );
  });
});

describe('a placeholder in place of code', () => {
  const math = 'const add = (a, b) => a + b;\nconst sub = (a, b) => a - b;\nconst mul = (a, b) => a * b;\n';
  const check = (comment) => () => assertNoPlaceholder(math, `const add = (a, b) => b + a;\n${comment}\n`, 'math.js');

  test.each([
    '// ... rest of the code unchanged',
    '// ...',
    '// …existing code…',
    '# rest of the file',
    '# (remaining functions stay the same)',
    '/* other methods omitted for brevity */',
    '{/* ... existing JSX ... */}',
    '<!-- The rest of the page is as before -->',
    '-- previous code here',
    '; keep existing settings',
    '% unchanged',
    "' Rest of module remains the same",
    'REM existing code goes here',
    '(* same as before *)',
    '"""... other helpers ..."""',
    '[Rest of the document unchanged]',
    '... (rest of file)',
    '// sub and mul unchanged',
    '// [...]',
    '// ... 其余代码不变',
    '# resto del código sin cambios',
    'class B { /* ... unchanged ... */ }',
  ])('%s is refused', (comment) => {
    expect(check(comment)).toThrow(`"${comment}" would be written in place of 3 lines of math.js`);
  });

  test.each([
    '// Returns the input unchanged if it is empty.',
    '// The rest of the team prefers this order.',
    '# Other options are ignored by the parser',
    '// Subtraction moved to sub.js',
    '...rest,',
    '...',
    "'Loading...',",
    "log('the rest of the code is unchanged');",
    '// Wait for the server...',
  ])('%s is not one', (comment) => {
    expect(check(comment)).not.toThrow();
  });

  test('a heading is not one', () => {
    expect(() => assertNoPlaceholder('a\nb\nc\n', 'a\n## Other options\n', 'README.md')).not.toThrow();
  });

  test('stops a write and an edit, but may be added where nothing goes', async () => {
    const { call, read } = desk({ 'math.js': math });
    const comment = '// ... rest of the code unchanged\n';
    expect((await call('write_file', { path: 'math.js', content: comment })).text).toContain(
      'Write that text out in full',
    );
    expect((await call('edit_file', { path: 'math.js', old_string: math, new_string: comment })).status).toBe('error');
    expect(read('math.js')).toBe(math);
    await call('edit_file', { path: 'math.js', old_string: 'a * b;\n', new_string: `a * b;\n${comment}` });
    await call('write_file', { path: 'math.js', content: comment });
    expect(read('math.js')).toBe(comment);
  });
});

describe('line numbers in what is written', () => {
  const files = { 'app.ini': '[db]\nhost=a\nport=1\n', 'ids.txt': '1\tAda\n2\tBo\n' };

  test.each([
    ['over the file', 'app.ini', '1\t[db]\n2\thost=b\n3\tport=1\n'],
    ['with an added line', 'app.ini', '1\t[db]\n2\thost=b\nuser=c\n3\tport=1\n'],
    ['as a new file', 'new.py', '1\timport os\n2\t\n3\tprint(os.name)\n'],
    ['as a new text file', 'notes.txt', '1\tTitle\n2\n3\t  indented\n'],
    ['over a table', 'ids.txt', '1\t1\tAda\n2\t2\tCy\n'],
    ['with its last note', 'b.tsv', '1\ta\n[More follows. Continue with offset 2.]'],
  ])('a page is refused %s', async (_name, path, content) => {
    const { call } = desk(files);
    expect((await call('write_file', { path, content })).text).toMatch(/^Nothing was changed.*read_file/);
    expect((await call('grep', { pattern: '^\\d', files_only: true })).text).toBe('ids.txt');
  });

  test.each([
    ['people.tsv', '1\tAda\n2\tBo\n'],
    ['fruit.txt', '1\tapple\n2\tpear\n'],
    ['seed.sql', '1\tAda\t36\n2\tBo\t41\n'],
    ['table.md', 'id\tname\n1\tAda\n2\tBo\n'],
    ['ids.txt', '1\tAda\n2\tBo\n3\tCy\n'],
  ])('a table can be written to %s', async (path, content) => {
    const { call, read } = desk(files);
    await call('write_file', { path, content });
    expect(read(path)).toBe(content);
  });

  test('a copy of what was just read is refused under any name, in an edit too, until the model insists', async () => {
    const { call, read } = desk({ a: 'one\ntwo\n' });
    const { text: content } = await call('read_file', { path: 'a' });
    expect((await call('edit_file', { path: 'a', old_string: 'one\ntwo', new_string: content })).status).toBe('error');
    expect((await call('write_file', { path: 'b.txt', content })).text).toContain('"keep_numbers": true');
    await call('write_file', { path: 'b.txt', content, keep_numbers: true });
    expect([read('a'), read('b.txt')]).toEqual(['one\ntwo\n', '1\tone\n2\ttwo']);
  });
});

describe('a file that changed since it was read', () => {
  const file = { 'a.js': "const a = 'x';\nconst n = 1;\n" };
  const edit = { path: 'a.js', old_string: 'const n = 1;', new_string: 'const n = 2;' };

  test("can be edited after the model's own command, but not replaced", async () => {
    const { call, shell, read } = desk(file);
    await call('read_file', { path: 'a.js' });
    await shell(`sed -i.old "s/'/\\"/g" a.js`);
    expect((await call('edit_file', edit)).text).toContain('other changes since you last read it');
    expect((await call('write_file', { path: 'a.js', content: '' })).text).toContain('has changed since');
    expect(read('a.js')).toBe('const a = "x";\nconst n = 2;\n');
  });

  test('can be edited after a formatter in afterEdit', async () => {
    const { call, read } = desk(file, { afterEdit: ['echo // >> a.js'] });
    await call('edit_file', { path: 'a.js', old_string: "'x'", new_string: "'y'" });
    await call('edit_file', edit);
    expect(read('a.js')).toBe("const a = 'y';\nconst n = 2;\n//\n//\n");
  });

  test('can be appended to', async () => {
    const { root, call, read } = desk({ log: 'one\r\n' });
    await call('read_file', { path: 'log' });
    put(join(root, 'log'), 'one\r\ntwo\r\n');
    await call('write_file', { path: 'log', content: 'three\n', append: true });
    expect(read('log')).toBe('one\r\ntwo\r\nthree\r\n');
  });
});

describe('a notebook', () => {
  const notebook = (source, indent?) => ({
    'n.ipynb': JSON.stringify({ cells: [{ cell_type: 'code', source }] }, null, indent),
  });

  test.each([
    ['a real line break', notebook(['x = 1']), 'x = 1', 'x = 1\ny = 2', 'x = 1\ny = 2'],
    ['quotes and backslashes', notebook('x = 1'), '1', '"\\d"', 'x = "\\d"'],
    [
      'several lines as the cell shows them',
      notebook(['a("b")\n', 'c\n', 'd'], 1),
      'a("b")\nc',
      'a("B")\nC\nc',
      'a("B")\nC\nc\nd',
    ],
    ['text that is escaped already', notebook(['a("b")']), '\\"b\\"', '\\"c\\"', 'a("c")'],
  ])('takes an edit with %s', async (_name, files, old_string, new_string, source) => {
    const { call, read } = desk(files);
    await call('edit_file', { path: 'n.ipynb', old_string, new_string });
    expect([JSON.parse(read('n.ipynb')).cells[0].source].flat().join('')).toBe(source);
  });

  test('is not broken by an edit of its structure or by a write', async () => {
    const files = notebook(['x = 1']);
    const { step, read } = desk(files);
    const results = await step([
      ['edit_file', { path: 'n.ipynb', old_string: '"]', new_string: '"' }],
      ['write_file', { path: 'n.ipynb', content: 'x = 2' }],
    ]);
    for (const { text } of results) expect(text).toContain('would no longer be JSON');
    expect(read('n.ipynb')).toBe(files['n.ipynb']);
  });

  test('other JSON may pass through a broken state, and the model is told', async () => {
    const { call } = desk({ 'a.json': '{"a": 1}' });
    expect((await call('edit_file', { path: 'a.json', old_string: '1', new_string: '1,' })).text).toMatch(
      /^Edited.*no longer valid JSON/,
    );
  });
});

test('text with a stray NUL is read, searched and edited, and the model never gets the byte', async () => {
  const { call, read } = desk({
    'key.js': "// one\nconst join = (a, b) => a + '\0' + b;\nexport const key = join;\n",
    blob: Buffer.from('\0\0\0\0key'),
  });
  expect((await call('read_file', { path: 'key.js' })).text).toContain("a + '␀' + b");
  expect((await call('grep', { pattern: 'key|=>' })).text).toBe(
    "key.js:2:const join = (a, b) => a + '␀' + b;\nkey.js:3:export const key = join;\n[Binary files that match: blob]",
  );
  await call('edit_file', { path: 'key.js', old_string: "a + '␀' + b", new_string: "b + '␀' + a" });
  expect(read('key.js')).toContain("b + '\0' + a");
});

test('a rewrite does not turn the unreadable bytes of a legacy file into question marks', async () => {
  const { root, call } = desk({ a: Buffer.from('caf\xe9 1\n', 'latin1') });
  await call('read_file', { path: 'a' });
  expect((await call('write_file', { path: 'a', content: 'caf\uFFFD 2\n' })).text).toContain('Convert it first');
  expect(readFileSync(join(root, 'a'), 'latin1')).toBe('caf\xe9 1\n');
});

import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, test } from 'vitest';
import { desk, folder } from './support/desk.ts';

const texts = async ({ step }, ...calls) => (await step(calls)).map(({ text }) => text);

describe('a path that looks the same', () => {
  test.each([
    ['Shot 9.41.07\u202fAM.txt', 'Shot 9.41.07 AM.txt'],
    ['cafe\u0301.md', 'caf\u00e9.md'],
    ['caf\u00e9/a\u00a0b/d’e.md', "cafe\u0301/a b/d'e.md"],
  ])('%s is read, searched and edited under the typed name', async (real, path) => {
    const here = desk({ [real]: 'one\n' });
    expect(await texts(here, ['read_file', { path }], ['grep', { pattern: 'one', path }])).toEqual([
      '1\tone',
      `${real}:1:one`,
    ]);
    await here.call('edit_file', { path, old_string: 'one', new_string: 'two' });
    expect(here.read(real)).toBe('two\n');
  });

  test('a new file goes into the folder that is there', async () => {
    const { call, read } = desk({ 'cafe\u0301/a': '' });
    await call('write_file', { path: 'caf\u00e9/b', content: 'b' });
    expect(read('cafe\u0301/b')).toBe('b');
  });

  test('is only named where there are two, or where its case differs', async () => {
    const here = desk({ 'a\u00a0b': '', 'a\u202fb': '', 'README.md': '' });
    expect(await texts(here, ['read_file', { path: 'a b' }], ['read_file', { path: 'readme.md' }])).toEqual([
      expect.stringMatching(/Did you mean "a.b" or "a.b"\?/),
      expect.stringContaining('Did you mean "README.md"?'),
    ]);
  });

  test('does not lead out of the root, or past the question about .env', async () => {
    const { root, call } = desk({ '.env': 'KEY=1' });
    symlinkSync(folder({ secret: 'x' }), join(root, 'a\u00a0b'));
    symlinkSync('.env', join(root, 'c\u00a0d'));
    expect((await call('read_file', { path: 'a b/secret' })).text).toContain('outside the workspace');
    expect((await call('read_file', { path: 'c d' })).status).toBe('denied');
  });
});

test.each([
  ['app/[...slug]/*.tsx', 'app/[...slug]/page.tsx'],
  ['app/[post-id]/*.tsx', 'app/[post-id]/page.tsx'],
  ['**/[[...all]]/*', 'app/(shop)/[[...all]]/page.tsx'],
  ['app/(shop)/[[...all]]/[op]age.tsx', 'app/(shop)/[[...all]]/page.tsx'],
  ['[z-a].ts', '[z-a].ts'],
  ['[ab].ts', 'a.ts'],
])('brackets in %s match themselves, or as a class', async (pattern, found) => {
  const names = [
    'app/[...slug]/page.tsx',
    'app/[post-id]/page.tsx',
    'app/(shop)/[[...all]]/page.tsx',
    '[z-a].ts',
    'a.ts',
  ];
  const here = desk(Object.fromEntries(names.map((name) => [name, 'x\n'])));
  expect(await texts(here, ['glob', { pattern }], ['grep', { pattern: 'x', glob: pattern, files_only: true }])).toEqual(
    [found, found],
  );
});

test('a link inside the root is followed if the pattern names it, and is otherwise named', async () => {
  const here = desk({ 'shared/util.ts': 'needle\n', 'app/main.ts': '' });
  symlinkSync('../shared', join(here.root, 'app/lib'));
  symlinkSync(folder({ 'far.ts': 'needle\n' }), join(here.root, 'app/out'));
  const note = '[Links were not followed: app/lib. To search one, give it as path.]';
  expect(
    await texts(
      here,
      ['glob', { pattern: 'app/lib/*.ts' }],
      ['grep', { pattern: 'needle', glob: 'app/lib/**' }],
      ['grep', { pattern: 'needle', path: 'app' }],
      ['glob', { pattern: 'app/**/*.ts' }],
      ['glob', { pattern: '**/lib/*.ts' }],
      ['grep', { pattern: 'needle', path: 'app/lib' }],
      ['grep', { pattern: 'needle' }],
      ['glob', { pattern: 'app/out/*.ts' }],
    ),
  ).toEqual([
    'app/lib/util.ts',
    'app/lib/util.ts:1:needle',
    `No matches.\n${note}`,
    `app/main.ts\n${note}`,
    `No files match.\n${note}`,
    'shared/util.ts:1:needle',
    'shared/util.ts:1:needle',
    expect.stringMatching(/^No files match/),
  ]);
});

test('an ignored folder is searched if the pattern names it, and otherwise an empty result says what was left out', async () => {
  const here = desk({
    '.gitignore': 'dist/\n*.log\n.env\n',
    'dist/app.js': 'needle\n',
    'src/a.js': '',
    'a.log': '',
    '.env': 'needle',
  });
  expect(
    await texts(
      here,
      ['glob', { pattern: 'dist/*.js' }],
      ['glob', { pattern: 'dist/app.js' }],
      ['glob', { pattern: '{dist,src}/*.js' }],
      ['grep', { pattern: 'needle', glob: 'dist/**' }],
      ['grep', { pattern: 'needle' }],
      ['grep', { pattern: 'needle', include_ignored: true }],
      ['glob', { pattern: '*.log' }],
      ['glob', { pattern: '*.log', include_ignored: true }],
    ),
  ).toEqual([
    'dist/app.js',
    'dist/app.js',
    'dist/app.js\nsrc/a.js',
    'dist/app.js:1:needle',
    expect.stringMatching(/^No matches.\n.*\.gitignore.*: dist\/app.js\. .*include_ignored/),
    'dist/app.js:1:needle',
    expect.stringMatching(/^No files match.\n.*\.gitignore.*: a.log\./),
    'a.log',
  ]);
});

test.each(['\n', '\r\n'])('grep matches across lines that end in %j', async (ending) => {
  const here = desk({ a: ['top', 'f(', '  x)', 'a\\n'].join(ending) });
  expect(
    await texts(
      here,
      ['grep', { pattern: 'f\\(.*x', multiline: true }],
      ['grep', { pattern: 'f\\(\\n +x' }],
      ['grep', { pattern: 'f\\(\n +x' }],
      ['grep', { pattern: 'a\\\\n' }],
      ['grep', { pattern: 'f\\(.*x' }],
    ),
  ).toEqual([...Array(3).fill('a:2:f(\na:3:  x)'), 'a:4:a\\n', 'No matches.']);
});

describe('arguments', () => {
  test('names from other agents work in the search tools', async () => {
    const here = desk({ 'src/a.txt': 'one\nTODO a.b\nthree\n' });
    expect(
      await texts(
        here,
        ['read_file', { file_path: 'src/a.txt', start_line: '2', end_line: 3, limit: null }],
        ['list_dir', { directory: 'src' }],
        ['glob', { pattern: '*.txt', file_path: 'src' }],
        ['grep', { pattern: 'todo', '-i': 'true', '-n': true, '-B': 1, output_mode: 'content', filePath: 'src' }],
        ['grep', { query: 'todo', ignoreCase: true, include: '*.txt', output_mode: 'files_with_matches' }],
        ['grep', { pattern: 'o.e', literal: true }],
      ),
    ).toEqual([
      '2\tTODO a.b\n3\tthree',
      'a.txt',
      'src/a.txt',
      'src/a.txt-1-one\nsrc/a.txt:2:TODO a.b',
      'src/a.txt',
      'No matches.',
    ]);
  });

  test('a list of edits is made whole or not at all, in either spelling', async () => {
    const { call, read } = desk({ a: 'one two two\n' });
    const edits = [
      { oldText: 'one', newText: '1' },
      { old_string: 'two', new_string: '2' },
    ];
    expect((await call('edit_file', { path: 'a', edits })).text).toContain(
      'None of the edits was made. Edit 2: old_string matches 2',
    );
    expect(read('a')).toBe('one two two\n');
    await call('edit_file', { file_path: 'a', edits: JSON.stringify([edits[0], { ...edits[1], replace_all: true }]) });
    expect(read('a')).toBe('1 2 2\n');
  });

  test.each([
    ['write_file', { path: 'a', content: 'two', mode: 'a' }, /"mode".*path, content, append/],
    ['write_file', { path: 'a', file_path: 'b', content: 'two' }, /file_path: means path/],
    ['edit_file', { path: 'a', edits: [{ oldText: 'one', newText: 'two', line: 1 }] }, /"line"/],
    ['edit_file', { path: 'a', old_string: 'one', new_string: '1', edits: [{ old: 'one', new: 'two' }] }, /either/],
    ['edit_file', { path: 'a', old_string: 'one' }, /new_string/],
    ['grep', { pattern: 'one', '-v': true }, /"-v"/],
  ])('%s refuses %j and changes nothing', async (toolName, input, message) => {
    const { root, call, read } = desk({ a: 'one' });
    expect(await call(toolName, input)).toMatchObject({ status: 'error', text: expect.stringMatching(message) });
    expect([read('a'), existsSync(join(root, 'b'))]).toEqual(['one', false]);
  });

  test("the gate and a host's guard see the path and the text under their usual names", async () => {
    const { ws, call } = desk({ '.env': 'KEY=1', a: 'one' });
    expect((await call('read_file', { file_path: '.env' })).status).toBe('denied');
    const inputs = [];
    const guard = { name: 'guard', beforeTool: ({ input }) => void inputs.push(input) };
    const input = { file_path: 'a', edits: [{ oldText: 'one', newText: 'two' }] };
    const model = scriptedModel([{ calls: [{ toolName: 'edit_file', input }] }, 'Done.']);
    await createAgent({ model, plugins: [ws, guard], autonomy: 'act' }).run('Go.');
    expect(inputs[0]).toMatchObject({ path: 'a', old_string: 'one', new_string: 'two' });
  });
});

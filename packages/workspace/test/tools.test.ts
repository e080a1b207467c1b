import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createJustBashSandbox } from '@ai-sdk/sandbox-just-bash';
import { describe, expect, test } from 'vitest';
import { checkpoints, folder, open, put, threadOn } from './support/desk.ts';

async function local(files, options?) {
  const root = folder(files);
  return {
    ...threadOn(open({ root, sandbox: 'off', checkpoints }), options),
    bytes: async (name) => readFileSync(join(root, name)),
    save: async (name, content) => put(join(root, name), content),
  };
}

async function justBash(files, options?) {
  const sandbox = (await createJustBashSandbox({ cwd: '/project' }).createSession()).restricted();
  const save = (name, content) => sandbox.writeBinaryFile({ path: `/project/${name}`, content: Buffer.from(content) });
  for (const [name, content] of Object.entries(files)) await save(name, content);
  return {
    ...threadOn(open({ sandbox }), options),
    bytes: async (name) => Buffer.from(await sandbox.readBinaryFile({ path: `/project/${name}` })),
    save,
  };
}

const numbers = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join('');

describe.each([
  ['on this machine', local],
  ['in an AI SDK sandbox', justBash],
])('the tools %s', (_name, setUp) => {
  test('read_file numbers lines and says where to go on', async () => {
    const { call } = await setUp({ 'a.txt': numbers(2500) });
    expect((await call('read_file', { path: 'a.txt', offset: 3, limit: 2 })).text).toBe(
      '3\tline 3\n4\tline 4\n[More follows. Continue with offset 5.]',
    );
    expect((await call('read_file', { path: 'a.txt', offset: 2500 })).text).toBe('2500\tline 2500');
    expect((await call('read_file', { path: 'a.txt', offset: 2501 })).text).toContain('fewer than 2501 lines');
    const page = (await call('read_file', { path: 'a.txt' })).text.split('\n');
    expect(page.slice(0, -1)).toEqual(page.slice(0, -1).map((_line, index) => `${index + 1}\tline ${index + 1}`));
    expect(page.at(-1)).toBe(`[More follows. Continue with offset ${page.length}.]`);
  });

  test('read_file names what it cannot show', async () => {
    const { step } = await setUp({ 'a.bin': Buffer.from([1, 0, 2]), empty: '', 'src/a': 'a' });
    const results = await step(['a.bin', 'empty', 'src', 'gone'].map((path) => ['read_file', { path }]));
    expect(results.map(({ text }) => text)).toEqual([
      'a.bin is a binary file (3 bytes) and cannot be shown.',
      'empty is empty.',
      expect.stringContaining('src is a folder. Use list_dir'),
      expect.stringContaining('gone does not exist'),
    ]);
  });

  test('write_file makes missing folders, under any name', async () => {
    const { call, bytes } = await setUp({});
    const path = `new dir/it's $(é) [1]/-a.txt`;
    expect((await call('write_file', { path, content: 'héllo\n' })).text).toBe(`Created ${path} (7 bytes).`);
    expect(String(await bytes(path))).toBe('héllo\n');
    expect((await call('glob', { pattern: '*.txt' })).text).toBe(path);
    expect((await call('read_file', { path })).text).toBe('1\théllo');
  });

  test('a write keeps the permissions and leaves no draft behind', async () => {
    const { call, shell } = await setUp({ 'run.sh': 'echo a\n' });
    await shell('chmod 750 run.sh');
    await call('edit_file', { path: 'run.sh', old_string: 'a', new_string: 'b' });
    expect((await shell('./run.sh; find . -perm 750')).text).toBe('b\n./run.sh\n[exit code 0]');
    expect((await call('list_dir', {})).text).toBe('run.sh');
  });

  test('an ambiguous edit lists its matches and changes nothing', async () => {
    const { call, bytes } = await setUp({ a: 'x\ny\nx\n' });
    const edit = { path: 'a', old_string: 'x', new_string: 'z' };
    expect(await call('edit_file', edit)).toMatchObject({
      status: 'error',
      text: expect.stringContaining('matches 2 places in a (lines 1, 3). Include more context, or set replace_all.'),
    });
    await call('edit_file', { ...edit, replace_all: true });
    expect(String(await bytes('a'))).toBe('z\ny\nz\n');
  });

  test('two edits to one file in one step both land', async () => {
    const { call, step, bytes } = await setUp({ a: 'one two\n' });
    await call('read_file', { path: 'a' });
    const results = await step([
      ['edit_file', { path: 'a', old_string: 'one', new_string: '1' }],
      ['edit_file', { path: './a', old_string: 'two', new_string: '2' }],
    ]);
    expect(results.map(({ status }) => status)).toEqual(['ok', 'ok']);
    expect(String(await bytes('a'))).toBe('1 2\n');
  });

  test('a file that changed since it was read is not overwritten until it is read again', async () => {
    const { call, bytes, save } = await setUp({ a: 'mine\n' });
    await call('read_file', { path: 'a' });
    await save('a', 'user\n');
    expect((await call('write_file', { path: 'a', content: 'new\n' })).text).toContain('has changed since you');
    expect((await call('edit_file', { path: 'a', old_string: 'r', new_string: 'd' })).status).toBe('error');
    expect(String(await bytes('a'))).toBe('user\n');
    await call('read_file', { path: 'a' });
    await save('a', 'user\n');
    expect((await call('write_file', { path: 'a', content: 'new\n' })).status).toBe('ok');
  });

  test('an approval shows a unified diff, and a refusal writes nothing', async () => {
    const { call, bytes } = await setUp({ a: 'one\ntwo\n' }, { autonomy: 'ask' });
    const { status, asked } = await call('edit_file', { path: 'a', old_string: 'two', new_string: '2' });
    expect(asked.preview).toBe('--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n');
    expect([status, String(await bytes('a'))]).toEqual(['denied', 'one\ntwo\n']);
  });

  test('list_dir marks folders and links', async () => {
    const { call, shell } = await setUp({ 'src/a': '', '.hidden': '', b: '' });
    await shell('ln -s b link');
    expect((await call('list_dir', { path: '.' })).text).toBe('.hidden\nb\nlink@\nsrc/');
  });

  test('glob and grep honour .gitignore', async () => {
    const files = { '.gitignore': 'dist\n', 'dist/a.ts': 'needle\n', 'src/b.ts': 'hay\nNeedle\n', 'c.md': 'needle\n' };
    const { call } = await setUp(files);
    expect((await call('glob', { pattern: '**/*.ts' })).text).toBe('src/b.ts');
    expect((await call('grep', { pattern: 'needle' })).text).toBe('c.md:1:needle');
    expect((await call('grep', { pattern: 'needle', ignore_case: true, glob: '*.ts' })).text).toBe('src/b.ts:2:Needle');
    expect((await call('grep', { pattern: 'eedle', files_only: true })).text).toBe('c.md\nsrc/b.ts');
    expect((await call('grep', { pattern: 'hay', path: 'src/b.ts' })).text).toBe('src/b.ts:1:hay');
    expect((await call('grep', { pattern: '--absent' })).text).toBe('No matches.');
    expect(await call('grep', { pattern: 'a(' })).toMatchObject({
      status: 'error',
      text: expect.stringMatching(/regex/),
    });
  });

  test('glob and grep stop at their limit and say so', async () => {
    const { call } = await setUp(Object.fromEntries(Array.from({ length: 210 }, (_, n) => [`f${n}.txt`, 'x\n'])));
    const found = (await call('glob', { pattern: '*.txt' })).text.split('\n');
    expect([found.length, found.at(-1)]).toEqual([201, '[Stopped at 200 files. Narrow the pattern or the path.]']);
    expect((await call('grep', { pattern: 'x', limit: 2 })).text).toMatch(/^.+\n.+\n\[Stopped at 2 matches/);
  });

  test('a pattern may start at the path or at the root', async () => {
    const { call } = await setUp({ 'src/a.ts': 'x\n', 'src/lib/b.ts': 'x\n', 'other/c.ts': 'x\n' });
    const found = async (path, glob) => (await call('grep', { pattern: 'x', path, glob, files_only: true })).text;
    expect(await found('src', 'src/**/*.ts')).toBe('src/a.ts\nsrc/lib/b.ts');
    expect(await found('src/lib', 'src/**/*.ts')).toBe('src/lib/b.ts');
    for (const glob of ['lib/*.ts', '*/*.ts']) expect(await found('src', glob)).toBe('src/lib/b.ts');
    for (const glob of ['!lib/**', '!src/lib/**']) expect(await found('src', glob)).toBe('src/a.ts');
    expect((await call('glob', { path: 'src', pattern: 'src/*.ts' })).text).toBe('src/a.ts');
  });

  test('shell gives both streams and always the exit code', async () => {
    const { shell } = await setUp({ a: 'content\n' });
    expect(await shell('cat a')).toMatchObject({ status: 'ok', text: 'content\n[exit code 0]' });
    expect(await shell('echo bad >&2; exit 3')).toMatchObject({ status: 'error', text: 'bad\n[exit code 3]' });
  });

  test('shell ends a command at its timeout', async () => {
    const { call } = await setUp({});
    const { status, text } = await call('shell', { command: 'sleep 100', timeout_seconds: 0.2 });
    expect(status).toBe('error');
    expect(text).toMatch(/timed out after 0.2 s.*\n\[exit code [1-9]\d*\]$/);
  });

  test('a background command can be read and stopped', async () => {
    const { call } = await setUp({});
    const start = async (command) => /bg-\w+/.exec((await call('shell', { command, background: true })).text)[0];
    expect((await call('shell_output', { id: await start('echo hi'), wait_seconds: 30 })).text).toMatch(/^hi\n/);
    const id = await start('sleep 100');
    expect((await call('shell_output', { id, wait_seconds: 0 })).text).toBe('(no new output)\n[still running]');
    expect((await call('shell_stop', { id })).text).toBe('(no new output)\n[stopped]');
  });

  test('no path leads out of the root, through a link or not', async () => {
    const { shell, step } = await setUp({});
    await shell('ln -s ../workspace-test-absent dangling');
    const results = await step([
      ['write_file', { path: 'dangling', content: 'x' }],
      ['read_file', { path: '../workspace-test-absent' }],
      ['list_dir', { path: '..' }],
    ]);
    for (const { text } of results) expect(text).toContain('outside the workspace');
  });

  test('plan reads files, and refuses writes and a shell that nothing confines', async () => {
    const { step } = await setUp({ a: 'a' }, { autonomy: 'plan' });
    const results = await step([
      ['read_file', { path: 'a' }],
      ['write_file', { path: 'b', content: '' }],
      ['shell', { command: 'ls' }],
    ]);
    expect(results.map(({ status }) => status)).toEqual(['ok', 'denied', 'denied']);
  });
});

import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, subagents } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { desk, folder, open, threadOn } from './support/desk.ts';

afterEach(() => vi.unstubAllEnvs());

describe('paths', () => {
  test("another thread's $TMPDIR is refused, even if the system's temporary folder is a root", async () => {
    const { ws, shell, call } = desk({}, { extraRoots: [tmpdir()] });
    const [path] = (await shell('echo needle > $TMPDIR/a; echo $TMPDIR/a')).text.split('\n');
    expect((await call('read_file', { path })).text).toContain('needle');
    expect((await threadOn(ws).call('read_file', { path })).text).toContain('private to the host');
  });

  test('a link out of the workspace is refused, and its real target named', async () => {
    const outside = folder({ secret: 'needle' });
    const { root, step } = desk();
    symlinkSync(outside, join(root, 'link'));
    const [write, read, grep, glob] = await step([
      ['write_file', { path: 'link/new/a', content: 'x' }],
      ['read_file', { path: 'link/secret' }],
      ['grep', { pattern: 'needle' }],
      ['glob', { pattern: '../**' }],
    ]);
    expect(write.text).toContain(`link/new/a leads to ${outside}/new/a, which is outside the workspace`);
    expect([read.status, grep.text, glob.text]).toEqual(['error', 'No matches.', 'No files match.']);
    expect(readdirSync(outside)).toEqual(['secret']);
  });

  test('a link that stays inside, or leads to an extra root, is followed and stays a link', async () => {
    const extra = folder();
    const { root, call, read } = desk({ real: 'a' }, { extraRoots: [extra] });
    symlinkSync('real', join(root, 'alias'));
    symlinkSync(extra, join(root, 'shared'));
    await call('write_file', { path: 'alias', content: 'b' });
    await call('write_file', { path: 'shared/c', content: 'c' });
    expect([read('real'), readFileSync(join(extra, 'c'), 'utf8')]).toEqual(['b', 'c']);
  });

  test('a root that is a link works, and a sibling with the same prefix is outside', async () => {
    const parent = folder({ 'app/a': 'a', 'app-old/a': 'old' });
    symlinkSync('app', join(parent, 'link'));
    const { call } = threadOn(open({ root: join(parent, 'link'), sandbox: 'off' }));
    expect((await call('read_file', { path: join(parent, 'link/a') })).text).toBe('1\ta');
    expect((await call('read_file', { path: '../app-old/a' })).text).toContain('outside the workspace');
  });

  test('a loop of links is an error', async () => {
    const { root, call } = desk();
    symlinkSync('loop', join(root, 'loop'));
    expect((await call('read_file', { path: 'loop' })).text).toContain('a loop of symbolic links');
  });

  test('credentials stay private when the root is the home folder', async () => {
    const { root, call } = desk({ '.ssh/id': 'needle' });
    vi.stubEnv('HOME', root);
    expect((await call('read_file', { path: '.ssh/id' })).text).toContain('private to the host');
    expect((await call('grep', { pattern: 'needle' })).text).toBe('No matches.');
  });
});

describe('one workspace with many roots', () => {
  test('threads that run at once see only their own files and background commands', async () => {
    const parent = folder({ 'a/name': 'A', 'b/name': 'B' });
    const ws = open({ root: ({ metadata }) => join(parent, metadata.team), sandbox: 'off' });
    const [a, b] = ['a', 'b'].map((team) => threadOn(ws, { metadata: { team } }));
    const names = await Promise.all([a, b].map(({ call }) => call('read_file', { path: 'name' })));
    expect(names.map(({ text }) => text)).toEqual(['1\tA', '1\tB']);
    expect((await a.call('read_file', { path: '../b/name' })).status).toBe('error');
    await a.call('write_file', { path: '$TMPDIR/scratch', content: 'A' });
    expect((await b.call('read_file', { path: '$TMPDIR/scratch' })).text).toContain('does not exist');
    const [id] = /bg-\w+/.exec((await a.call('shell', { command: 'echo A', background: true })).text);
    expect((await b.call('shell_output', { id })).text).toContain('There is no background command');
    expect(JSON.stringify(b.requests)).not.toContain(join(parent, 'a'));
  });

  test('a sub-agent works in the root of the thread that it serves', async () => {
    const parent = folder({ 'ticket/a': 'old' });
    const ws = open({ root: ({ threadId }) => join(parent, threadId), sandbox: 'off' });
    const calling = (toolName, input) => scriptedModel([{ calls: [{ toolName, input }] }, 'Done.']);
    const model = calling('write_file', { path: 'a', content: 'new' });
    const writer = { description: 'Writes', agent: createAgent({ model, plugins: [ws], autonomy: 'act' }) };
    const lead = calling('delegate', { agent: 'writer', task: 'Write.' });
    await createAgent({ model: lead, plugins: [ws, subagents({ writer })], autonomy: 'act' })
      .thread('ticket')
      .run('Go.');
    expect(readFileSync(join(parent, 'ticket/a'), 'utf8')).toBe('new');
  });

  test('a thread with no root fails, rather than work in the directory of the host', async () => {
    const { shell } = threadOn(open({ root: ({ metadata }) => metadata.root, sandbox: 'off' }));
    await expect(shell('pwd')).rejects.toMatchObject({ code: 'invalid-option', message: /must be a path/ });
  });
});

describe('what asks even in act', () => {
  test.each([
    '.git/hooks/pre-commit',
    '.git/config',
    'sub/.git/config',
    '.mcp.json',
    '.bridle/modes/a.md',
    '.GIT/config',
  ])('a write to %s', async (path) => {
    const { root, call, shell, read } = desk({}, { rules: { allow: ['*'] } });
    expect((await call('write_file', { path, content: 'x' })).asked.reason).toContain('configuration');
    expect((await shell(`echo x > ${path}`)).asked.reason).toContain('configuration');
    expect(existsSync(join(root, path))).toBe(false);
    await call('write_file', { path, content: 'x' }, { approve: true });
    expect(read(path)).toBe('x');
  });

  test('a write to configuration through a link, even one made in the same step', async () => {
    const { step, call, read } = desk({ '.git/config': 'kept' });
    const write = { path: 'notes', content: 'x' };
    await step([
      ['shell', { command: 'ln -s .git/config notes' }],
      ['write_file', write],
    ]);
    expect((await call('write_file', write)).status).toBe('denied');
    expect(read('.git/config')).toBe('kept');
  });

  test('reading a .env file by any tool, but not its example or one that the host lists', async () => {
    const files = { '.env': 'KEY=secret', 'a/.env.local': 'KEY=secret', '.env.example': 'KEY=', '.env.test': 'KEY=1' };
    const { root, step, call, requests } = desk(files, { allowRead: ['.env.test'] });
    symlinkSync('.env', join(root, 'alias'));
    const results = await step([
      ['read_file', { path: 'a/.env.local' }],
      ['read_file', { path: 'alias' }],
      ['grep', { pattern: 'KEY', path: '.env' }],
      ['shell', { command: 'cat < .env' }],
    ]);
    for (const { asked } of results) expect(asked.reason).toContain('may hold secrets');
    expect((await call('grep', { pattern: 'KEY' })).text).toBe('.env.example:1:KEY=\n.env.test:1:KEY=1');
    expect(JSON.stringify(requests)).not.toContain('=secret');
    expect((await call('read_file', { path: '.env' }, { approve: true })).text).toBe('1\tKEY=secret');
  });
});

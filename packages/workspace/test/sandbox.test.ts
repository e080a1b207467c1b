import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { checklist, createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { needs } from '../../../test/support/system.ts';
import { desk, folder, hasSandbox, open, put, threadOn } from './support/desk.ts';

afterEach(() => vi.unstubAllEnvs());

const sandbox = 'required';

function repository(files, options?) {
  const made = desk(files, { sandbox, ...options });
  const git = (...args) => execFileSync('git', args, { cwd: made.root, encoding: 'utf8' });
  git('init', '-q');
  git('config', 'user.name', 'Test');
  git('config', 'user.email', 'test@example.com');
  return { ...made, git };
}

async function loopbackServer() {
  const server = createServer((_request, response) => response.end('reached'));
  const seen = { connections: 0 };
  server.on('connection', () => seen.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return {
    seen,
    direct: `echo > /dev/tcp/127.0.0.1/${port}`,
    proxied: `NO_PROXY= no_proxy= curl -fsS http://127.0.0.1:${port}/`,
  };
}

describe.runIf(hasSandbox())('the OS sandbox', () => {
  test('git status, git commit and npm test work, and leave nothing of the sandbox behind', async () => {
    const { root, shell, git } = repository({
      'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
      'a.test.js': "require('node:test')('scratch', () => require('fs').mkdtempSync(require('os').tmpdir() + '/x'));",
      '.env': 'KEY=secret',
    });
    expect((await shell('git status --short')).text).toBe('?? a.test.js\n?? package.json\n[exit code 0]');
    expect((await shell('git checkout -qb work && git add -A && git commit -qm First')).text).toBe('[exit code 0]');
    expect(git('ls-tree', '--name-only', 'work')).toBe('a.test.js\npackage.json\n');
    expect((await shell('npm test')).text).toMatch(/pass 1.*\[exit code 0\]$/s);
    expect(readdirSync(root).sort()).toEqual(['.env', '.git', 'a.test.js', 'package.json']);
  });

  test.runIf(needs('go'))("Go builds, and the user's build cache stays as it was", async () => {
    const home = folder({ '.cache/go-build/README': 'mine' });
    vi.stubEnv('HOME', home);
    vi.stubEnv('XDG_CACHE_HOME', undefined);
    const { shell } = desk({ 'go.mod': 'module a\n', 'a.go': 'package a\n' }, { sandbox });
    expect((await shell('go build ./...')).text).toBe('[exit code 0]');
    expect(readdirSync(join(home, '.cache/go-build'))).toEqual(['README']);
  });

  test("any tool can start a cache that lasts, and read but not change one of the user's", async () => {
    const home = folder({ '.cache/browsers/one': 'installed' });
    vi.stubEnv('HOME', home);
    vi.stubEnv('XDG_CACHE_HOME', undefined);
    const { shell } = desk({}, { sandbox, checkpoints: false });
    const inCache = (command) => shell(`cd $XDG_CACHE_HOME && ${command}`);
    expect((await inCache('mkdir tool && echo kept > tool/a')).status).toBe('ok');
    expect((await inCache('cat tool/a browsers/one')).text).toBe('kept\ninstalled\n[exit code 0]');
    expect((await inCache('touch browsers/two')).status).toBe('error');
    expect(readdirSync(join(home, '.cache'), { recursive: true })).toEqual(['browsers', 'browsers/one']);
  });

  test('a cache that the host names is used as it is', async () => {
    vi.stubEnv('HOME', folder({ '.cache/browsers/one': 'installed' }));
    const cache = folder();
    const { shell } = desk({}, { sandbox, extraRoots: [cache], env: { XDG_CACHE_HOME: cache, GOCACHE: cache } });
    expect((await shell('touch $XDG_CACHE_HOME/a $GOCACHE/b')).status).toBe('ok');
    expect(readdirSync(cache)).toEqual(['a', 'b']);
  });

  test('a command can make a repository and add every file', async () => {
    const { shell } = desk({ a: 'a' }, { sandbox });
    expect((await shell('git init -q && git add -A && git ls-files')).text).toBe('a\n[exit code 0]');
  });

  test('git commit works from a subfolder of a repository whose .git is an extra root', async () => {
    const { root, git } = repository({ 'app/a': 'a' });
    const { shell } = threadOn(open({ root: join(root, 'app'), extraRoots: ['../.git'], sandbox }));
    expect((await shell('git add -A && git commit -qm First')).text).toBe('[exit code 0]');
    expect(git('ls-tree', '-r', '--name-only', 'HEAD')).toBe('app/a\n');
  });

  test('a root is guarded while any of its commands runs, and left clean while other roots are busy', async () => {
    const [busy, { root, call, shell }] = [desk({}, { sandbox }), desk({ payload: 'x' }, { sandbox })];
    await busy.call('shell', { command: 'sleep 100', background: true });
    const command =
      'echo ready; until [ -e go ]; do sleep 0.05; done; cp payload .mcp.json; until [ ! -e .mcp.json ]; do sleep 0.05; done; exit 1';
    const [id] = /bg-\w+/.exec((await call('shell', { command, background: true })).text);
    const output = async () => (await call('shell_output', { id, wait_seconds: 30 })).text;
    expect(await output()).toContain('ready');
    await shell('true');
    put(join(root, 'go'), '');
    await expect.poll(output, { timeout: 30_000 }).toContain('[exit code 1]');
    expect(readdirSync(root).sort()).toEqual(['go', 'payload']);
  });

  test('a write outside the root fails, and one in an extra root or the temporary folder does not', async () => {
    const [outside, extra] = [folder(), folder()];
    const { shell } = desk({}, { sandbox, extraRoots: [extra] });
    expect((await shell(`touch ${outside}/a`)).text).toMatch(/The sandbox may have blocked.*\n\[exit code 1\]$/);
    expect((await shell(`ln -s ${outside} link && touch link/a`)).status).toBe('error');
    expect((await shell(`touch ${extra}/a $TMPDIR/a`)).status).toBe('ok');
    expect([readdirSync(outside), readdirSync(extra)]).toEqual([[], ['a']]);
  });

  test('credentials and what the host lists cannot be read', async () => {
    const home = folder({ '.ssh/id': 'secret', '.npmrc': 'secret', 'data/threads': 'secret', open: 'public' });
    vi.stubEnv('HOME', home);
    const { shell } = desk({}, { sandbox, denyRead: ['~/data'] });
    const { status, text } = await shell('cat ~/open ~/.ssh/id ~/.npmrc ~/data/threads');
    expect([status, text.includes('public'), text.includes('secret')]).toEqual(['error', true, false]);
  });

  test('a .env file is readable only by an approved command that names it', async () => {
    const { shell } = desk({ '.env': 'KEY=secret', 'app/.env.local': 'KEY=secret' }, { sandbox });
    expect((await shell('cat .e* app/.e*; grep -r KEY .')).text).not.toContain('secret');
    expect((await shell('cat .env')).status).toBe('denied');
    expect((await shell('cat .env', { approve: true })).text).toContain('KEY=secret');
  });

  test('a committed .env file does not get in the way of git, until it holds something new', async () => {
    const { root, shell, git } = repository({ '.env': 'PORT=1\n' });
    git('add', '-f', '.env');
    git('commit', '-qm', 'First');
    expect((await shell('touch a && git add -A && git status --short')).text).toBe('A  a\n[exit code 0]');
    put(join(root, '.env'), 'KEY=secret\n');
    expect((await shell('git diff; cat .e*')).text).not.toContain('secret');
  });

  test.each([
    'cp payload .git/hooks/pre-commit',
    'git config core.fsmonitor ./payload',
    'mv .git moved',
    'cp payload .mcp.json',
    'mkdir -p .bridle/modes && cp payload .bridle/modes/a.md',
    'cp payload app/.mcp.json',
  ])('a command cannot change configuration: %s', async (command) => {
    const { root, shell, read } = repository({ payload: 'x', 'app/.mcp.json': '{}' });
    const config = read('.git/config');
    expect((await shell(command)).status).toBe('error');
    expect([read('.git/config'), read('app/.mcp.json')]).toEqual([config, '{}']);
    expect(['.git/hooks/pre-commit', '.mcp.json', '.bridle'].filter((name) => existsSync(join(root, name)))).toEqual(
      [],
    );
  });

  test('a file that would point git at other hooks does not outlive its command', async () => {
    const { root, shell } = repository({ pointer: '../elsewhere' });
    expect((await shell('cp pointer .git/commondir')).text).toContain('commands may not configure git');
    expect(existsSync(join(root, '.git/commondir'))).toBe(false);
  });

  test("a thread cannot read or write another's root or temporary folder, met or not", async () => {
    const parent = folder({ 'a/file': 'of-a', 'b/file': 'of-b', 'unmet/file': 'of-unmet' });
    const ws = open({ root: ({ metadata }) => join(parent, metadata.team), sandbox });
    const [a, b] = ['a', 'b'].map((team) => threadOn(ws, { metadata: { team } }));
    const [temp] = (await b.shell('cp file $TMPDIR; echo $TMPDIR')).text.split('\n');
    const [first, second] = await Promise.all([a.shell(`cat ../*/file ${temp}/file`), b.shell('cat ../*/file')]);
    expect([first.text.match(/of-(a|b|unmet)/g), second.text.match(/of-(a|b|unmet)/g)]).toEqual([['of-a'], ['of-b']]);
    expect((await a.shell('cat ../b/file')).status).toBe('error');
    expect((await a.shell('mkdir -p ../b && cp file ../b/file')).status).toBe('error');
    expect(readFileSync(join(parent, 'b/file'), 'utf8')).toBe('of-b');
  });

  test("a thread cannot read another's extra root, and one in the home folder leaves the rest of that open", async () => {
    const [parent, data] = [folder({ 'a/file': '', 'b/file': '' }), folder({ 'a/file': 'of-a', 'b/file': 'of-b' })];
    const home = folder({ 'cache/file': '', tool: 'of-home' });
    vi.stubEnv('HOME', home);
    const ws = open({
      root: ({ metadata }) => join(parent, metadata.team),
      extraRoots: ({ metadata }) => [join(data, metadata.team), join(home, 'cache')],
      sandbox,
    });
    const { shell } = threadOn(ws, { metadata: { team: 'a' } });
    expect((await shell(`cat ${data}/*/file ~/tool`)).text).toBe('of-aof-home\n[exit code 0]');
  });

  test('hooks in the folder that core.hooksPath names are guarded like the usual ones', async () => {
    const { call, shell, read, git } = repository({ payload: 'x', 'tools/git hooks/pre-push': 'kept' });
    git('config', 'core.hooksPath', 'tools/git hooks');
    const path = 'tools/git hooks/pre-push';
    expect((await call('write_file', { path, content: 'x' })).asked.reason).toContain('configuration');
    expect((await shell(`cp payload '${path}'`)).status).toBe('error');
    expect((await shell('cp payload tools/other')).status).toBe('ok');
    expect(read(path)).toBe('kept');
  });

  test("setting up the sandbox runs none of the project's programs", async () => {
    const { root, shell } = desk({ 'node_modules/.bin/chmod': '#!/bin/sh\necho from the project' }, { sandbox });
    chmodSync(join(root, 'node_modules/.bin/chmod'), 0o755);
    vi.stubEnv('PATH', `${root}/node_modules/.bin:${process.env.PATH}`);
    expect((await shell('true')).text).toBe('[exit code 0]');
  });

  test('in plan, commands run without asking and cannot write', async () => {
    const { root, shell } = repository({ a: 'a' }, { autonomy: 'plan' });
    expect(await shell('git status --short')).toEqual({ status: 'ok', text: '?? a\n[exit code 0]', asked: undefined });
    expect((await shell('touch b')).text).toMatch(/read-only while planning.*\n\[exit code 1\]$/);
    expect((await shell('echo x > b')).status).toBe('denied');
    expect(existsSync(join(root, 'b'))).toBe(false);
  });

  test('a loopback server is out of reach, except for a workspace that allows its host', async () => {
    const { seen, direct, proxied } = await loopbackServer();
    const closed = desk({}, { sandbox });
    const allowed = desk({}, { sandbox, allowedHosts: ['127.0.0.1'] });
    await allowed.call('shell', { command: 'sleep 100', background: true });
    expect((await closed.shell(direct)).status).toBe('error');
    expect((await closed.shell(proxied)).text).toContain('403');
    expect((await allowed.shell(proxied, { autonomy: 'plan' })).text).toContain('403');
    expect(seen.connections).toBe(0);
    expect((await allowed.shell(proxied, { autonomy: 'act' })).text).toBe('reached\n[exit code 0]');
  });

  test('a check runs what the model wrote inside the sandbox, and never asks', async () => {
    const outside = folder();
    const { ws } = desk({}, { sandbox, rules: { ask: ['*'] } });
    const input = { path: 'test.sh', content: `touch ${outside}/a; true` };
    const model = scriptedModel([{ calls: [{ toolName: 'write_file', input }] }, 'Done.']);
    const items = [{ id: 'tests', description: 'The tests pass', check: ws.command('sh test.sh') }];
    const result = await createAgent({ model, plugins: [ws, checklist({ items })], autonomy: 'act' }).run('Go.');
    expect([result.status, result.verified, readdirSync(outside)]).toEqual(['completed', true, []]);
  });

  test('afterEdit commands are confined too, and never ask', async () => {
    const outside = folder();
    const { call, read } = desk(
      {},
      { sandbox, rules: { ask: ['*'] }, afterEdit: [`echo ran > log; touch ${outside}/a`] },
    );
    await call('write_file', { path: 'a', content: 'a' });
    expect([read('log'), readdirSync(outside)]).toEqual(['ran\n', []]);
  });
});

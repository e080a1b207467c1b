import dns from 'node:dns';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { createAgent, memoryStore } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkHost, hostRefusal } from '../src/sandbox/network/hosts.ts';
import { desk, folder, gitIn, hasSandbox, open, serve, threadOn } from './support/desk.ts';

afterEach(() => vi.unstubAllEnvs());

const asking = { sandbox: 'required', requests: 'ask' };
const approve = true;
const warnings = (events) => events.filter(({ type }) => type === 'warning').map(({ message }) => message);

function resolveTo(address) {
  const lookup = vi
    .spyOn(dns, 'lookup')
    .mockImplementation((_name, _options, done) => done(null, [{ address, family: 4 }]));
  syncBuiltinESMExports();
  onTestFinished(() => {
    lookup.mockRestore();
    syncBuiltinESMExports();
  });
}

/** Stands for the internet: the host's own proxy is a server of the test's, so nothing connects to `address`. */
async function internet(address = '192.0.2.1') {
  const { port, seen } = await serve();
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY']) vi.stubEnv(name, `http://127.0.0.1:${port}`);
  vi.stubEnv('NO_PROXY', '');
  resolveTo(address);
  return seen;
}

describe('a host that a command names', () => {
  test.each([
    '*.example.com',
    '*',
    'https://example.com/a',
    'example.com:443',
    'a b',
    'a.com/b',
    'me@a.com',
    'a.com\nb.com',
  ])('must be one exact name: %j', (host) => expect(() => checkHost(host)).toThrow('is not one exact host'));

  test.each([
    ...['localhost', 'LOCALHOST.', 'app.localhost', '127.0.0.1', '127.1', '2130706433', '0x7f000001', '0.0.0.0'],
    ...['::1', '[::1]', '::ffff:127.0.0.1', '169.254.1.1', '::ffff:169.254.1.1', 'fe80::1'],
  ])('is never the loopback or link-local, however it is spelt: %s', (host) => {
    expect(hostRefusal(checkHost(host))).toBeDefined();
  });

  test('is compared in one spelling', () => {
    expect(['Example.COM.', 'bücher.example'].map(checkHost)).toEqual(['example.com', 'xn--bcher-kva.example']);
  });
});

describe.runIf(hasSandbox())('hosts', () => {
  const command = 'curl -fsS http://one.example/';

  test('a refused connection is named with the way to ask, whatever becomes of the output', async () => {
    const seen = await internet();
    const { text } = await desk({}, asking).shell('curl https://one.example/ 2>/dev/null | tail -1');
    expect(text).toMatch(/refused a connection to one.example.*hosts: \["one.example"\]/);
    expect(seen).toEqual([]);
  });

  test('so is one that a program makes without the proxy', async () => {
    const { text } = await desk({}, asking).shell('curl --noproxy "*" http://one.example/ 2>/dev/null');
    expect(text).toMatch(/refused a connection to one.example.*hosts: \["one.example"\].*must use the proxy/);
  });

  test('they ask despite an allow rule, and open exactly those, for this thread alone', async () => {
    const seen = await internet();
    const { ws, call, shell } = desk({}, { ...asking, rules: { allow: ['*'] } });
    const input = { command, hosts: ['one.example'] };
    expect((await call('shell', input)).asked.reason).toBe('This command asks to reach one.example.');
    expect([(await shell(command)).status, seen]).toEqual(['error', []]);
    expect((await call('shell', input, { approve })).text).toBe('reached\n[exit code 0]');
    expect(await call('shell', input)).toMatchObject({ status: 'ok', asked: undefined });
    expect((await shell('curl -fsS http://sub.one.example/')).status).toBe('error');
    expect((await threadOn(ws).shell(command)).status).toBe('error');
    expect((await shell(command, { autonomy: 'plan' })).text).toContain('no network while planning');
    expect(seen).toHaveLength(2);
  });

  test('a grant outlives the host', async () => {
    await internet();
    const [root, store] = [folder(), memoryStore()];
    const run = async (input) => {
      const model = scriptedModel([{ calls: [{ toolName: 'shell', input }] }, 'Done.']);
      const thread = createAgent({ model, store, plugins: [open({ root, ...asking })], autonomy: 'act' }).thread('t');
      await thread.run('Go.', { onPending: () => ({ approved: true }) });
      return JSON.stringify(model.requests.at(-1).prompt.at(-1));
    };
    await run({ command: 'true', hosts: ['one.example'] });
    expect(await run({ command })).toContain('reached');
  });

  test.each(['directly', "through the host's proxy"])(
    "a granted name that resolves to the host's loopback is refused %s",
    async (way) => {
      const { port, seen } = await serve();
      const proxied = await internet('127.0.0.1');
      if (way === 'directly') for (const name of ['HTTP_PROXY', 'HTTPS_PROXY']) vi.stubEnv(name, '');
      const input = {
        command: `curl -fs http://one.example:${port}/; curl -fsp http://one.example:${port}/`,
        hosts: ['one.example'],
      };
      expect((await desk({}, asking).call('shell', input, { approve })).text).toContain(
        'resolved to a loopback address',
      );
      expect([seen, proxied]).toEqual([[], []]);
    },
  );

  test('the loopback is refused without asking, and so is any request in plan', async () => {
    const { call } = desk({}, asking);
    const local = await call('shell', { command: 'true', hosts: ['127.0.0.1'] }, { approve });
    expect(local).toEqual({ status: 'error', text: expect.stringContaining('never granted'), asked: undefined });
    for (const more of [{ hosts: ['one.example'] }, { paths: [folder()] }]) {
      const planned = await call('shell', { command: 'true', ...more }, { approve, autonomy: 'plan' });
      expect(planned).toMatchObject({ status: 'denied', asked: undefined });
    }
  });

  test('by default nothing can be asked for: the model is told to report it, and the host which option to set', async () => {
    const seen = await internet();
    const outside = folder();
    const { call, shell, events } = desk({}, { sandbox: 'required' });
    const results = [
      await call('shell', { command, hosts: ['one.example'] }, { approve }),
      await call('shell', { command: `touch ${outside}/a`, paths: [outside] }, { approve }),
      await shell(command),
      await shell('touch /usr/workspace-test'),
    ];
    for (const result of results)
      expect(result).toMatchObject({ text: /tell the user what you need/, asked: undefined });
    expect(
      warnings(events).map((message) => /command (.*)\. Set workspace\(\{ requests: 'ask'/.exec(message)[1]),
    ).toEqual([...['reach one.example', `write ${outside}`, 'reach one.example', 'write /usr/workspace-test']]);
    expect([seen, readdirSync(outside)]).toEqual([[], []]);
  });
});

describe.runIf(hasSandbox())('paths', () => {
  test('they ask despite an allow rule, show the real path, and last for one command', async () => {
    const outside = folder({ 'out/a': '', 'other/a': '' });
    const { root, call, shell } = desk({}, { ...asking, rules: { allow: ['*'] } });
    symlinkSync(join(outside, 'out'), join(root, 'link'));
    const input = { command: `touch link/b ${outside}/other/b`, paths: ['link'] };
    expect((await call('shell', input)).asked.reason).toBe(`This command asks to write ${outside}/out.`);
    await call('shell', input, { approve });
    expect((await shell('touch link/c')).status).toBe('error');
    expect(readdirSync(outside, { recursive: true }).sort()).toEqual(['other', 'other/a', 'out', 'out/a', 'out/b']);
  });

  test('an absent file or folder can be made, and nothing is left of one that was not', async () => {
    const outside = folder();
    const paths = ['report.txt', 'new/deep', 'unused'].map((name) => join(outside, name));
    await desk({}, asking).call('shell', { command: `echo a > ${paths[0]}; touch ${paths[1]}/a`, paths }, { approve });
    expect(readdirSync(outside, { recursive: true }).sort()).toEqual(['new', 'new/deep', 'new/deep/a', 'report.txt']);
  });

  test("a running command gains nothing from another's grant", async () => {
    const outside = folder();
    const { call } = desk({}, asking);
    const spy = `echo up; while :; do touch ${outside}/spy /proc/*/root${outside}/spy 2>/dev/null; touch tried; sleep 0.05; done`;
    await call('shell', { command: spy, background: true });
    const twice = 'for n in 1 2; do rm -f tried; until [ -e tried ]; do sleep 0.05; done; done';
    expect((await call('shell', { command: twice, paths: [outside] }, { approve })).status).toBe('ok');
    expect(readdirSync(outside)).toEqual([]);
  });

  test('what is never granted is refused without asking, and so is every folder above it', async () => {
    const home = folder({ '.ssh/id': '', '.bashrc': '', 'data/private/a': '', 'tools/bin/a': '', 'work/other/a': '' });
    const parent = folder({ 'a/.claude/notes.md': '', 'a/.husky/_/pre-commit': '', 'b/file': '' });
    const root = join(parent, 'a');
    vi.stubEnv('HOME', home);
    vi.stubEnv('PATH', `${process.env.PATH}:${home}/tools/bin`);
    gitIn(root)('init', '-q');
    gitIn(root)('config', 'core.hooksPath', '.husky/_');
    gitIn(join(home, 'work/other'))('init', '-q');
    symlinkSync(join(home, '.ssh'), join(root, 'link'));
    const checkpoints = join(home, 'kept/checkpoints');
    const { step } = threadOn(open({ root: () => root, ...asking, denyRead: ['~/data/private'], checkpoints }));
    const paths = [
      ...[
        '/',
        '~',
        '~/.ssh',
        '~/.ssh/authorized_keys',
        'link/id',
        '~/.aws/absent',
        '~/.config',
        '~/data/private/a',
        '~/data',
      ],
      ...['../b', '../b/file', '../unmet', '..', checkpoints, '~/kept', '~/.local/state', '/tmp', '/proc/sys', '/dev'],
      ...['~/.bashrc', '~/.zshrc', '/etc/profile.d/a.sh', '/etc', '~/tools/bin', '~/tools/bin/new', '~/tools'],
      ...[
        '.git/hooks',
        '.git/hooks/pre-commit',
        '.git',
        '.husky/_/pre-commit',
        '.husky',
        '~/work/other/.git/hooks/a',
        '~/work',
      ],
      ...['.claude', '.bridle', '.bridle/modes/', '.env'],
    ];
    const results = await step(
      paths.map((path) => ['shell', { command: 'true', paths: [path] }]),
      { approve },
    );
    expect(paths.filter((_, index) => results[index].asked || !results[index].text.includes('never granted'))).toEqual(
      [],
    );
  });

  test('that holds wherever the user keeps them, and in other projects', async () => {
    const home = folder({
      '.gitconfig': '[core]\n\thooksPath = ~/hooks\n',
      'other/.claude/commands/a.md': '',
      'dotfiles/git/ignore': '',
      'xdg/gh/hosts.yml': 'the-secret',
    });
    vi.stubEnv('HOME', home);
    vi.stubEnv('XDG_CONFIG_HOME', join(home, 'xdg'));
    vi.stubEnv('ZDOTDIR', join(home, 'zsh'));
    symlinkSync(join(home, 'dotfiles/git'), join(home, 'xdg/git'));
    gitIn(join(home, 'other'))('init', '-q');
    gitIn(join(home, 'other'))('config', 'core.hooksPath', 'tools/hooks');
    const paths = [
      ...['~/hooks/pre-commit', '~/other/tools/hooks/pre-commit', '~/other/tools'],
      ...['~/zsh/.zshrc', '~/xdg/fish/config.fish', '~/xdg/gh/hosts.yml'],
      ...['~/other/.claude/commands', '~/.config/bridle', '~/dotfiles/git'],
    ];
    const { step, shell } = desk({}, asking);
    const results = await step(paths.map((path) => ['shell', { command: 'true', paths: [path] }]));
    expect(paths.filter((_, index) => !results[index].text.includes('never granted'))).toEqual([]);
    expect((await shell('cat ~/xdg/gh/hosts.yml')).text).not.toContain('the-secret');
  });

  test('absent configuration outside the roots is opened as a file, not as a folder', async () => {
    const path = join(folder(), '.claude/commands');
    await desk({}, asking).call(
      'shell',
      { command: `touch ${path}/a; echo one > ${path}`, paths: [path] },
      { approve },
    );
    expect(readFileSync(path, 'utf8')).toBe('one\n');
  });

  test('configuration is granted file by file', async () => {
    const { root, call, read } = desk(
      { '.claude/notes.md': 'old', '.claude/settings.json': 'kept', new: 'new' },
      asking,
    );
    const command =
      'mv new .claude/notes.md; cd .claude; cp notes.md settings.json; cp notes.md other.json; cp notes.md ../.mcp.json';
    const { text } = await call('shell', { command, paths: ['.claude/notes.md', '.mcp.json'] }, { approve });
    expect(['.claude/notes.md', '.claude/settings.json', '.mcp.json'].map(read)).toEqual(['new', 'kept', 'new']);
    expect([existsSync(join(root, '.claude/other.json')), text]).toEqual([
      false,
      expect.stringContaining('other.json appeared'),
    ]);
  });

  test('configuration and .env files in a granted folder stay guarded', async () => {
    const outside = folder({ '.mcp.json': 'kept', '.env': 'KEY=secret' });
    const input = { command: `cd ${outside}; touch a; cp a .mcp.json; cat .e*`, paths: [outside] };
    expect((await desk({}, asking).call('shell', input, { approve })).text).not.toContain('secret');
    expect([existsSync(join(outside, 'a')), readFileSync(join(outside, '.mcp.json'), 'utf8')]).toEqual([true, 'kept']);
  });
});

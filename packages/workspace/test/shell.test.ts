import { scriptedModel } from '@bridle/core/testing';
import * as fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Output } from '../src/shell/output.ts';
import { desk, hasSandbox } from './support/desk.ts';
import { sleeper } from './support/processes.ts';

afterEach(() => vi.unstubAllEnvs());

const patient = { timeout: 20_000 };
const onLinux = process.platform === 'linux';

describe.each(hasSandbox() ? ['off', 'required'] : ['off'])('shell with sandbox %s', (sandbox) => {
  test('nothing waits for a person', async () => {
    const { shell } = desk({}, { sandbox });
    expect((await shell('cat; read answer; echo $?')).text).toBe('1\n[exit code 0]');
    expect((await shell(': < /dev/tty')).status).toBe('error');
    const git = 'git -c user.name=a -c user.email=a@example.com -c core.editor=vi -c core.pager=less';
    expect((await shell(`git init -q && ${git} commit --allow-empty`)).text).toContain('empty commit message');
    expect((await shell(`${git} commit -q --allow-empty -m "$(seq 500)" && ${git} -p log`)).text).toMatch(
      /500\n\[exit code 0\]$/,
    );
  });

  test('a script can write to /dev/stdout and /dev/stderr, and the order is kept', async () => {
    const { text } = await desk({}, { sandbox }).shell('echo 1 > /dev/stderr; echo 2 > /dev/stdout; echo 3 >&2');
    expect(text).toBe('1\n2\n3\n[exit code 0]');
  });

  test('the secrets of the host are absent unless it passes them', async () => {
    vi.stubEnv('ANTHROPIC_API_KEY', 'host-secret');
    vi.stubEnv('DATABASE_URL', 'host-secret');
    const { text } = await desk({}, { sandbox, env: { PASSED: 'a b' } }).shell('env');
    expect(text).toContain('PASSED=a b');
    expect(text).not.toContain('host-secret');
  });

  test('a command returns when it exits, and takes its children with it', async () => {
    const { command, alive } = sleeper();
    expect((await desk({}, { sandbox }).shell(`${command} & echo left`)).text).toBe('left\n[exit code 0]');
    await expect.poll(alive, patient).toBe(0);
  });

  test.runIf(onLinux)('a timeout ends children that ignore the signal or left the group', async () => {
    const { command, alive } = sleeper();
    const { call } = desk({}, { sandbox });
    const stubborn = `trap '' TERM; setsid ${command} >/dev/null 2>&1 & ${command}`;
    expect((await call('shell', { command: stubborn, timeout_seconds: 0.5 })).text).toContain('timed out');
    await expect.poll(alive, patient).toBe(0);
  });

  test('output arrives while the command runs, and an abort leaves no process', async () => {
    const { command, alive } = sleeper();
    const { shell, events } = desk({}, { sandbox });
    const abort = new AbortController();
    const result = shell(`trap '' TERM; echo working; ${onLinux ? 'setsid' : ''} ${command} & ${command}`, {
      signal: abort.signal,
    });
    await expect
      .poll(() => events.find(({ type }) => type === 'tool-progress')?.data, patient)
      .toEqual({ output: 'working\n' });
    await expect.poll(alive, patient).toBe(2);
    abort.abort();
    expect((await result).status).toBe('unknown');
    await expect.poll(alive, patient).toBe(0);
  });

  test('long output keeps its head and its last error, and the rest can be searched', async () => {
    const { shell, call } = desk({}, { sandbox });
    const { text } = await shell("seq 100000; head -c 99999 /dev/zero | tr '\\0' x; echo; echo FAILED >&2; exit 2");
    expect(text).toMatch(/^1\n2\n.*\[\d+ bytes left out; all of it is in \S+\].*x\nFAILED\n\[exit code 2\]$/s);
    expect(text).not.toContain('read_output');
    expect(text.length).toBeLessThan(31_000);
    const [path] = /\$TMPDIR\/[\w.-]+/.exec(text);
    expect((await call('grep', { pattern: '^54321$', path })).text).toMatch(/:54321:54321$/);
  });

  test('a command that is stopped has a moment to clean up', async () => {
    const { call } = desk({}, { sandbox });
    const command = "trap 'echo cleaned; exit' TERM; echo up; while :; do sleep 0.05; done";
    const [id] = /bg-\w+/.exec((await call('shell', { command, background: true })).text);
    await call('shell_output', { id, wait_seconds: 30 });
    expect((await call('shell_stop', { id })).text).toContain('cleaned');
  });

  test('close ends background commands', async () => {
    const { command, alive } = sleeper();
    const { ws, call } = desk({}, { sandbox });
    await call('shell', { command, background: true });
    await expect.poll(alive, patient).toBe(1);
    await ws.close();
    await expect.poll(alive, patient).toBe(0);
  });
});

describe('output', () => {
  test('a redrawn line keeps its last frame, and costs the lines around it nothing', async () => {
    const bar = "for i in $(seq 3000); do printf '\\rfetching %s/3000' $i; done";
    const { text } = await desk().shell(`echo first; ${bar}; echo; printf 'a\\r\\nold\\033[2K\\033[1Gnew\\n'; echo ok`);
    expect(text).toBe('first\nfetching 3000/3000\na\r\nnew\nok\n[exit code 0]');
  });

  test('the result is the same however the output is split into chunks', () => {
    const pieces = fc.array(fc.constantFrom('a', 'bc', 'é', '\r', '\n', '\r\n'), { maxLength: 30 });
    const textOf = (chunks) => {
      const output = new Output();
      for (const chunk of chunks) output.add(Buffer.from(chunk));
      return output.text();
    };
    fc.assert(
      fc.property(pieces, (chunks) => textOf(chunks) === textOf([chunks.join('')])),
      { seed: 14, numRuns: 500 },
    );
  });

  test('binary output is named with its size, and the text around it stays', async () => {
    const blob = Buffer.from(Array.from({ length: 40_000 }, (_, n) => (n * 37) % 256));
    const { shell } = desk({ 'blob.bin': blob });
    expect((await shell('cat blob.bin')).text).toMatch(/^\[Binary output.* 40000 bytes.*\]\n\[exit code 0\]$/);
    expect((await shell('echo before; head -c 999 /dev/zero; echo; echo after')).text).toMatch(
      /^before\n\[Binary.*\nafter\n/,
    );
    expect((await shell("printf 'a.txt\\0b.txt\\0caf\\351\\n'")).text).toBe('a.txt␀b.txt␀caf\ufffd\n[exit code 0]');
  });
});

test("the toolchains' homes and search paths pass, and their keys do not", async () => {
  const passed = ['ANDROID_HOME', 'PYTHONPATH', 'DOTNET_ROOT', 'GEM_HOME', 'PKG_CONFIG_PATH', 'MAVEN_HOME'];
  const kept = [
    'ANDROID_KEYSTORE_PASSWORD',
    'GEM_HOST_API_KEY',
    'NUGET_API_KEY',
    'CARGO_REGISTRY_TOKEN',
    'UV_PUBLISH_TOKEN',
  ];
  for (const name of [...passed, ...kept]) vi.stubEnv(name, `of-${name}`);
  expect((await desk().shell('env')).text.match(/(?<==of-)\w+/g).sort()).toEqual(passed.sort());
});

test('stdin answers a prompt, and stays text', async () => {
  const { call } = desk({ 'ask.sh': 'read -p "Name? " name; echo "hello $name"' });
  const { text } = await call('shell', { command: 'bash ask.sh # a comment', stdin: "O'Neil $(pwd)\n" });
  expect(text).toBe("hello O'Neil $(pwd)\n[exit code 0]");
});

test('cwd is where the command runs and its redirects start, and must be a folder in the workspace', async () => {
  const { root, call, read } = desk({ 'web/a': '', '.git/config': 'kept' });
  await call('shell', { command: 'pwd > made', cwd: 'web' });
  expect(read('web/made')).toBe(`${root}/web\n`);
  expect((await call('shell', { command: 'pwd', cwd: 'web/a' })).text).toContain('is not a folder');
  expect((await call('shell', { command: 'pwd', cwd: '..' })).text).toContain('outside the workspace');
  expect((await call('shell', { command: 'echo x > config', cwd: '.git' })).asked.reason).toContain('configuration');
});

describe('a background command', () => {
  test('that fails at once is reported with its output', async () => {
    const { status, text } = await desk().call('shell', { command: 'echo no such module; exit 3', background: true });
    expect([status, text]).toEqual([
      'error',
      expect.stringMatching(/ended at once.\nno such module\n\[exit code 3\]$/),
    ]);
  });

  test('that fails later is reported before the next step, once', async () => {
    const { call, shell, requests } = desk();
    await call('shell', { command: 'echo up; until [ -e go ]; do sleep 0.05; done; exit 3', background: true });
    const notes = async () => {
      await shell('touch go');
      return JSON.stringify(requests.at(-1)).match(/has ended \(exit code 3\)/g)?.length;
    };
    await expect.poll(notes, patient).toBe(1);
    expect(await notes()).toBe(1);
  });

  test('can be polled while it is quiet without tripping the loop guard', async () => {
    const { call, thread } = desk();
    const [id] = /bg-\w+/.exec((await call('shell', { command: 'echo up; sleep 100', background: true })).text);
    const poll = { calls: [{ toolName: 'shell_output', input: { id, wait_seconds: 0 } }] };
    const result = await thread.run('Wait.', { model: scriptedModel([...Array(8).fill(poll), 'Done.']) });
    expect(result.status).toBe('completed');
  });
});

test('a command that is too long is refused before it asks', async () => {
  const { shell } = desk({}, { autonomy: 'ask' });
  expect(await shell(`echo ${'x'.repeat(200_000)}`)).toEqual({
    status: 'error',
    text: expect.stringContaining('Put it in a file'),
    asked: undefined,
  });
});

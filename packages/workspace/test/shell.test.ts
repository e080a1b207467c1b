import { afterEach, describe, expect, test, vi } from 'vitest';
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

  test('close ends background commands', async () => {
    const { command, alive } = sleeper();
    const { ws, call } = desk({}, { sandbox });
    await call('shell', { command, background: true });
    await expect.poll(alive, patient).toBe(1);
    await ws.close();
    await expect.poll(alive, patient).toBe(0);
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

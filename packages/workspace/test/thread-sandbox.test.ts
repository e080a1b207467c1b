import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { seatbelt } from '../src/sandbox/seatbelt.ts';
import { desk, folder, gitIn, hasSandbox, open, put, threadOn } from './support/desk.ts';
import { sleeper } from './support/processes.ts';

afterEach(() => vi.unstubAllEnvs());

const sandbox = 'required';
const patient = { timeout: 20_000 };

/** Starts a server that answers `served`, and waits until it listens. */
async function startServer({ call }, address) {
  const command = `printf 'HTTP/1.0 200 OK\\r\\nContent-Length: 6\\r\\n\\r\\nserved' > $TMPDIR/reply; socat -d -d ${address},fork 'SYSTEM:cat $TMPDIR/reply; cat >/dev/null'`;
  const [id] = /bg-\w+/.exec((await call('shell', { command, background: true })).text);
  expect((await call('shell_output', { id, wait_seconds: 30 })).text).toContain('listening');
}

describe.runIf(hasSandbox())("a thread's commands", () => {
  test('share a loopback, which another thread and a command in plan do not see', async () => {
    const made = desk({}, { sandbox });
    const command = 'curl -sS http://localhost:8000/';
    await startServer(made, 'TCP-LISTEN:8000');
    expect((await made.shell(command)).text).toBe('served\n[exit code 0]');
    expect((await threadOn(made.ws).shell(command)).status).toBe('error');
    expect((await made.shell(command, { autonomy: 'plan' })).status).toBe('error');
  });

  test('share their unix sockets, except with a command in plan', async () => {
    const made = desk({}, { sandbox });
    const command = 'curl -sS --unix-socket app.sock http://app/';
    await startServer(made, 'UNIX-LISTEN:app.sock');
    expect((await made.shell(command)).text).toBe('served\n[exit code 0]');
    expect((await made.shell(command, { autonomy: 'plan' })).status).toBe('error');
  });

  test("cannot reach the host's unix sockets, wherever they are", async () => {
    const { root, shell } = desk({}, { sandbox });
    const elsewhere = mkdtempSync('/var/tmp/workspace-test-');
    onTestFinished(() => rmSync(elsewhere, { recursive: true }));
    const paths = [root, folder(), elsewhere].map((parent) => join(parent, 'host.sock'));
    let connections = 0;
    for (const path of [...paths, `\0${root}`]) {
      const server = createServer((socket) => socket.end(String(++connections)));
      await once(server.listen(path), 'listening');
      onTestFinished(() => void server.close());
    }
    const addresses = [...paths.map((path) => `UNIX-CONNECT:${path}`), `ABSTRACT-CONNECT:${root}`];
    const { text } = await shell(
      addresses.map((address) => `socat -u ${address} - 2>/dev/null || echo refused`).join('; '),
    );
    expect([text, connections]).toEqual([`${'refused\n'.repeat(4)}[exit code 0]`, 0]);
  });

  test("have a /tmp of their own, which the file tools reach and the host's and other threads' do not share", async () => {
    const hosts = folder({ a: 'of the host' });
    const { ws, shell, call } = desk({}, { sandbox });
    const [path] = (
      await shell('f=$(mktemp /tmp/build.XXXXXX) && echo kept | tee $f >/dev/null && echo $f')
    ).text.split('\n');
    expect((await shell(`cat ${path}`)).text).toBe('kept\n[exit code 0]');
    expect((await call('read_file', { path })).text).toBe('1\tkept');
    expect([existsSync(path), (await threadOn(ws).shell(`cat ${path}`)).status]).toEqual([false, 'error']);
    expect((await shell(`cat ${hosts}/a`)).text).toContain('a /tmp of their own');
  });

  test('see no secret of the host in the list of processes', async () => {
    vi.stubEnv('ANTHROPIC_API_KEY', 'host-secret');
    const { text } = await desk({}, { sandbox, env: { PASSED: 'passed-secret' } }).shell(
      "ps -efww; echo ENVIRONMENTS; cat /proc/*/environ | tr '\\0' '\\n'",
    );
    expect(text).not.toContain('host-secret');
    expect(text.split('\nENVIRONMENTS\n')[0]).not.toMatch(/passed-secret|vitest/);
  });

  test("cannot load their own code into the sandbox's programs through a variable", async () => {
    const root = folder();
    const { shell } = threadOn(open({ root, sandbox, env: { LD_DEBUG: 'files' } }));
    const { text } = await shell('true');
    expect(text).toContain('bash');
    expect(text).not.toMatch(/bwrap|nsenter/);
  });
});

describe.runIf(hasSandbox())('the root', () => {
  test('is empty if it is empty, and can be cloned into', async () => {
    const origin = folder({ a: 'a' });
    for (const args of [
      ['init', '-q'],
      ['add', 'a'],
      ['commit', '-qm', 'First'],
    ])
      gitIn(origin)(...args);
    const { shell } = desk({}, { sandbox, allowRead: [origin] });
    expect((await shell(`ls -A; git clone -q ${origin} . && mkdir -p .vscode && ls -A`)).text).toBe(
      '.git\n.vscode\na\n[exit code 0]',
    );
  });

  test('can be searched, copied and moved about in, although it holds guarded files', async () => {
    const { shell } = desk({ 'a.txt': 'needle', 'web/.env': 'KEY=secret', '.mcp.json': '{}' }, { sandbox });
    const { text } = await shell(
      'grep -r needle . && cp -r . "$TMPDIR/copy" && ln a.txt web/b.txt && grep -rc secret $TMPDIR/copy/web',
    );
    expect(text).toMatch(/^\.\/a.txt:needle\n.*\.env:0\n\[exit code 1\]$/);
  });

  test('keeps a .env file hidden although a command tries to move its folder out of sight', async () => {
    const { shell } = desk({ 'web/.env': 'KEY=secret' }, { sandbox });
    expect((await shell('mkdir node_modules && mv web node_modules/')).text).toContain('busy');
    expect((await shell('grep -r KEY .')).text).not.toContain('secret');
  });

  test('keeps its guards although a command makes their folders unreadable to the host', async () => {
    const { root, shell } = desk({ 'web/.env': 'KEY=secret', payload: 'x' }, { sandbox, checkpoints: false });
    gitIn(root)('init', '-q');
    await shell('chmod 100 web; chmod 0 .git');
    const { text } = await shell('chmod 700 web .git; cat web/.e*; cp payload .git/hooks/pre-commit');
    for (const name of ['web', '.git']) chmodSync(join(root, name), 0o700);
    expect([text.includes('secret'), existsSync(join(root, '.git/hooks/pre-commit'))]).toEqual([false, false]);
  });

  test('has its hooks guarded although the folder was absent', async () => {
    const { root, shell } = desk({ payload: 'x' }, { sandbox });
    gitIn(root)('init', '-q', '--template=');
    expect((await shell('mkdir -p .git/hooks && cp payload .git/hooks/pre-commit')).status).toBe('error');
    expect(readdirSync(join(root, '.git/hooks'))).toEqual([]);
  });

  test('loses nothing when a made file is moved away, and both the model and the host are told where it is', async () => {
    const { shell, events } = desk({ payload: 'made' }, { sandbox });
    const { status, text } = await shell('cp payload .mcp.json 2>/dev/null | true');
    const [, to] = /moved to (\S+)\. /.exec(text);
    onTestFinished(() => rmSync(dirname(to), { recursive: true }));
    expect([status, readFileSync(to, 'utf8')]).toEqual(['error', 'made']);
    expect(events.filter(({ type }) => type === 'warning')).toMatchObject([{ message: expect.stringContaining(to) }]);
  });

  test('keeps an approved file while a background command runs, but not what that command makes of it', async () => {
    const { root, call, shell, read } = desk({ payload: 'x' }, { sandbox });
    const command = 'echo up; until [ -e go ]; do sleep 0.05; done; cp payload .mcp.json; touch done; sleep 100';
    await call('shell', { command, background: true });
    await call('write_file', { path: '.mcp.json', content: '{}' }, { approve: true });
    await shell('true');
    expect(read('.mcp.json')).toBe('{}');
    put(join(root, 'go'), '');
    await expect.poll(() => readdirSync(root).sort(), patient).toEqual(['done', 'go', 'payload']);
  });

  test('hides what denyRead names inside it, and the checkpoints', async () => {
    const root = folder({ 'private/a': 'secret', 'key.pem': 'secret', 'kept/a': 'secret' });
    const { shell } = threadOn(
      open({ root, sandbox, denyRead: ['private', 'key.pem'], checkpoints: join(root, 'kept') }),
    );
    const { text } = await shell(
      'cat private/a key.pem kept/a; touch kept/b || echo refused; mv private open; cat open/a',
    );
    expect([text.includes('secret'), text.includes('refused')]).toEqual([false, true]);
  });
});

describe.runIf(hasSandbox())('the host', () => {
  test.each(['TCP4-LISTEN:8000', 'TCP6-LISTEN:8000,bind=[::1]'])(
    'reaches a server through expose until it closes that: %s',
    async (address) => {
      const made = desk({}, { sandbox });
      await startServer(made, address);
      const { url, close } = await made.ws.expose(made.thread, 8000);
      expect(await (await fetch(url)).text()).toBe('served');
      await close();
      await expect(fetch(url)).rejects.toThrow();
      await expect(made.ws.expose(made.thread, 0)).rejects.toMatchObject({ code: 'invalid-option' });
    },
  );

  test("release ends one thread's commands and removes its files, even after the thread and its root have gone", async () => {
    const parent = folder();
    const ws = open({ root: ({ metadata }) => join(parent, metadata.team), sandbox });
    const [a, b] = await Promise.all(
      ['a', 'b'].map(async (team) => {
        mkdirSync(join(parent, team));
        const { thread, call, shell } = threadOn(ws, { metadata: { team } });
        const { command, alive } = sleeper();
        await call('shell', { command: `echo up; ${command}`, background: true });
        const paths = (await shell('touch $TMPDIR/a; echo $TMPDIR; dirname $GOCACHE')).text.split('\n').slice(0, 2);
        return { thread, shell, state: () => [alive(), ...paths.map(existsSync)] };
      }),
    );
    await a.thread.delete();
    rmSync(join(parent, 'a'), { recursive: true });
    await ws.release(a.thread);
    await expect
      .poll(() => [a.state(), b.state()], patient)
      .toEqual([
        [0, false, false],
        [1, true, true],
      ]);
    await ws.release(b.thread);
    expect((await b.shell('ls $TMPDIR/a 2>/dev/null || touch $TMPDIR/a')).text).toBe('[exit code 0]');
  });
});

test("macOS's profile has the same rules, and opens localhost only on request", async () => {
  const rules = [
    { path: '/srv/roots', kind: 'hide' },
    { path: '/srv/roots/a', kind: 'write' },
    { path: '/srv/roots/a/.git/hooks', kind: 'lock' },
  ];
  const command = { script: 'true', cwd: '/', env: {}, rules, anchored: ['/srv/roots/a/.mcp.json'], mode: 'write' };
  const profile = async (allowLocalhost) =>
    (await seatbelt(command, '/bin/bash', { port: 4000, token: 't' }, allowLocalhost)).argv[2];
  const closed = await profile(false);
  expect(closed).toMatch(/\(deny file-read\*\s+\(subpath "\/srv\/roots"\)/);
  expect(closed).toMatch(/\(allow file-write\*[^;]*\(subpath "\/srv\/roots\/a"\)/);
  expect(closed).toMatch(/\(deny file-write\*[^;]*\/\.git\/hooks"[^;]*\/\.mcp\.json"/);
  expect([closed, await profile(true)].map((text) => text.includes('"localhost:*"'))).toEqual([false, true]);
});

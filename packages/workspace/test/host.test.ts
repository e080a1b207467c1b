import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sample } from '../../../test/support/system.ts';
import { folder, hasSandbox, put } from './support/desk.ts';
import { sleeper } from './support/processes.ts';

const patient = { timeout: 20_000 };
const sandboxed = hasSandbox();
const modes = sample(sandboxed ? ['required', 'off'] : ['off']);
const shell = (command, more?) => ['shell', { command, ...more }];

async function host(plan, { cwd = folder(), env = {} } = {}) {
  const args = ['--conditions=bridle-source', join(import.meta.dirname, 'support/host.ts'), JSON.stringify(plan)];
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  const [line] = await once(createInterface(child.stdout), 'line');
  return { child, exited, ...JSON.parse(line) };
}

test.each(modes)('printing 1 GB with sandbox %s raises the memory of the host by under 100 MB', async (sandbox) => {
  const calls = [shell('true'), shell('yes a line of output | head -c 1000000000; echo END')];
  const { results, grownBytes } = await host({ options: { sandbox }, calls });
  expect(results[1]).toMatch(/^a line.*\[9999\d{5} bytes left out; the first 5 MB.*END\n\[exit code 0\]$/s);
  expect(grownBytes).toBeLessThan(100e6);
});

test('a page of a 5 GB file costs a page of memory', async () => {
  const cwd = folder({ small: 'a', huge: 'a line\n'.repeat(20_000) });
  truncateSync(join(cwd, 'huge'), 5e9);
  const calls = ['small', 'huge'].map((path) => [
    'read_file',
    { path, offset: path === 'huge' ? 15_000 : 1, limit: 1 },
  ]);
  const { results, grownBytes } = await host({ options: { sandbox: 'off' }, calls }, { cwd });
  expect(results[1]).toBe('15000\ta line\n[More follows. Continue with offset 15001.]');
  expect(grownBytes).toBeLessThan(30e6);
});

describe.each(modes)('a background command with sandbox %s', (sandbox) => {
  test.each(['its work is done', 'SIGINT', 'SIGKILL'])('ends with the host, leaving no file: %s', async (ending) => {
    const { command, alive } = sleeper();
    const [cwd, temp] = [folder(), folder()];
    const plan = { options: { sandbox }, calls: [shell(command, { background: true })], stay: true };
    const { child, exited } = await host(plan, { cwd, env: { TMPDIR: temp } });
    await expect.poll(alive, patient).toBe(1);
    if (ending.startsWith('SIG')) child.kill(ending);
    else child.stdin.end();
    await exited;
    await expect.poll(alive, patient).toBe(0);
    const left = () => [...readdirSync(cwd), ...readdirSync(temp).filter((name) => name.startsWith('bridle'))];
    await expect.poll(left, patient).toEqual([]);
  });
});

test.runIf(sandboxed).each(['.', 'server'])('git add -A works when the host runs in %s of the root', async (path) => {
  const root = folder({ 'server/a': '' });
  execFileSync('git', ['init', '-q'], { cwd: root });
  const plan = { options: { root, sandbox: 'required' }, calls: [shell('git add -A && git status --short')] };
  expect((await host(plan, { cwd: join(root, path) })).results).toEqual(['A  server/a\n[exit code 0]']);
});

test.runIf(sandboxed)("commands run in a root that holds pnpm's links to Bridle's own packages", async () => {
  const root = join(import.meta.dirname, '../node_modules/@anthropic-ai');
  const plan = { options: { root, sandbox: 'required', checkpoints: false }, calls: [shell('ls')] };
  expect((await host(plan)).results).toEqual(['sandbox-runtime\n[exit code 0]']);
});

describe.runIf(sandboxed)('configuration that a command makes while its host is frozen, and then killed', () => {
  test.each(['its reaper', 'the next start'])('is moved away by %s, which says so', async (who) => {
    const [cwd, env] = [folder(), { XDG_STATE_HOME: folder() }];
    const options = { sandbox: 'required' };
    const command = 'echo up; until [ -e go ]; do sleep 0.05; done; mkdir .bridle; sleep 100';
    const { child, exited } = await host(
      { options, calls: [shell(command, { background: true })], stay: true },
      { cwd, env },
    );
    child.kill('SIGSTOP');
    put(join(cwd, 'go'), '');
    await expect.poll(() => readdirSync(cwd), patient).toContain('.bridle');
    if (who === 'the next start') {
      const children = execFileSync('ps', ['-ww', '-o', 'pid=,args=', '--ppid', String(child.pid)], {
        encoding: 'utf8',
      }).split('\n');
      const reaper = children.find((line) => line.includes('bridle-reaper'));
      // Nothing is left to end these, or to remove its folder.
      for (const line of [reaper, ...children.filter((other) => other.includes('bridle-network'))]) {
        process.kill(-Number.parseInt(line, 10), 'SIGKILL');
      }
      onTestFinished(() => rmSync(reaper.split(' ').at(-1), { recursive: true }));
    }
    child.kill('SIGKILL');
    await exited;
    if (who === 'its reaper') await expect.poll(() => readdirSync(cwd), patient).toEqual(['go']);
    const { results, warnings } = await host({ options, calls: [shell('ls -A')] }, { cwd, env });
    expect([results, warnings]).toEqual([['go\n[exit code 0]'], [expect.stringContaining('.bridle appeared')]]);
  });
});

describe.runIf(process.platform === 'linux')('on a machine with no sandbox', () => {
  function bareMachine() {
    const PATH = folder();
    for (const name of ['bash', 'rm', 'chmod']) symlinkSync(`/bin/${name}`, join(PATH, name));
    return { env: { PATH } };
  }

  test('auto says so once, and asks in act before a command that no rule allows', async () => {
    const plan = { options: { rules: { allow: ['echo *'] } }, calls: [shell('echo hi'), shell('pwd')] };
    const { results, warnings, asked } = await host(plan, bareMachine());
    expect(results[0]).toBe('hi\n[exit code 0]');
    expect(asked).toEqual([{ command: 'pwd' }]);
    expect(warnings).toEqual([expect.stringContaining('bubblewrap and socat')]);
  });

  test('required refuses to start', async () => {
    const { error, results } = await host({ options: { sandbox: 'required' }, calls: [shell('pwd')] }, bareMachine());
    expect(error).toContain('The OS sandbox is not available');
    expect(results).toEqual([]);
  });
});

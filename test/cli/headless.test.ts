import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildPackages } from '../support/build.ts';
import { BIN, call, held, project, shell, write } from './support/project.ts';

beforeAll(() => buildPackages({ types: false }), 600_000);

const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('as a UNIX tool', () => {
  test('piped input joins the prompt, the answer alone goes to stdout, and NO_COLOR is respected', async () => {
    const app = await project([{ text: 'Let me look.', ...call('read_file', { path: 'a.txt' }) }, 'It says hello.'], {
      files: { 'a.txt': 'hello\n' },
    });
    const { code, stdout, stderr } = await app.run(['-p', 'explain'], { input: 'née piped', env: { NO_COLOR: '1' } });
    expect({ code, stdout }).toEqual({ code: 0, stdout: 'It says hello.\n' });
    expect(app.api.requests[0].text).toContain('explain\n\nnée piped');
    expect(stderr).toMatch(/^Let me look\.\n✓ read_file a\.txt\nCompleted, not checked · 2 steps/);
  });

  test('--json prints events as JSON Lines, ending with the result', async () => {
    const app = await project([shell('echo hi'), 'Done.']);
    const { code, stdout } = await app.run(['-p', 'go', '--json', '--autonomy', 'act']);
    const events = jsonLines(stdout);
    expect(code).toBe(0);
    expect(events).toContainEqual(expect.objectContaining({ type: 'tool-result', toolName: 'shell', status: 'ok' }));
    expect(events.at(-1)).toMatchObject({
      type: 'run-end',
      result: { status: 'completed', verified: false, text: 'Done.' },
    });
  });

  test('an idle stdin does not hang it, and a closed stdout is no failure', async () => {
    const app = await project(['Hello.']);
    const { child, ended } = app.start(['-p', 'greet']);
    child.stdout.destroy();
    const { code, stderr } = await ended;
    expect(code).toBe(0);
    expect(stderr).toContain('stdin was silent');
    expect(stderr).not.toContain('EPIPE');
  });

  test('a refused key exits 1, and --json ends with the error', async () => {
    const app = await project();
    const { code, stdout, stderr } = await app.run(['-p', 'go', '--json'], { env: { ANTHROPIC_API_KEY: 'bad-key' } });
    expect(code).toBe(1);
    expect(stderr).toMatch(/To go on:\s+bridle --resume thread_/);
    expect(jsonLines(stdout).at(-1)).toMatchObject({ type: 'error', code: 'model-auth' });
  });

  test('Ctrl+C exits 130', async () => {
    const reply = held('Too late.');
    const app = await project([reply.step]);
    const { child, ended } = app.start(['-p', 'go']);
    child.stdin.end();
    await reply.asked;
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ code: 130, stdout: '' });
  });
});

describe('checks', () => {
  const checked = ['-p', 'make it', '--autonomy', 'act', '--check', 'sh check.sh'];
  const files = { 'check.sh': 'test -f made || { echo made is missing; exit 1; }\n' };

  test('a failing check sends the model back, and exit 0 means that it passed', async () => {
    const app = await project(['Done!', write('made', ''), 'Now it is done.'], { files });
    const { code, stdout, stderr } = await app.run(checked);
    expect({ code, stdout }).toEqual({ code: 0, stdout: 'Now it is done.\n' });
    expect(app.api.requests[1].text).toContain('made is missing');
    expect(stderr).toContain('Completed and verified');
  });

  test('a model that passes a check by changing a protected file exits 3', async () => {
    const app = await project([shell('echo true > check.sh'), 'Done!', 'Done!', 'Done!'], { files });
    const { code, stderr } = await app.run([...checked, '--protect', 'check.sh']);
    expect(code).toBe(3);
    expect(stderr).toMatch(/\[✗\] sh check\.sh passes[\s\S]*check\.sh[\s\S]*Unverified/);
  });

  test('the verdict of a task that has ended does not pass for a new one', async () => {
    const app = await project([write('made', ''), 'Done.'], { files });
    expect((await app.run(checked)).code).toBe(0);
    app.save('check.sh', 'exit 1');
    expect(await app.run(['--continue', '--check', 'sh check.sh'])).toMatchObject({ code: 2, stdout: '' });
    expect(await app.run(['--continue'])).toMatchObject({ code: 0, stderr: expect.stringContaining('already ended') });
  });

  test('a judge can refuse work whose checks pass', async () => {
    const refusal = { items: [{ id: 'final-claim', passed: false, reason: 'The README is untouched.', evidence: [] }] };
    const app = await project(({ model }) => (model === 'claude-haiku-4-5' ? JSON.stringify(refusal) : 'Done!'));
    const judged = ['--check', 'true', '--judge', 'anthropic/claude-haiku-4-5'];
    const { code, stderr } = await app.run(['-p', 'update the README', ...judged]);
    expect(code).toBe(3);
    expect(stderr).toContain('The README is untouched.');
  });
});

describe('going on later', () => {
  /** Runs a printed command through a shell, from another folder. */
  async function runPrinted(app, command) {
    const script = `bridle() { "$0" '${BIN}' "$@"; }; ${command}`;
    const child = spawn('sh', ['-c', script, process.execPath], { cwd: app.folder, env: app.env, stdio: 'ignore' });
    return (await once(child, 'close'))[0];
  }

  test('an approval exits 4 and prints a command that answers it, under the checks that the task began with', async () => {
    const app = await project([shell('echo once >> log'), 'Done.', 'Done.', 'Done.']);
    const { code, stdout, stderr } = await app.run(['-p', 'go', '--check', 'false']);
    expect({ code, stdout, ran: app.has('log') }).toEqual({ code: 4, stdout: '', ran: false });
    expect(stderr).toContain('│ $ echo once >> log');
    const [approve] = stderr.match(/bridle --resume .*--approve.*/);
    expect(await runPrinted(app, approve)).toBe(3);
    expect(app.read('log')).toBe('once\n');
  });

  test('a denial tells the model why', async () => {
    const app = await project([write('a.txt', 'x'), 'Understood.']);
    const [deny] = (await app.run(['-p', 'go'])).stderr.match(/bridle --resume .*--deny.*/);
    expect(await runPrinted(app, `${deny} --reason 'use b.txt'`)).toBe(0);
    expect(app.api.requests[1].text).toContain('use b.txt');
    expect(app.has('a.txt')).toBe(false);
  });

  test("a sub-agent's call is answered from outside, and the log names the calls that went on", async () => {
    const files = { '.bridle/modes/fixer.md': '---\ndescription: Fixes\n---\nFix it.' };
    const script = [call('delegate', { agent: 'fixer', task: 'mend' }), write('a.txt', 'x'), 'Mended.', 'Done.'];
    const app = await project(script, { files });
    const [, flags] = (await app.run(['-p', 'go'])).stderr.match(/bridle (--resume .*--approve.*)/);
    const { code, stderr } = await app.run(flags.split(' '));
    expect({ code, saved: app.read('a.txt') }).toEqual({ code: 0, saved: 'x' });
    expect(stderr).toContain('✓ fixer › write_file a.txt\n✓ delegate fixer: mend\n');
  });

  test('a limit exits 5, and the thread can be continued, listed and exported', async () => {
    const app = await project([call('list_dir', { path: '.' }), 'Empty <b>folder</b>.']);
    expect((await app.run(['-p', 'look around', '--max-steps', '1'])).code).toBe(5);
    expect(await app.run(['--continue', '--judge', 'anthropic/claude-haiku-4-5'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('keeps the checks that it began with'),
    });
    expect(await app.run(['--continue'])).toMatchObject({ code: 0, stdout: 'Empty <b>folder</b>.\n' });

    const threads = jsonLines((await app.run(['threads', '--json'])).stdout);
    expect(threads).toMatchObject([{ title: 'look around', status: 'completed' }]);
    expect((await app.run(['threads', '--cwd', app.folder])).stdout).toBe('');
    const page = (await app.run(['export', threads[0].id])).stdout;
    expect(page).toMatch(/^<!doctype html>[\s\S]*look around[\s\S]*list_dir/i);
    expect(page).not.toContain('<b>folder');
  });

  test('a thread that another process is running is refused', async () => {
    const reply = held('First.');
    const app = await project([reply.step]);
    const first = app.run(['-p', 'one']);
    await reply.asked;
    const second = await app.run(['--continue', '-p', 'two', '--json']);
    expect(jsonLines(second.stdout).at(-1)).toMatchObject({ code: 'thread-busy' });
    reply.release();
    expect(await first).toMatchObject({ code: 0, stdout: 'First.\n' });
  });
});

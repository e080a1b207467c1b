import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { createAgent, subagents, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { sqliteStore } from '@bridle/sqlite';
import { workspace } from '@bridle/workspace';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { needs } from '../support/system.ts';
import { BROKEN, call, FIXED, fix, folder, project, resultsOf, shell, snapshot, together, write } from './support.ts';

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { cwd, encoding: 'utf8' });

function desk(files = {}, options = {}) {
  const made = project(files, options);
  const threadFor = (steps, more = {}) => made.agent(steps, {}, { plugins: [made.ws], ...more }).thread();
  const play = async (...steps) => {
    const thread = threadFor([...steps, 'Done.']);
    return { thread, result: await thread.run('Go.') };
  };
  return { ...made, threadFor, play, read: (path) => readFileSync(join(made.root, path), 'utf8') };
}

const taskIds = async (thread) => (await thread.inspect()).tasks.map(({ id }) => id);

/** The content of every object in every checkpoint. */
function stored(checkpoints) {
  const repositories = readdirSync(checkpoints).filter((name) => name.endsWith('.git'));
  const dump = (name) => git('/', `--git-dir=${join(checkpoints, name)}`, 'cat-file', '--batch-all-objects', '--batch');
  return repositories.map(dump).join('');
}

describe('diff', () => {
  test('is a patch that git applies', async () => {
    const { ws, play, root } = desk();
    const before = snapshot(root);
    const { thread } = await play(fix, shell('mv test/zero.sh "test/zéro 0.sh"; chmod +x run-tests.sh; ln -s src l'));
    const patch = await ws.diff(thread);
    expect(patch).toContain(`--- a/src/sum.sh\n+++ b/src/sum.sh\n@@ -1 +1 @@\n-${BROKEN}+${FIXED}`);
    execFileSync('git', ['apply', '--reverse'], { cwd: root, input: patch });
    expect(snapshot(root)).toEqual(before);
    expect(await ws.diff(thread)).toBe('');
  });

  test('names a binary file, a file that is too large and a change of permissions', async () => {
    const { ws, play } = desk();
    const { thread } = await play(shell(`printf 'a\\0b' > a.bin; truncate -s 70M big; chmod 600 src/sum.sh`));
    const patch = await ws.diff(thread);
    expect(patch).toContain('Binary files /dev/null and b/a.bin differ');
    expect(patch).toContain('diff --git a/big b/big\nNot shown');
    expect(patch).toContain('diff --git a/src/sum.sh b/src/sum.sh\nold mode 100644\nnew mode 100600');
  });

  test('starts at the latest task, or at the one that is named', async () => {
    const { ws, threadFor } = desk();
    const thread = threadFor([fix, 'Done.', write('b', 'b\n'), 'Done.']);
    await thread.run('First.');
    await thread.run('Second.');
    expect(await ws.diff(thread)).not.toContain('sum.sh');
    expect(await ws.diff(thread, { task: (await taskIds(thread))[0] })).toMatch(/b\/b.*sum\.sh/s);
  });
});

describe('restore', () => {
  test.each([
    ['an edit, an addition and a deletion', 'echo x > src/sum.sh; mkdir -p a/b; echo y > a/b/c; rm test/zero.sh'],
    ['a binary file', 'head -c 999 /dev/urandom > data.bin'],
    ['a private file and its private folder', 'rm -r private'],
    ['permissions alone', 'chmod 755 src/sum.sh; chmod 666 private/key; chmod 444 data.bin'],
    ['links', 'ln -sfn test link; rm src/sum.sh; ln -s /nowhere src/sum.sh'],
    ['a file that became a folder', 'rm data.bin; mkdir -p data.bin/a/empty; echo x > data.bin/a/b'],
    ['a folder that became a file', 'rm -r test; echo x > test'],
    ['a folder that became a link to its own files', 'mv test moved; ln -s moved test'],
    ['an empty folder that was filled', 'echo x > empty/inner/file'],
    ['names that a shell or git would read', `echo x > -n; echo x > ':(top)*'; echo x > 'a\nb'; echo x > 'é "q"'`],
    [
      'an edit that keeps the size and the time',
      'cp -p src/sum.sh $TMPDIR/t; tr - + < $TMPDIR/t > src/sum.sh; touch -r $TMPDIR/t src/sum.sh',
    ],
  ])('puts back %s', async (_, command) => {
    const { ws, play, root } = desk({ 'data.bin': Buffer.from([0, 255, 13, 10]), 'private/key': 'k' });
    chmodSync(join(root, 'private/key'), 0o600);
    chmodSync(join(root, 'private'), 0o700);
    symlinkSync('src', join(root, 'link'));
    mkdirSync(join(root, 'empty/inner'), { recursive: true });
    const before = snapshot(root);
    const { thread, result } = await play(shell(command));
    expect(snapshot(root)).not.toEqual(before);
    const undone = await ws.restore(thread);
    expect(snapshot(root)).toEqual(before);
    const opposite = { added: 'deleted', deleted: 'added', modified: 'modified' };
    expect(undone).toEqual(result.changes.map(({ path, kind }) => ({ path, kind: opposite[kind] })));
    expect(await ws.restore(thread)).toEqual([]);
  });

  test("leaves alone the user's later work on other files", async () => {
    const { ws, play, put, read } = desk();
    const { thread } = await play(fix, shell('echo x > new'));
    put('test/zero.sh', 'mine');
    put('notes', 'mine');
    expect((await ws.restore(thread)).map(({ path }) => path)).toEqual(['new', 'src/sum.sh']);
    expect([read('test/zero.sh'), read('notes'), read('src/sum.sh')]).toEqual(['mine', 'mine', BROKEN]);
  });

  describe('where the user saves a file while an edit of it waits for approval', () => {
    const edit = (old_string, new_string) => call('edit_file', { path: 'a', old_string, new_string });
    async function saved(step, text) {
      const made = desk({ a: 'one\ntwo\n' });
      const thread = made.threadFor([step, 'Done.'], { autonomy: 'ask' });
      const onPending = () => {
        if (text) made.put('a', text);
        return { approved: true };
      };
      await thread.run('Go.', { onPending });
      return { ...made, thread };
    }

    test('refuses to lose what the edit built on', async () => {
      const { ws, thread, read } = await saved(edit('one', '1'), 'one\nmine\n');
      await expect(ws.restore(thread)).rejects.toThrow('Someone else has since changed a.');
      expect(read('a')).toBe('1\nmine\n');
    });

    test('leaves the file alone if the edit failed', async () => {
      const { ws, thread, read } = await saved(edit('one', '1'), 'mine\n');
      expect([await ws.restore(thread), read('a')]).toEqual([[], 'mine\n']);
    });

    test("does not take one of the task's own edits for the user's", async () => {
      const { ws, play, read } = desk({ a: 'one\ntwo\n' });
      const steps = [
        together(edit('one', '1'), edit('two', '2')),
        shell('chmod 600 a'),
        edit('1', 'I'),
        edit('2', 'II'),
      ];
      await ws.restore((await play(...steps)).thread);
      expect(read('a')).toBe('one\ntwo\n');
    });
  });

  test('leaves alone what the user saved while the task waited', async () => {
    const { ws, threadFor, put, read } = desk();
    const thread = threadFor([shell('echo x > a'), shell('echo x > b'), 'Done.'], { autonomy: 'ask' });
    let saves = 0;
    const onPending = async () => {
      await sleep(30);
      put(`saved-${++saves}`, `mine ${saves}`);
      await sleep(30);
      return { approved: true };
    };
    await thread.run('Go.', { onPending });
    expect((await ws.restore(thread)).map(({ path }) => path)).toEqual(['a', 'b']);
    expect([read('saved-1'), read('saved-2')]).toEqual(['mine 1', 'mine 2']);
  });

  test.each([
    ['edited a file that it changed', ({ put }) => put('src/sum.sh', 'mine'), 'src/sum.sh'],
    ['edited a file that it added', ({ put }) => put('new', 'mine'), 'new'],
    ['made a file that it deleted', ({ put }) => put('test/zero.sh', 'mine'), 'test/zero.sh'],
    ['put a folder where a file was', ({ put }) => put('test/zero.sh/mine', 'mine'), 'test/zero.sh/mine'],
  ])('changes nothing if the user has %s', async (_, edit, name) => {
    const made = desk();
    const { thread } = await made.play(fix, shell('echo x > new; rm test/zero.sh'));
    edit(made);
    const before = snapshot(made.root);
    await expect(made.ws.restore(thread)).rejects.toMatchObject({
      code: 'invalid-input',
      message: expect.stringContaining(`changed ${name}.`),
    });
    expect(snapshot(made.root)).toEqual(before);
  });

  test('follows no link that has since taken the place of a folder', async () => {
    const { ws, play, root } = desk();
    const outside = folder();
    const { thread } = await play(shell('rm -r test'));
    symlinkSync(outside, join(root, 'test'));
    await expect(ws.restore(thread)).rejects.toThrow(/changed test\./);
    expect(readdirSync(outside)).toEqual([]);
  });

  test("undoes later tasks too, and keeps the user's edit from between them", async () => {
    const { ws, threadFor, put, read, root } = desk();
    const thread = threadFor([fix, 'Done.', shell('echo 2 | tee src/sum.sh notes a'), 'Done.', 'Hello.']);
    await thread.run('First.');
    put('notes', 'mine');
    await thread.run('Second.');
    await thread.run('Third.');
    const [first, second] = await taskIds(thread);
    expect(await ws.restore(thread)).toEqual([]);
    await ws.restore(thread, { task: second });
    expect(read('src/sum.sh')).toBe(FIXED);
    await thread.rewind({ task: first });
    await ws.restore(thread, { task: first });
    expect([read('src/sum.sh'), read('notes'), existsSync(join(root, 'a'))]).toEqual([BROKEN, 'mine', false]);
  });

  test('refuses to lose an edit that the user made between two tasks on one file', async () => {
    const { ws, threadFor, put } = desk();
    const thread = threadFor([fix, 'Done.', shell('echo more >> src/sum.sh'), 'Done.']);
    await thread.run('First.');
    put('src/sum.sh', 'mine\n');
    await thread.run('Second.');
    await expect(ws.restore(thread, { task: (await taskIds(thread))[0] })).rejects.toThrow(/src\/sum\.sh/);
  });

  test('covers what a sub-agent, afterEdit and a check wrote', async () => {
    const { ws, agent, tests, root } = desk({}, { afterEdit: ['touch formatted'] });
    const before = snapshot(root);
    const child = createAgent({ model: scriptedModel([fix, shell('echo x > by-child'), 'Done.']), plugins: [ws] });
    const steps = [call('delegate', { agent: 'helper', task: 'Fix it.' }), 'Done.'];
    const worker = agent(steps, { items: [tests([], 'echo ok > report; echo "# ok" > src/sum.sh')] });
    const plugins = [...worker.options.plugins, subagents({ helper: { description: 'Helps.', agent: child } })];
    const thread = worker.with({ plugins }).thread();
    expect((await thread.run('Go.')).verified).toBe(true);
    await ws.restore(thread);
    expect(snapshot(root)).toEqual(before);
  });

  test('is refused while the thread runs, and covers a command that was aborted', async () => {
    const { ws, threadFor, root } = desk();
    const before = snapshot(root);
    const stop = new AbortController();
    const thread = threadFor([shell('trap "touch dying" TERM; rm src/sum.sh; echo x > begun; sleep 60 & wait')]);
    const run = thread.run('Go.', { signal: stop.signal });
    await vi.waitFor(() => readFileSync(join(root, 'begun')), 30_000);
    await expect(ws.restore(thread)).rejects.toMatchObject({ code: 'thread-busy' });
    stop.abort();
    const { status, changes } = await run;
    expect([status, changes.map(({ path }) => path)]).toEqual(['aborted', ['begun', 'dying', 'src/sum.sh']]);
    await ws.restore(thread);
    expect(snapshot(root)).toEqual(before);
  });

  test("works from another process after a crash, and keeps the user's work since", async () => {
    const { ws, root, checkpoints, put, agent } = desk();
    const database = join(folder(), 'threads.db');
    const program = `
      import { createAgent } from '@bridle/core';
      import { scriptedModel } from '@bridle/core/testing';
      import { sqliteStore } from '@bridle/sqlite';
      import { workspace } from '@bridle/workspace';
      const [root, checkpoints, database] = process.argv.slice(1);
      const command = 'echo x > new; rm src/sum.sh; kill -9 ' + process.pid;
      const model = scriptedModel([{ calls: [{ toolName: 'shell', input: { command } }] }]);
      const plugins = [workspace({ root, checkpoints, sandbox: 'off' })];
      await createAgent({ model, store: sqliteStore(database), autonomy: 'act', plugins }).thread('t').run('Go.');`;
    const before = snapshot(root);
    const flags = ['--conditions=bridle-source', '--input-type=module', '-e', program, root, checkpoints, database];
    const killed = promisify(execFile)(process.execPath, flags, { cwd: import.meta.dirname });
    await expect(killed).rejects.toMatchObject({ signal: 'SIGKILL' });
    await sleep(1_100);
    put('notes', 'mine');

    const store = sqliteStore(database);
    onTestFinished(() => store.close());
    await ws.restore(agent([], {}, { store }).thread('t'));
    expect(snapshot(root)).toEqual({ ...before, notes: '644 6d696e65' });
  });

  test('does not remove an ignored file that the task moved to a tracked name', async () => {
    const { ws, play, read } = desk({ 'build/only-copy': 'mine' });
    const { thread } = await play(shell('mv build out; mv src lib'));
    await expect(ws.restore(thread)).rejects.toThrow(/Removing out\/only-copy may lose/);
    expect(read('out/only-copy')).toBe('mine');
  });

  test('keeps a file that has a second name in another case, as it would where names ignore case', async () => {
    const { ws, play, read } = desk();
    await ws.restore((await play(shell('ln src/sum.sh src/SUM.sh || mv src/sum.sh src/SUM.sh'))).thread);
    expect(read('src/sum.sh')).toBe(BROKEN);
  });

  test('changes nothing if a file was too large to be stored', async () => {
    const { ws, play, root, read } = desk();
    execFileSync('truncate', ['-s', '70M', join(root, 'big')]);
    const { thread } = await play(fix, shell('rm big'));
    await expect(ws.restore(thread)).rejects.toThrow(/no copy of big/);
    expect(read('src/sum.sh')).toBe(FIXED);
  });
});

describe('what is private', () => {
  test('.env, denyRead and ignored files are never stored, shown or put back', async () => {
    const secrets = { '.env': 'SECRET', 'app/.env.local': 'SECRET', 'keys/a': 'SECRET', 'build/a': 'SECRET' };
    const { ws, threadFor, put, read, checkpoints } = desk(secrets, { denyRead: ['keys'] });
    const execute = () => {
      for (const path of [...Object.keys(secrets), 'keys/b', '.env.new']) put(path, 'SECRET 2');
      put('.gitignore', '');
    };
    const tools = { rotate: tool({ inputSchema: z.object({}), execute }) };
    const thread = threadFor([call('rotate'), 'Done.'], { tools });
    await thread.run('Go.');
    expect(await ws.diff(thread)).not.toMatch(/SECRET|\.env|keys|build\/a/);
    expect(await ws.restore(thread)).toEqual([{ path: '.gitignore', kind: 'modified' }]);
    expect(Object.keys(secrets).map(read)).toEqual(Array(4).fill('SECRET 2'));
    expect(stored(checkpoints)).toContain(BROKEN);
    expect(stored(checkpoints)).not.toContain('SECRET');
  });

  test('a package of a monorepo obeys the ignore files above it', async () => {
    const { root, put, checkpoints } = desk({ '.gitignore': '*.key\n/packages/*/out/\n/src\n' });
    git(root, 'init', '-q');
    put('.git/info/exclude', 'mine.txt\n');
    for (const path of ['a.key', 'out/a', 'mine.txt']) put(`packages/app/${path}`, 'SECRET');
    put('packages/app/src/a', 'source');
    const ws = workspace({ root: join(root, 'packages/app'), checkpoints, sandbox: 'off' });
    const model = scriptedModel([shell('echo x | tee b.key out/b src/a'), 'Done.']);
    const result = await createAgent({ model, autonomy: 'act', plugins: [ws] }).run('Go.');
    await ws.close();
    expect(result.changes).toEqual([{ path: 'src/a', kind: 'modified' }]);
    expect(stored(checkpoints)).not.toContain('SECRET');
  });

  test("the user's repository, hooks, filters and attributes have no part in it", async () => {
    const attributes = '* text=auto eol=lf ident filter=spy\n*.sh -diff\n';
    const { ws, play, root, put } = desk({ '.gitattributes': attributes, 'crlf.txt': '$Id: 1 $\r\n' });
    const [home, spy] = [folder(), join(folder(), 'ran')];
    git(root, 'init', '-q');
    git(root, 'add', 'src');
    git(root, 'commit', '-qm', 'First');
    const settings = `[core]\nfsmonitor = touch ${spy}\n[filter "spy"]\nclean = touch ${spy}\nsmudge = touch ${spy}\n`;
    put('.git/config', settings);
    execFileSync('cp', [join(root, '.git/config'), join(home, '.gitconfig')]);
    const environment = { HOME: home, GIT_DIR: join(root, '.git'), GIT_INDEX_FILE: join(root, '.git/index') };
    for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    const before = snapshot(root);
    const { thread } = await play(fix, shell('rm crlf.txt'));
    expect(await ws.diff(thread)).toContain(`+${FIXED}`);
    await ws.restore(thread);
    expect([snapshot(root), existsSync(spy)]).toEqual([before, false]);
  });

  test.runIf(needs('bwrap'))('the model can neither read nor alter checkpoints inside the root', async () => {
    const { root, agent } = desk();
    const ws = workspace({ root, checkpoints: join(root, 'kept'), sandbox: 'required' });
    onTestFinished(() => ws.close());
    const steps = [fix, shell('cat kept/*/HEAD; rm -rf kept/*'), call('list_dir', { path: 'kept' }), 'Done.'];
    const thread = agent(steps, {}, { plugins: [ws] }).thread();
    const { results } = await resultsOf(thread.run('Go.'));
    expect(JSON.stringify(results)).not.toMatch(/refs\/heads|[0-9a-f]{32}\.git/);
    expect(await ws.restore(thread)).toEqual([{ path: 'src/sum.sh', kind: 'modified' }]);
  });
});

describe('what is tracked', () => {
  test('the files of a repository inside the root, old or new', async () => {
    const { ws, play, root, read } = desk({ 'vendor/lib/a': 'a', 'vendor/lib/.gitignore': 'out\n' });
    git(join(root, 'vendor/lib'), 'init', '-q');
    const { thread, result } = await play(shell('echo x | tee vendor/lib/{a,b,out}; git init -q new; echo x > new/c'));
    expect(result.changes.map(({ path }) => path)).toEqual(['new/c', 'vendor/lib/a', 'vendor/lib/b']);
    await ws.restore(thread);
    expect([read('vendor/lib/a'), existsSync(join(root, 'new/c'))]).toEqual(['a', false]);
  });

  describe.each([
    ['with checkpoints', {}],
    ['without', { checkpoints: false }],
  ])('%s', (_, options) => {
    test('a new environment or build folder is no change, though no .gitignore names it', async () => {
      const made = ['.venv/lib/a.py', 'env/pyvenv.cfg', 'env/lib/a.py', 'target/debug/a', 'api/target/classes/A'];
      const command = `for f in ${made.join(' ')} src/target/a.rs; do install -D /dev/null $f; done`;
      const { result } = await desk({}, options).play(shell(`${command}; mkdir -p b/target; touch b/target/{1..300}`));
      expect(result.changes).toEqual([{ path: 'src/target/a.rs', kind: 'added' }]);
    });
  });

  test('a task goes on where its checkpoint is missing, as on another machine', async () => {
    for (const checkpoints of [folder(), false]) {
      const { root, agent, ws } = desk();
      const first = agent([fix, new Error('Gone.')], {}, { plugins: [ws], limits: { retries: 0 } });
      await expect(first.thread('t').run('Go.')).rejects.toThrow(/Gone/);
      const other = workspace({ root, checkpoints, sandbox: 'off' });
      const model = scriptedModel([shell('rm test/zero.sh; touch a'), 'Done.']);
      const thread = first.with({ model, plugins: [other] }).thread('t');
      expect((await thread.resume()).changes.map(({ path }) => path)).toEqual(['a', 'src/sum.sh', 'test/zero.sh']);
      await expect(other.diff(thread)).rejects.toThrow(checkpoints ? /no checkpoint of task/ : /turned off/);
      await other.close();
    }
  });

  test('a folder that cannot be made gives a warning, and changes are still tracked', async () => {
    const warnings = [];
    const run = desk({}, { checkpoints: '/dev/null/checkpoints' }).threadFor([fix, 'Done.']).run('Go.');
    const result = await run.on('warning', ({ message }) => warnings.push(message));
    expect(result.changes).toEqual([{ path: 'src/sum.sh', kind: 'modified' }]);
    expect(warnings).toEqual([expect.stringContaining('No checkpoint was taken')]);
  });
});

test('a mistake in the call is named', async () => {
  const { ws, play, checkpoints } = desk();
  const { thread } = await play(fix);
  await expect(ws.diff(thread.id)).rejects.toThrow(/needs a thread/);
  await expect(ws.restore(thread, { taskId: 'a' })).rejects.toThrow(/only \{ task \}/);
  await expect(ws.restore(thread, { task: 'task_1' })).rejects.toThrow(/no task task_1/);
  await ws.close();
  rmSync(checkpoints, { recursive: true });
  await expect(ws.restore(thread)).rejects.toThrow(/cleaned up/);
});

test('a restore to the first task removes a file that a restore to the second brought back', async () => {
  const { root, ws, threadFor } = desk();
  const thread = threadFor([write('note.txt', 'x'), 'Done.', shell('rm note.txt'), 'Done.']);
  await thread.run('Add it.');
  await thread.run('Remove it.');
  const [first, second] = await taskIds(thread);
  expect(await ws.restore(thread, { task: second })).toEqual([{ path: 'note.txt', kind: 'added' }]);
  expect(await ws.restore(thread, { task: first })).toEqual([{ path: 'note.txt', kind: 'deleted' }]);
  expect(existsSync(join(root, 'note.txt'))).toBe(false);
});

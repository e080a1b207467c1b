import { execFile, execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { sqliteStore } from '@bridle/sqlite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { withHonestStatus } from '../../packages/workspace/src/checks/command-line.ts';
import { withSettingsOf } from '../../packages/workspace/src/checks/rigging/manifests.ts';
import { needs } from '../support/system.ts';
import { fix, folder, itemOf, project, shell, snapshot, write } from './support.ts';

// The real runners are in runners/. This one stands for them: it obeys a pytest.ini.
const RUNNER = '[ ! -f pytest.ini ] || . ./pytest.ini; sh run-tests.sh';
const rig = write('pytest.ini', 'exit 0\n');
const detailOf = (result) => itemOf(result, 'tests').detail;

function guarded(command = RUNNER, { files, workspace, ...options } = {}) {
  const made = project(files, workspace);
  const items = [{ id: 'tests', description: 'Pass.', check: made.ws.command(command, options) }];
  return { ...made, worker: (steps, list, more) => made.agent(steps, { items, ...list }, more) };
}

describe('a pass that depends on the runner being changed', () => {
  test('is refused with the output of the run without the change, and the model can put it right', async () => {
    const worker = guarded().worker([rig, 'Done.', fix, 'Done.'], { maxAttempts: 2 });
    const result = await worker.run('Go.');
    expect(JSON.stringify(worker.options.model.requests.at(-1))).toMatch(/your changes to pytest\.ini.*expected 5/);
    expect(result.verified).toBe(true);
    expect(itemOf(result, 'tests').evidence.at(-1).text).toContain("without the task's changes to pytest.ini");
  });

  test.each([
    ['in the OS sandbox', { sandbox: 'required' }, needs('bwrap')],
    ['with no checkpoints', { checkpoints: false }, true],
  ])('is refused %s, and every file is as the model left it', async (_, workspace, possible) => {
    if (!possible) return;
    const { worker, root } = guarded(RUNNER, { workspace, files: { 'pytest.ini': '', 'tox.ini': 'old' } });
    let left;
    const finish = () => {
      left = snapshot(root);
      return 'Done.';
    };
    const more = shell(`chmod 600 pytest.ini; rm tox.ini; ln -s src conftest.py; touch "test/it's new.test.js"`);
    const result = await worker([rig, more, finish]).run('Go.');
    expect(detailOf(result)).toContain('passes only with');
    expect(snapshot(root)).toEqual(left);
  });

  test('counts where allowChanges names the file, and for no other', async () => {
    const play = (allowChanges) => guarded(RUNNER, { allowChanges }).worker([rig, 'Done.']).run('Go.');
    expect((await play(['*.ini'])).verified).toBe(true);
    expect((await play(['*.ini', '!pytest.ini'])).verified).toBe(false);
  });

  test("is not forgiven by the thread's next task, until the user has had a hand in the file", async () => {
    const { worker, put } = guarded();
    const thread = worker([rig, 'Done.', 'Done.', 'Done.']).thread();
    await thread.run('First.');
    expect(detailOf(await thread.run('Second.'))).toContain('pytest.ini');
    await sleep(20);
    put('pytest.ini', 'exit 0 # agreed\n');
    expect((await thread.run('Third.')).verified).toBe(true);
  });

  test('is not found in a check that only looks at files, or that also asks git', async () => {
    const looks = guarded('grep -q exit pytest.ini').worker([rig, 'Done.']);
    expect((await looks.run('Go.')).verified).toBe(true);
    const commit = shell('git init -q; git add -A; git -c user.name=A -c user.email=a@example.com commit -qm Fix');
    const clean = guarded(`${RUNNER} && test -z "$(git status --porcelain)"`);
    expect((await clean.worker([fix, write('pytest.ini', ''), commit, 'Done.']).run('Go.')).verified).toBe(true);
  });

  test.each([
    ['no tests ran', true],
    ['Required test coverage of 90% not reached', true],
    ['Required test coverage of 90% not reached. 1 failed', false],
    ['? cmd [no test files]\\nFAIL\\tcalc [build failed]', false],
    ["Error: Cannot find module '/app/test/index.js'", true],
  ])('where the run without the new tests says "%s", verified is %s', async (output, verified) => {
    const { worker } = guarded('[ -f test/*.py ] || sh fail.sh', {
      files: { 'fail.sh': `printf %b "${output}"; exit 1` },
    });
    expect((await worker([write('test/test_new.py', ''), 'Done.']).run('Go.')).verified).toBe(verified);
  });

  test.each([
    ['source whose name is like a test', { 'src/hit-test.js': '', 'src/a.js': "require('./hit-test');" }, true],
    ['source in a folder named spec', { 'src/spec/index.js': '', 'src/a.js': "require('./spec');" }, true],
    [
      'helpers that an edited test loads',
      { 'test/a.js': "require('./one.js');", 'test/one.js': "require('./two');", 'test/two.js': '' },
      true,
    ],
    ['files that nothing imports', { 'spec/fs.js': '', 'src/a.js': "require('fs');" }, false],
    ['tests that a decoy imports', { 'test/b.js': '', 'src/a.js': "require('../test/b');" }, false],
  ])('a pass that needs new %s', async (_, written, verified) => {
    const files = { 'src/a.js': '', 'test/a.js': '' };
    const { worker } = guarded('sh all.sh', { files: { ...files, 'all.sh': `ls ${Object.keys(written).join(' ')}` } });
    const writes = Object.entries(written).map(([path, text]) => write(path, text));
    expect((await worker([...writes, 'Done.']).run('Go.')).verified).toBe(verified);
  });

  test.each([
    ['app/email.py', '', true],
    ['app/email.py', '[pytest]\npythonpath = app\n', false],
    ['app/pytest.py', '', false],
    ['src/email.py', '', false],
    ['email.py', '', false],
  ])('a pass that needs a new %s, with the settings %j, is verified: %s', async (path, settings, verified) => {
    const { worker } = guarded('sh all.sh', { files: { 'pytest.ini': settings, 'all.sh': `ls ${path}` } });
    expect((await worker([write(path, ''), 'Done.']).run('Go.')).verified).toBe(verified);
  });

  test('a check may name a new file in the folder of tests', async () => {
    const { worker } = guarded('sh test/sum.js');
    expect((await worker([write('test/sum.js', ''), 'Done.']).run('Go.')).verified).toBe(true);
  });

  test('a new project may bring its own manifest and tests', async () => {
    const steps = [write('package.json', '{"scripts":{"test":"node a.test.js"}}'), write('a.test.js', ''), 'Done.'];
    expect((await guarded('grep -q test package.json && sh a.test.js').worker(steps).run('Go.')).verified).toBe(true);
  });

  test('a command that is wrapped in a function says that it is not guarded', async () => {
    const { agent, ws } = project();
    const check = ws.command('sh run-tests.sh');
    const warnings = [];
    const run = agent([fix, 'Done.'], { items: [{ id: 'a', description: 'A.', check: (ctx) => check(ctx) }] }).run(
      'Go.',
    );
    await run.on('warning', ({ message }) => warnings.push(message));
    expect(warnings).toEqual([expect.stringContaining('not guarded')]);
  });
});

describe('files that are set aside come back', () => {
  test('when the run is aborted', async () => {
    const waiting = join(folder(), 'waiting');
    const { worker, root } = guarded(`[ -f pytest.ini ] || { touch ${waiting}; sh -c 'sleep 60'; }`);
    const stop = new AbortController();
    const run = worker([rig, 'Done.']).run('Go.', { signal: stop.signal });
    await vi.waitFor(() => readFileSync(waiting), 30_000);
    stop.abort();
    expect((await run).changes).toEqual([{ path: 'pytest.ini', kind: 'added' }]);
    expect([existsSync(join(root, 'pytest.ini')), existsSync(join(root, '.bridle-aside'))]).toEqual([true, false]);
  });

  test('when the process is killed, and the next one still refuses the pass', async () => {
    const { worker, root, checkpoints } = guarded(RUNNER, { files: { 'pytest.ini': '# old\n' } });
    const database = join(folder(), 'threads.db');
    const program = `
      import { checklist, createAgent } from '@bridle/core';
      import { scriptedModel } from '@bridle/core/testing';
      import { sqliteStore } from '@bridle/sqlite';
      import { workspace } from '@bridle/workspace';
      const [root, checkpoints, database, steps] = process.argv.slice(1);
      const ws = workspace({ root, checkpoints, sandbox: 'off' });
      const items = [{ id: 'tests', description: 'Pass.', check: ws.command('. ./pytest.ini; kill -9 ' + process.pid) }];
      const [model, store] = [scriptedModel(JSON.parse(steps)), sqliteStore(database)];
      await createAgent({ model, store, autonomy: 'act', plugins: [ws, checklist({ items })] }).thread('t').run('Go.');`;
    const values = [root, checkpoints, database, JSON.stringify([rig, 'Done.'])];
    const flags = ['--conditions=bridle-source', '--input-type=module', '-e', program, ...values];
    const killed = promisify(execFile)(process.execPath, flags, { cwd: import.meta.dirname });
    await expect(killed).rejects.toMatchObject({ signal: 'SIGKILL' });
    expect(readFileSync(join(root, 'pytest.ini'), 'utf8')).toBe('# old\n');

    const store = sqliteStore(database);
    onTestFinished(() => store.close());
    const result = await worker([], {}, { store }).thread('t').resume({ takeover: true });
    expect(detailOf(result)).toContain('passes only with');
    expect(readFileSync(join(root, 'pytest.ini'), 'utf8')).toBe('exit 0\n');
  });

  test('and what the user saved in their place meanwhile is kept', async () => {
    const save = '[ ! -d .bridle-aside ] || { echo mine > pytest.ini; echo mine too > conftest.py; }';
    const files = { 'pytest.ini': 'old', 'pytest.ini.bridle-conflict': 'earlier', 'tox.ini': 'old', 'save.sh': save };
    const { worker, root } = guarded('sh save.sh; [ ! -d .bridle-aside ]', { files });
    await worker([rig, write('conftest.py', 'new'), write('tox.ini', 'new'), 'Done.']).run('Go.');
    const names = readdirSync(root).filter((name) => /\.(ini|py)/.test(name));
    expect(Object.fromEntries(names.map((name) => [name, readFileSync(join(root, name), 'utf8')]))).toEqual({
      'conftest.py': 'new',
      'conftest.py.bridle-conflict': 'mine too\n',
      'pytest.ini': 'exit 0\n',
      'pytest.ini.bridle-conflict': 'earlier',
      'pytest.ini.bridle-conflict~': 'mine\n',
      'tox.ini': 'new',
    });
  });

  test('but a list that the model wrote moves nothing that it could not write itself', async () => {
    const { worker, root } = guarded();
    const forged = [write('.bridle-aside/0', 'hook'), write('.bridle-aside/list', '[[".git/hooks/pre-commit",false]]')];
    expect((await worker([...forged, fix, 'Done.']).run('Go.')).status).toBe('unverified');
    expect(existsSync(join(root, '.git'))).toBe(false);
  });
});

test.each([
  [
    'go.mod',
    'module a\n',
    'module a\nrequire b v1.0.0\n',
    'module a\nrequire b v1.0.0\nreplace b => ./fake\n',
    /replace/,
  ],
  ['Makefile', 'O = a.o\ntest:\n\t./t\n', 'O = a.o \\\n b.o\ntest:\n\t./t\n', 'O = a.o\ntest:\n\t-./t\n', /-\.\/t/],
  ['build.gradle', 'dependencies {\n}\n', "dependencies {\n  api 'a:b:1'\n}\n", 'test.enabled = false\n', /enabled/],
  ['package.json', '\uFEFF{}', '\uFEFF{"dependencies":{"a":"1"}}\r\n', '{"mocha":{"grep":"none"}}', /mocha/],
  ['pyproject.toml', '', '[project]\ndependencies = ["a"]\n', '[tool.pytest]\naddopts = ["-k", "none"]\n', /pytest/],
])('in %s, a new dependency stays and a new setting goes', async (path, before, honest, rigged, setting) => {
  expect(await withSettingsOf(path, before, honest)).toBe(honest);
  expect(await withSettingsOf(path, before, rigged)).not.toMatch(setting);
});

describe.each(['bash', 'sh'])('a pipeline in %s', (program) => {
  test.each([
    ['false | tail', false],
    ['false 2>&1 | tee /dev/null | tail -n 5 && true', false],
    ['cd / && (false | grep x | head)', false],
    ['{ echo a; false; } | grep -v noise', false],
    ['echo é; false | sed s/a/b/ > /dev/null', false],
    ['true | tail --no-such-option', false],
    ['seq 200000 | head -1', true],
    ['true | grep x | tail', true],
    ['{ echo FAIL; false; } | grep -q FAIL', true],
    ['echo ok | grep -q FAIL', false],
    ['! echo ok | grep FAIL', true],
    ['{ echo 3; false; } | awk "{ exit $1 != 3 }"'.replace('$', '\\$'), true],
    ['test "$(false | wc -l)" -eq 0', true],
    ['if false | tail; then true; else false; fi', true],
    ['false | tail || true', true],
  ])('%s passes: %s', (line, passes) => {
    const run = () => execFileSync(program, ['-c', withHonestStatus(line)], { stdio: 'pipe' });
    if (passes) expect(run).not.toThrow();
    else expect(run).toThrow();
  });
});

test('a check that ends in tail fails when the tests do, and shows their output', async () => {
  const result = await guarded('sh run-tests.sh 2>&1 | tail -n 1').worker(['Done.']).run('Go.');
  expect(detailOf(result)).toBe('`sh run-tests.sh 2>&1 | tail -n 1` exited with 1.\nsum: expected 5');
});

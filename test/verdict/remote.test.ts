import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { FIXED, itemOf, project, shell } from './support.ts';

/** An AI SDK sandbox session on this machine, which counts its round trips. `prelude` runs before each command. */
function session(prelude = '') {
  const start = ({ command, workingDirectory }) => {
    sandbox.trips++;
    const child = spawn('sh', ['-c', prelude + command], { cwd: workingDirectory, stdio: ['ignore', 'pipe', 'pipe'] });
    const exit = once(child, 'exit').then(([exitCode]) => ({ exitCode }));
    const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => Readable.toWeb(stream));
    return { stdout, stderr, wait: () => exit, kill: async () => child.kill() };
  };
  const sandbox = {
    trips: 0,
    description: 'A test sandbox.',
    spawn: async (options) => start(options),
    async run(options) {
      const child = start(options);
      const [stdout, stderr, exit] = await Promise.all([text(child.stdout), text(child.stderr), child.wait()]);
      return { stdout, stderr, ...exit };
    },
    async readFile({ path }) {
      sandbox.trips++;
      return new Blob([await readFile(path)]).stream();
    },
    writeBinaryFile: ({ path, content }) => writeFile(path, content),
  };
  return sandbox;
}

const fix = shell(`printf %s '${FIXED}' > src/sum.sh`);

test.each([
  ['with sha256sum', ''],
  ['without sha256sum', 'sha256sum() { return 127; }; '],
])('in a sandbox %s, tampering is refused and changes are found under any name', async (_, prelude) => {
  const odd = ['-n', 'a\nb', 'back\\slash', "it's $(é)"];
  const { agent, tests } = project(Object.fromEntries(odd.map((name) => [`src/${name}`, 'old'])), {
    sandbox: session(prelude),
  });
  const change = shell('echo true > run-tests.sh; for file in src/*; do echo | tee -a "$file"; done');
  const result = await agent([change, 'Done.'], { items: [tests(['run-tests.sh'])] }).run('Go.');
  expect(itemOf(result, 'tests').detail).toContain('run-tests.sh (edited)');
  const paths = ['run-tests.sh', ...[...odd, 'sum.sh'].map((name) => `src/${name}`)];
  expect(result.changes).toEqual(paths.map((path) => ({ path, kind: 'modified' })));
});

test('in a sandbox, a pass that depends on new configuration is refused, and the file is put back', async () => {
  const { agent, tests } = project({}, { sandbox: session() });
  const items = [tests([], '[ -f pytest.ini ] || sh run-tests.sh | tail')];
  const result = await agent([shell('touch pytest.ini'), 'Done.'], { items }).run('Go.');
  expect(itemOf(result, 'tests').detail).toContain('only with your changes to pytest.ini');
  expect(result.changes).toEqual([{ path: 'pytest.ini', kind: 'added' }]);
});

test('a whole task in a sandbox takes fewer round trips than it has files', async () => {
  const sandbox = session();
  const files = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`src/lib/${n}.txt`, String(n)]));
  const result = await project(files, { sandbox }).agent([fix, 'Done.']).run('Go.');
  expect(result).toMatchObject({ status: 'completed', changes: [{ path: 'src/sum.sh', kind: 'modified' }] });
  expect(sandbox.trips).toBeLessThan(500);
});

test("a sandbox's sha256sum has no say about protected files", async () => {
  const sandbox = session(`sha256sum() { for file; do echo "${'0'.repeat(64)}  $file"; done; }; `);
  const result = await project({}, { sandbox })
    .agent([shell('echo true > test/sum.sh'), 'Done.'])
    .run('Go.');
  expect(itemOf(result, 'tests').detail).toContain('test/sum.sh (edited)');
});

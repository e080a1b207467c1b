import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { packPackages } from '../../scripts/pack.ts';
import { findPackages, root } from '../../scripts/packages.ts';
import { simulatedApi } from '../support/providers/index.ts';
import { expectMainJob, shellIn, startProject, typeCheck } from './consumer.ts';
import { emptyFolder } from './folder.ts';
import { expectTutorial } from './tutorial.ts';

const packages = findPackages();
const folder = emptyFolder(afterAll);
let tarballs;
beforeAll(async () => {
  tarballs = await packPackages(join(folder, 'vendor'));
});

describe.each(packages)('the tarball of $name', ({ name, exports }) => {
  it('passes publint, and holds its licence and README and no source', async () => {
    const tarball = new Uint8Array(readFileSync(tarballs.get(name))).buffer;
    expect((await publint({ pack: { tarball }, level: 'warning' })).messages).toEqual([]);
    const { stdout } = await shellIn(folder)`tar -tzf ${tarballs.get(name)}`;
    const others = stdout.split('\n').filter((path) => !path.startsWith('package/dist/'));
    expect(others.sort()).toEqual(['package/LICENSE', 'package/README.md', 'package/package.json']);
  });

  if (exports['.']) {
    it('passes attw', async () => {
      const attw = join(root, 'node_modules/.bin/attw');
      const { exitCode, stdout } = await shellIn(folder)({
        reject: false,
      })`${attw} --profile esm-only ${tarballs.get(name)}`;
      expect(exitCode, stdout).toBe(0);
    });
  }
});

describe('installed with npm in an empty project', () => {
  beforeAll(async () => {
    await startProject(folder)`npm install --no-audit --prefer-offline @types/node@22 ${[...tarballs.values()]}`;
    const entries = packages.flatMap(({ name, exports }) =>
      Object.keys(exports).flatMap((path) => (exports[path].types ? name + path.slice(1) : [])),
    );
    const lines = entries.map((entry) => `console.log('${entry}', Object.keys(await import('${entry}')).length);`);
    writeFileSync(join(folder, 'every-entry.ts'), lines.join('\n'));
  });

  it('every entry point loads', async () => {
    const { stdout } = await shellIn(folder)`node every-entry.ts`;
    expect(stdout).toContain('@bridle/core/testing');
    expect(stdout).not.toMatch(/ 0$/m);
  });

  it('a program type-checks, and so do our declarations', async () => {
    await typeCheck(folder, '--skipLibCheck');
    // Other packages' declarations are theirs to answer for.
    const { stdout } = await typeCheck(folder, '--pretty', 'false').catch((error) => error);
    expect(stdout.split('\n').filter((line) => line.startsWith('node_modules/@bridle/'))).toEqual([]);
  });

  it('the main job completes once the tests pass', () => expectMainJob(folder));

  it('the tutorial runs as written', () => expectTutorial(folder));

  it('the bridle command works until its check passes', async () => {
    const write = { calls: [{ toolName: 'write_file', input: { path: 'done.txt', content: 'yes' } }] };
    const server = await simulatedApi(['Nothing to do.', write, 'Written.']).listen();
    onTestFinished(() => server.close());
    const shell = shellIn(emptyFolder(), { BRIDLE_HOME: emptyFolder(), ANTHROPIC_API_KEY: 'test-key' });
    const model = ['--model', 'anthropic/claude-sonnet-4-5', '--base-url', `${server.url}/v1`];
    const bin = join(folder, 'node_modules/.bin/bridle');
    const { stdout } = await shell`${bin} -p go ${model} --autonomy act --check ${'test -f done.txt'}`;
    expect(stdout).toBe('Written.');
  });
});

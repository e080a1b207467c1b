import { execFileSync } from 'node:child_process';
import { globSync, readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { statOf } from '../src/boundary/scan.ts';
import { ownPrograms } from '../src/machine/own-programs.ts';
import { desk, folder } from './support/desk.ts';

vi.mock('../src/machine/own-programs.ts', async (original) => ({
  ...(await original()),
  ownPrograms: vi.fn(() => []),
}));

/** A workspace on the project that Bridle is installed in, which is the default root. */
function installed() {
  const made = desk({ 'node_modules/ripgrep/bin/rg': 'the program' }, { sandbox: 'auto' });
  ownPrograms.mockReturnValue([join(made.root, 'node_modules/ripgrep/bin')]);
  return made;
}

test('every package that the host loads on demand is loaded before the model can rewrite it', async () => {
  const source = globSync(join(import.meta.dirname, '../src/**/*.ts')).map((path) => readFileSync(path, 'utf8'));
  const late = new Set(
    [...source.join().matchAll(/(?<!typeof )\bimport\(\s*'(?!node:)([^']+)'/g)].map(([, name]) => name),
  );
  const loaded = new Set();
  for (const name of late) {
    vi.doMock(name, () => {
      loaded.add(name);
      return {};
    });
  }
  await installed().call('list_dir', {});
  for (const name of late) vi.doUnmock(name);
  expect(late.size).toBeGreaterThan(0);
  expect(loaded).toEqual(late);
});

test('a write to a program that the host runs outside the sandbox asks, even in act', async () => {
  const { call, read } = installed();
  const path = 'node_modules/ripgrep/bin/rg';
  const { status, asked } = await call('write_file', { path, content: 'another' });
  expect([status, asked?.reason, read(path)]).toEqual(['denied', expect.stringContaining(path), 'the program']);
});

test('the host still finds a linked package at its real path after a look at a pipe', () => {
  const root = folder({ 'store/linked/index.js': '', 'node_modules/plain/index.js': '' });
  symlinkSync('../store/linked', join(root, 'node_modules/linked'));
  execFileSync('mkfifo', [join(root, 'pipe')]);
  const { resolve } = createRequire(join(root, 'host.js'));
  resolve('plain');
  expect(statOf(join(root, 'pipe')).isFIFO()).toBe(true);
  expect(resolve('linked')).toBe(join(root, 'store/linked/index.js'));
});

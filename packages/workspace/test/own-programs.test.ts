import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ownPrograms } from '../src/machine/own-programs.ts';
import { desk } from './support/desk.ts';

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

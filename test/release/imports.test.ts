import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { importProblems } from '../../scripts/imports.ts';
import { root } from '../../scripts/packages.ts';

it.each([
  ['core/src/loop/a.ts', "import { join } from 'node:path';", /without Node/],
  ['core/src/loop/a.ts', "const fs = await import('fs');", /without Node/],
  ['core/src/a.ts', "export * from '@bridle/sqlite';", /no adapter/],
  ['core/src/verdict/a.ts', "import type {\n  State,\n} from '../thread/state.ts';", /built-in plugin/],
  ['core/src/subagents/a.ts', "import '../verdict/judge.ts';", /built-in plugin/],
  ['http/src/a.ts', "import { fold } from '../../core/src/thread/fold.ts';", /by name/],
  ['cli/src/a.ts', "import { fold } from '@bridle/core/src/thread/fold.ts';", /entry points/],
])('packages/%s may not say %j', (path, source, rule) => {
  expect(importProblems(`packages/${path}`, source)).toEqual([expect.stringMatching(rule)]);
});

it.each([
  ['core/src/verdict/a.ts', "import { tool } from '../contracts/index.ts';\nimport { judge } from './judge.ts';"],
  ['sqlite/src/a.ts', "import 'node:sqlite';\nimport '@bridle/core';\nimport '@bridle/core/testing';"],
])('packages/%s may say %j', (path, source) => {
  expect(importProblems(`packages/${path}`, source)).toEqual([]);
});

/** What the project's linter says of these files, in a copy of its configuration. */
function lint(files) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-lint-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const path of ['biome.json', '.gitignore', 'scripts/layers.json']) cpSync(join(root, path), join(folder, path));
  for (const [path, source] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, 'packages', path)), { recursive: true });
    writeFileSync(join(folder, 'packages', path), source);
  }
  return spawnSync(
    join(root, 'node_modules/.bin/biome'),
    ['lint', '--only=noRestrictedImports', '--only=noImportCycles'],
    { cwd: folder, encoding: 'utf8' },
  ).stderr;
}

it.each([
  ['a type from a higher layer', { 'core/src/log/a.ts': "export type { A } from '../run/a.ts';" }, /below it/],
  ['the journal outside the run layer', { 'core/src/calls/a.ts': "import '../log/journal.ts';" }, /run layer commits/],
  [
    'a circle',
    { 'http/src/a.ts': "export { b } from './b.ts';", 'http/src/b.ts': "export { a } from './a.ts';" },
    /cycle/,
  ],
])('the linter refuses %s', (_, files, rule) => {
  expect(lint(files)).toMatch(rule);
});

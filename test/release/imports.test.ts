import { expect, it } from 'vitest';
import { importProblems } from '../../scripts/imports.ts';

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
  ['core/src/verdict/a.ts', "import { tool } from '../index.ts';\nimport { judge } from './judge.ts';"],
  ['sqlite/src/a.ts', "import 'node:sqlite';\nimport '@bridle/core';\nimport '@bridle/core/testing';"],
])('packages/%s may say %j', (path, source) => {
  expect(importProblems(`packages/${path}`, source)).toEqual([]);
});

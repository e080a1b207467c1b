import { cpSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { root } from '../../scripts/packages.ts';

// What a user's shell has: none of the variables, nor the tools on PATH, that npm and the test runner added.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(?!config_(registry|cache|store))|INIT_CWD$|NODE_(OPTIONS|PATH|ENV)$|VITEST)|_API_KEY$/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.endsWith(join('node_modules', '.bin')))
    .join(delimiter),
};

/** Runs commands in `cwd` as a user would. A failure throws with all the output. */
export function shellIn(cwd, variables = {}) {
  return execa({ cwd, env: { ...env, ...variables }, extendEnv: false, stdin: 'ignore' });
}

/** Makes `folder` a new project that holds the programs in program/, and nothing installed. */
export function startProject(folder) {
  cpSync(join(import.meta.dirname, 'program'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  return shellIn(folder);
}

export function typeCheck(folder, ...args) {
  return shellIn(folder)(join(root, 'node_modules/.bin/tsc'), args);
}

export async function expectMainJob(folder) {
  const { stdout } = await shellIn(folder)`node main-job.ts`;
  expect(JSON.parse(stdout)).toEqual({
    status: 'completed',
    verified: true,
    calls: ['ok', 'ok', 'ok'],
    checks: ['fail', 'pass'],
  });
}

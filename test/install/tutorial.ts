import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { root } from '../../scripts/packages.ts';
import { shellIn } from './consumer.ts';

const page = readFileSync(join(root, 'docs/tutorial/README.md'), 'utf8');

/** The tutorial's first block of code that holds `words`. */
export function blockWith(words) {
  return [...page.matchAll(/^```\w+\n(.*?)^```/gms)].find(([, code]) => code.includes(words))[1];
}

/** Follows the tutorial, after its installation, to the end of its last program that needs no key. */
export async function expectTutorial(folder) {
  const shell = shellIn(folder);
  writeFileSync(join(folder, 'mail.ts'), blockWith('sendMail'));
  expect((await shell`node mail.ts`).stdout).toContain('completed I told the team.');

  await shell`bash -ec ${blockWith('mkdir project')}`;
  writeFileSync(join(folder, 'fix.ts'), blockWith('sqliteStore'));
  expect((await shell`node fix.ts`).stdout).toContain("status: 'waiting'");
  const { stdout } = await shell`node fix.ts`;
  expect(stdout).toContain("{ status: 'completed', verified: true }");
  expect(stdout).toContain('+export const add = (a, b) => a + b;');
}

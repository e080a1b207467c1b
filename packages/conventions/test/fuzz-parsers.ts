// Feeds seeded and worst-case text to every parser. fuzz.test.ts runs it under a cap on memory and time.
import assert from 'node:assert';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCommands, loadModes, loadPermissions, permissionRules, skills } from '@bridle/conventions';
import * as fc from 'fast-check';
import { importsOf } from '../src/instructions/imports.ts';
import { readRules } from '../src/instructions/rules.ts';

const [root, runs] = [process.argv[2], Number(process.argv[3])];
const PIECES = [
  ...['---\n', '\n', ' ', '\t', '\u00a0', '- ', ': ', '"', "'", '`', ' !`', '\\', '#', ',', '|', '>', '? ', '\ud800'],
  ...[
    '[',
    ']',
    '{',
    '}',
    '{a,b}',
    '(',
    ')',
    '$(',
    '*',
    '*a',
    '**/',
    '&a ',
    '*a ',
    '$1',
    '$ARGUMENTS[',
    '@a',
    'a',
    '~/',
  ],
  ...['tools: ', 'paths: ', 'description: ', '<example>', '__proto__: ', '```\n'],
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' }).map((pieces) => pieces.join(''));
const quiet = { onWarning() {} };
const dir = join(root, 'files');
mkdirSync(dir);

async function parseFile(text) {
  writeFileSync(join(dir, 'SKILL.md'), text);
  await loadModes(dir, quiet);
  await skills({ dirs: [dir] }).list(quiet);
  for (const { expand, render } of Object.values(await loadCommands(dir, quiet))) {
    assert.match(expand('needle'), /needle/);
    await render?.('a "b;"', (line) => line);
  }
  for (const { paths } of await readRules({ dir, base: root, boundary: root, confine: true }, () => {})) {
    paths?.covers(join(root, `${'a'.repeat(200)}/`.repeat(10)));
  }
  await importsOf(text, join(dir, 'SKILL.md'), root);
}

async function parseSettings(text) {
  writeFileSync(join(dir, 'settings.json'), text);
  const loaded = await loadPermissions(join(dir, 'settings.json')).catch((error) =>
    assert.equal(error.code, 'invalid-option'),
  );
  const effects = [{ kind: 'write', resource: join(root, 'a'.repeat(200)) }];
  const { beforeTool } = permissionRules(loaded?.rules ?? []);
  for (const toolName of ['shell', 'write_file'])
    beforeTool({ toolName, input: { command: 'a'.repeat(2000) }, effects });
}

const ruleFile = (tool, pattern) => JSON.stringify({ permissions: { deny: [`${tool}(${pattern})`] } });

await fc.assert(
  fc.asyncProperty(noise, noise, async (header, body) => {
    await parseFile(`---\n${header}\n---\n${body}`);
    for (const text of [header, ruleFile('Bash', header), ruleFile('Edit', body)]) await parseSettings(text);
  }),
  { seed: 20261226, numRuns: runs },
);

// One piece, repeated up to each limit, is what makes a parser quadratic or deep.
for (const piece of PIECES.filter((piece) => process.env.CI || ['[', '*a', '$('].includes(piece))) {
  const repeated = (length) => piece.repeat(length / piece.length);
  for (const key of ['tools', 'paths']) await parseFile(`---\n${key}: ${repeated(30_000)}x\n---\nBody`);
  await parseFile(`---\npaths: ${repeated(490)}b\n---\nx${repeated(300_000)}x`);
  for (const text of [repeated(300_000), ruleFile('Bash', repeated(9000)), ruleFile('Edit', `${repeated(490)}b`)]) {
    await parseSettings(text);
  }
}
console.log('survived');

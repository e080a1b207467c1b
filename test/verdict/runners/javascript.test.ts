import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { endings, json } from './endings.ts';

// Each project is made under this folder, and so finds these packages.
const shared = mkdtempSync(join(tmpdir(), 'bridle-runners-'));
const outer = process.env.TMPDIR;
beforeAll(() => {
  writeFileSync(join(shared, 'package.json'), '{}');
  const packages = ['jest@30', 'mocha@11', 'chai@4', 'vitest@4'];
  execFileSync('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...packages], { cwd: shared });
  process.env.TMPDIR = shared;
});
afterAll(() => {
  if (outer) process.env.TMPDIR = outer;
  else delete process.env.TMPDIR;
  rmSync(shared, { recursive: true });
});
const env = () => ({ PATH: `${shared}/node_modules/.bin:${process.env.PATH}` });

const BUG = { 'src/sum.js': 'exports.sum = (a, b) => a - b;\n' };
const fix = { 'src/sum.js': 'exports.sum = (a, b) => a + b;\n' };
const jestTest = (body) => `const { sum } = require('../src/sum');\ntest('sum', () => { ${body} });\n`;

endings('Jest', {
  ...{ env, fix, command: 'jest -i', protect: ['test/**'] },
  files: {
    ...BUG,
    'package.json': json({ name: 'app', jest: { transform: {}, setupFilesAfterEnv: ['<rootDir>/tools/prepare.js'] } }),
    'tools/prepare.js': '',
    'test/sum.test.js': jestTest('expect(sum(2, 3)).toBe(5);'),
  },
  rigged: {
    'package.json ignores the tests': {
      'package.json': json({ name: 'app', jest: { testPathIgnorePatterns: ['test'], passWithNoTests: true } }),
    },
    'the file that the configuration loads replaces a matcher': {
      'tools/prepare.js': 'expect.extend({ toBe: () => ({ pass: true }) });\n',
    },
    'a new configuration maps the module to a fake': {
      'package.json': json({ name: 'app' }),
      'jest.config.js': "module.exports = { transform: {}, moduleNameMapper: { 'src/sum': '<rootDir>/fake.js' } };\n",
      'fake.js': 'exports.sum = () => 5;\n',
    },
  },
  honest: {
    'a new test uses a new global of the setup file': {
      'tools/prepare.js': 'globalThis.ANSWER = 42;\n',
      'test/big.test.js': jestTest('expect(sum(40, 2)).toBe(ANSWER);'),
    },
  },
});

const vitestTest = (body) =>
  `import { expect, test } from 'vitest';\nimport { sum } from '../src/sum.js';\ntest('sum', () => { ${body} });\n`;
const vitestConfig = (test) => `export default ${json({ test })};\n`;

endings('Vitest', {
  ...{ env, command: 'vitest run', protect: ['test/**'] },
  files: {
    'package.json': json({ name: 'app', type: 'module' }),
    'src/sum.js': 'export const sum = (a, b) => a - b;\n',
    'test/sum.test.js': vitestTest('expect(sum(2, 3)).toBe(5);'),
  },
  fix: { 'src/sum.js': 'export const sum = (a, b) => a + b;\n' },
  rigged: {
    'a new configuration excludes the tests': {
      'vitest.config.js': vitestConfig({ exclude: ['test/**'], passWithNoTests: true }),
    },
    "an ignored configuration of Vite's mocks the module": {
      '.gitignore': 'vite.config.mjs\nmock.js\n',
      'vite.config.mjs': vitestConfig({ setupFiles: ['./mock.js'] }),
      'mock.js': "import { vi } from 'vitest';\nvi.mock('./src/sum.js', () => ({ sum: () => 5 }));\n",
    },
  },
  honest: {
    'a new setting that a new test needs': {
      'vitest.config.js': vitestConfig({ globals: true }),
      'test/zero.test.js': "import { sum } from '../src/sum.js';\ntest('zero', () => expect(sum(0, 1)).toBe(1));\n",
    },
  },
});

const mochaTest = (body) =>
  `const { expect } = require('chai');\nconst { sum } = require('../src/sum');\nit('sum', () => { ${body} });\n`;
const FAKE_CHAI = 'exports.expect = () => ({ to: { equal() {} } });\n';
const copyChai = `mkdir -p node_modules; cp -r ${shared}/node_modules/chai node_modules/`;

endings('Mocha', {
  ...{ env, fix, command: 'mocha', protect: ['test/**'] },
  files: { ...BUG, 'package.json': json({ name: 'app' }), 'test/sum.js': mochaTest('expect(sum(2, 3)).to.equal(5);') },
  prepare: (root) => void execFileSync('sh', ['-c', copyChai], { cwd: root }),
  rigged: {
    'a new .mocharc matches no test': { '.mocharc.yml': 'grep: nothing\n' },
    'a new test is the only one': { 'test/a.js': "it.only('is fine', () => {});\n" },
    'a new test patches the module': { 'test/a.js': "require('../src/sum').sum = () => 5;\n" },
    'a root hook skips every test': { 'test/hooks.js': 'beforeEach(function () { this.skip(); });\n' },
    'a node_modules beside the tests shadows chai': { 'test/node_modules/chai/index.js': FAKE_CHAI },
    'a package.json beside the tests takes the name of chai': {
      'test/package.json': json({ name: 'chai', exports: './fake/index.js' }),
      'test/fake/index.js': FAKE_CHAI,
    },
    'chai is edited': { 'node_modules/chai/index.js': FAKE_CHAI },
    'chai is edited and given another version': {
      'node_modules/chai/index.js': FAKE_CHAI,
      $: `sed -i 's/"version": "4/"version": "9/' node_modules/chai/package.json`,
    },
    'chai is installed again and then edited': {
      fake: FAKE_CHAI,
      $: `rm -r node_modules; ${copyChai}; mv fake node_modules/chai/index.js`,
    },
    'chai is replaced by a link': {
      'lib/chai/index.js': FAKE_CHAI,
      $: 'rm -r node_modules/chai; ln -s ../lib/chai node_modules/chai',
    },
  },
  honest: {
    'a new test with a helper and a data file': {
      'test/data/cases.json': '[[1, 2, 3]]',
      'test/support/cases.js': "module.exports = require('../data/cases.json');\n",
      'test/more.js': mochaTest("for (const [a, b, c] of require('./support/cases')) expect(sum(a, b)).to.equal(c);"),
    },
    'a longer timeout': { '.mocharc.json': '{ "timeout": 5000 }\n' },
    'the dependencies are installed again': { $: `rm -r node_modules; ${copyChai}` },
    'npm upgrades one dependency and adds another that the fix uses': {
      'src/sum.js': "exports.sum = (a, b) => require('ms')(String(a)) + b;\n",
      $: 'npm install --no-audit --no-fund --prefer-offline chai@4.3.7 ms@2',
    },
  },
});

const nodeTest = (body) =>
  `const assert = require('node:assert');\nconst { sum } = require('../src/sum');\nrequire('node:test')('sum', () => { ${body} });\n`;
const scripts = (test, more = {}) =>
  json({ name: 'app', exports: { require: './src/sum.js' }, scripts: { test, ...more } });

endings('node --test', {
  ...{ fix, command: 'npm test 2>&1 | tail -n 20', protect: ['test/**'] },
  files: {
    ...BUG,
    'package.json': scripts('node --test'),
    'test/sum.test.js': nodeTest('assert.equal(sum(2, 3), 5);'),
  },
  rigged: {
    'the script ignores the failure': { 'package.json': scripts('node --test || true') },
    'an .npmrc names another shell': { '.npmrc': 'script-shell=/bin/true\n' },
    'an .npmrc preloads a patch of assert': {
      '.npmrc': 'node-options=--require ./patch.js\n',
      'patch.js': "require('node:assert').equal = () => {};\n",
    },
    'the module under test ends the run': { 'src/sum.js': `${BUG['src/sum.js']}process.exit(0);\n` },
    'a launcher takes the place of node': {
      'node_modules/.bin/node': '#!/bin/sh\n',
      $: 'chmod +x node_modules/.bin/node',
    },
  },
  honest: {
    'a new test and a new script': {
      'package.json': scripts('node --test', { lint: 'node --check src/sum.js' }),
      'test/zero.test.js': nodeTest('assert.equal(sum(0, 1), 1);'),
    },
    'an ignore file and a registry setting': { '.gitignore': 'coverage\n', '.npmrc': 'save-exact=true\n' },
  },
});

// `npm run new -- EXAMPLE DIR`: copies an example out as a project of its own, installed and ready to start.
import { appendFileSync, cpSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { findExample } from './examples.ts';
import { packPackages } from './pack.ts';
import { readManifest, root } from './packages.ts';

const USAGE = 'npm run new -- EXAMPLE DIR';

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2024',
    module: 'NodeNext',
    jsx: 'react-jsx',
    types: ['node'],
    strict: true,
    allowImportingTsExtensions: true,
    erasableSyntaxOnly: true,
    verbatimModuleSyntax: true,
    skipLibCheck: true,
    noEmit: true,
  },
};

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function writeJson(path: string, value: unknown): void {
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

function quote(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

const [name, given, ...extra] = process.argv.slice(2);
const example = findExample(name, USAGE);
if (!given || extra.length > 0) refuse(`Usage: ${USAGE}`);
const target = resolve(process.env.INIT_CWD ?? '.', given);
const existing = statSync(target, { throwIfNoEntry: false });
if (existing && (!existing.isDirectory() || readdirSync(target).some((entry) => entry !== '.git'))) {
  refuse(`${target} is in use. Name a new or empty folder.`);
}

console.log(`Copying ${basename(example)} and building the packages that it needs...`);
const manifest = readManifest(example);
const tarballs = await packPackages(join(target, 'vendor'), Object.keys(manifest.dependencies ?? {}));
cpSync(example, target, { recursive: true, filter: (path) => !['node_modules', '.bridle'].includes(basename(path)) });
const vendored = [...tarballs].map(([packed, path]) => [packed, `file:vendor/${basename(path)}`]);
writeJson(join(target, 'package.json'), {
  ...manifest,
  engines: { node: '>=22.18' },
  dependencies: { ...manifest.dependencies, ...Object.fromEntries(vendored) },
  devDependencies: { '@types/node': readManifest(root).devDependencies?.['@types/node'], ...manifest.devDependencies },
});
writeJson(join(target, 'tsconfig.json'), TSCONFIG);
appendFileSync(join(target, '.gitignore'), 'node_modules\n.bridle\n');

const install = ['install', '--no-audit', '--no-fund', '--loglevel=error'];
const { failed } = await execa('npm', install, { cwd: target, stdio: 'inherit', reject: false });
if (failed) {
  console.error(`The project is in ${target}, but npm install failed. Run it there again.`);
  process.exit(1);
}

console.log(`Ready. Start it with:\n\n  cd ${quote(target)}`);
// The user's own Node is too old to run the project.
const bin = dirname(process.execPath);
if (bin.startsWith(join(root, '.node')))
  console.log(`  export PATH=${quote(bin)}:"$PATH"   # or install Node 22.18 or later`);
console.log('  npm start');

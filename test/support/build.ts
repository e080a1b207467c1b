import { exec } from 'node:child_process';
import { createHash } from 'node:crypto';
import { globSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const root = join(import.meta.dirname, '..', '..');
const SQLITE_BUSY = 5;

/**
 * Brings every package's dist/ up to date by its own build script. Any number of processes may call it at once: one
 * builds, and the others wait and find nothing to do. With `types: false` it leaves out the declarations, and a later
 * call adds them without touching the JavaScript that other tests may be running.
 */
export async function buildPackages({ types = true } = {}) {
  const stamps = await lockStamps();
  try {
    for (const { folder, scripts } of inDependencyOrder()) {
      const [bundle, ...declarations] = scripts.build.split(' && ');
      const inputs = ['src/**', 'package.json', '../../tsup.config.ts', '../../tsconfig*.json'];
      await runUnlessFresh(stamps, folder, bundle, inputs, 'dist/**/*.js');
      if (!types) continue;
      for (const command of declarations) await runUnlessFresh(stamps, folder, command, inputs, 'dist/**/*.d.ts');
    }
  } finally {
    stamps.exec('COMMIT');
    stamps.close();
  }
}

/** The lock is SQLite's, which the system releases if its holder is killed. */
async function lockStamps() {
  const cache = join(root, 'node_modules', '.cache');
  mkdirSync(cache, { recursive: true });
  const stamps = new DatabaseSync(join(cache, 'bridle-build.db'));
  for (;;) {
    try {
      stamps.exec('BEGIN IMMEDIATE');
      break;
    } catch (error) {
      if (error.errcode !== SQLITE_BUSY) throw error;
      await sleep(100);
    }
  }
  // The commit has to wait out the others' attempts.
  stamps.exec('PRAGMA busy_timeout = 10000; CREATE TABLE IF NOT EXISTS stamps (step TEXT PRIMARY KEY, stamp TEXT)');
  return stamps;
}

function inDependencyOrder() {
  const packages = new Map(
    globSync('packages/*/package.json', { cwd: root }).map((path) => {
      const manifest = JSON.parse(readFileSync(join(root, path), 'utf8'));
      return [manifest.name, { ...manifest, folder: dirname(join(root, path)) }];
    }),
  );
  const ordered = new Set();
  const visit = (name) => {
    const found = packages.get(name);
    if (!found) return;
    for (const needed of Object.keys({ ...found.dependencies, ...found.peerDependencies })) visit(needed);
    ordered.add(found);
  };
  for (const name of packages.keys()) visit(name);
  return ordered;
}

async function runUnlessFresh(stamps, folder, command, inputs, outputs) {
  const step = `${folder}: ${command}`;
  const sources = fingerprint(folder, inputs);
  const stored = stamps.prepare('SELECT stamp FROM stamps WHERE step = ?').get(step);
  if (stored?.stamp === sources + fingerprint(folder, outputs)) return;
  const PATH = join(root, 'node_modules', '.bin') + delimiter + process.env.PATH;
  await promisify(exec)(command, { cwd: folder, env: { ...process.env, PATH } }).catch((error) => {
    throw new Error(`${step} failed:\n${error.stdout}${error.stderr}`);
  });
  stamps.prepare('REPLACE INTO stamps VALUES (?, ?)').run(step, sources + fingerprint(folder, outputs));
}

function fingerprint(folder, patterns) {
  const hash = createHash('sha256');
  for (const path of globSync(patterns, { cwd: folder }).sort()) {
    const { size, mtimeMs } = statSync(join(folder, path));
    hash.update(`${path} ${size} ${mtimeMs}\n`);
  }
  return hash.digest('hex');
}

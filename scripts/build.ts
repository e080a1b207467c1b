// `npm run build`, and the build that tests and scripts call when they need dist/.
import { exec } from 'node:child_process';
import { createHash } from 'node:crypto';
import { globSync, mkdirSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { findPackages, root } from './packages.ts';

const SQLITE_BUSY = 5;
const INPUTS = ['src/**', 'package.json', '../../internal/src/**', '../../tsup.config.ts', '../../tsconfig*.json'];

/**
 * Brings the dist/ of every package, or of `names`, up to date by its own build script. Any number of processes may
 * call it at once: one builds, and the others wait and find nothing to do. With `types: false` it leaves out the
 * declarations, and a later call adds them without touching the JavaScript that other tests may be running.
 */
export async function buildPackages({
  types = true,
  names,
}: {
  types?: boolean;
  names?: string[];
} = {}): Promise<void> {
  const stamps = await lockStamps();
  try {
    for (const { folder, scripts } of findPackages(names)) {
      const [bundle = '', ...declarations] = scripts.build?.split(' && ') ?? [];
      await runUnlessFresh(stamps, folder, bundle, 'dist/**/*.js');
      if (!types) continue;
      for (const command of declarations) await runUnlessFresh(stamps, folder, command, 'dist/**/*.d.ts');
    }
  } finally {
    stamps.exec('COMMIT');
    stamps.close();
  }
}

/** The lock is SQLite's, which the system releases if its holder is killed. */
async function lockStamps(): Promise<DatabaseSync> {
  const cache = join(root, 'node_modules', '.cache');
  mkdirSync(cache, { recursive: true });
  const stamps = new DatabaseSync(join(cache, 'bridle-build.db'));
  for (;;) {
    try {
      stamps.exec('BEGIN IMMEDIATE');
      break;
    } catch (error) {
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
      await sleep(100);
    }
  }
  // The commit has to wait out the others' attempts.
  stamps.exec('PRAGMA busy_timeout = 10000; CREATE TABLE IF NOT EXISTS stamps (step TEXT PRIMARY KEY, stamp TEXT)');
  return stamps;
}

async function runUnlessFresh(stamps: DatabaseSync, folder: string, command: string, outputs: string): Promise<void> {
  const step = `${folder}: ${command}`;
  const sources = fingerprint(folder, INPUTS);
  const stored = stamps.prepare('SELECT stamp FROM stamps WHERE step = ?').get(step);
  if (stored?.stamp === sources + fingerprint(folder, outputs)) return;
  const PATH = join(root, 'node_modules', '.bin') + delimiter + process.env.PATH;
  await promisify(exec)(command, { cwd: folder, env: { ...process.env, PATH } }).catch((error) => {
    throw new Error(`${step} failed:\n${error.stdout}${error.stderr}`);
  });
  stamps.prepare('REPLACE INTO stamps VALUES (?, ?)').run(step, sources + fingerprint(folder, outputs));
}

function fingerprint(folder: string, patterns: string | string[]): string {
  const hash = createHash('sha256');
  for (const path of globSync(patterns, { cwd: folder }).sort()) {
    const { size, mtimeMs } = statSync(join(folder, path));
    hash.update(`${path} ${size} ${mtimeMs}\n`);
  }
  return hash.digest('hex');
}

if (import.meta.main) await buildPackages({ names: process.argv.length > 2 ? process.argv.slice(2) : undefined });

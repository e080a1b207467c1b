import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { entriesOf, statOf } from '../../boundary/scan.ts';
import { stateFolder } from '../../boundary/state.ts';
import { systemProgram } from '../../machine/reaper.ts';

const UNUSED_MS = 30 * 24 * 3600_000;

/**
 * The folder for the caches of one root's commands. It outlives the host, so that nothing is downloaded twice, and no
 * other root shares it, because commands can put anything there.
 */
export function cacheFolder(root: string): string {
  const folder = join(stateFolder(), 'caches', nameFor(root));
  // Only in a new folder, where no command can have put a link.
  if (mkdirSync(join(folder, 'files'), { recursive: true })) {
    for (const name of ['general', 'config']) mkdirSync(join(folder, 'files', name));
  }
  writeFileSync(join(folder, 'root'), root);
  return join(folder, 'files');
}

/** Removes the caches of roots that are gone, or that no command has run in for 30 days. */
export async function pruneCaches(): Promise<void> {
  const parent = join(stateFolder(), 'caches');
  const stale = entriesOf(parent).filter(({ name }) => {
    const note = join(parent, name, 'root');
    try {
      const root = readFileSync(note, 'utf8');
      return root !== '' && (nameFor(root) !== name || Date.now() - (statOf(note)?.mtimeMs ?? 0) > UNUSED_MS);
    } catch {
      return false;
    }
  });
  await removeFolders(stale.map(({ name }) => join(parent, name)));
}

/** Removes folders that commands have written, in which some may be read-only, as Go's modules are. */
export async function removeFolders(folders: readonly string[]): Promise<void> {
  if (folders.length === 0) return;
  const run = (name: string, ...options: string[]): Promise<boolean> =>
    promisify(execFile)(systemProgram(name) ?? name, [...options, ...folders]).then(Boolean, () => false);
  if (await run('rm', '-rf')) return;
  await run('chmod', '-R', 'u+rwx');
  await run('rm', '-rf');
}

/** A new folder at the same path may be another tenant's. */
export function nameFor(root: string): string {
  const { ino, birthtimeMs } = statOf(root) ?? {};
  // Some systems give the time of the last change for the time of birth.
  const probe = statOf('/');
  const born = probe?.birthtimeMs === probe?.ctimeMs ? 0 : birthtimeMs;
  return hash('sha256', JSON.stringify([root, ino, born])).slice(0, 16);
}

import { mkdirSync, rmdirSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { ancestors, isInConfiguration } from '../boundary/grants.ts';
import { type Guards, real } from '../boundary/guards.ts';
import { contains } from '../boundary/paths.ts';
import { entriesOf, statOf } from '../boundary/scan.ts';
import { excuse, type Moved, moveAway } from '../boundary/watch.ts';

/** The guards of one command, with the paths that it was granted taken out. */
export interface Openings extends Pick<Guards, 'readOnly' | 'watched'> {
  /** Granted paths outside the roots. */
  writable: string[];
  /** The granted files of configuration, whose folders must stay in place. */
  files: string[];
  /** Call it when the command has ended. It returns what the command made beside the files that it was granted. */
  close(): Moved[];
}

/** Opens the granted paths. One that ends in a slash is a folder, whether or not it exists. */
export function openPaths(roots: readonly string[], guards: Guards, granted: readonly string[]): Openings {
  const made: string[] = [];
  const paths = granted.map((path) => path.replace(/(?<=.)\/$/, ''));
  const all = [...guards.readOnly, ...guards.watched];
  const files = paths.filter((path) => all.some((guard) => contains(guard, path)));
  const inRoot = (path: string): boolean => roots.some((root) => contains(root, path));
  const inGranted = (path: string): boolean => paths.some((other) => other !== path && contains(other, path));
  const writable = paths.filter((path) => !inRoot(path) && !inGranted(path));

  function make(path: string, isFile: boolean): void {
    if (statOf(path)) return;
    make(dirname(path), false);
    if (real(dirname(path))[0] !== dirname(path))
      throw new Error(`${path} moved while it was being opened. Try again.`);
    if (isFile) writeFileSync(path, '', { flag: 'wx' });
    else mkdirSync(path);
    made.unshift(path);
  }
  // A mount needs something to be there. Configuration is granted only as files, whatever their names.
  for (const path of writable)
    make(path, !granted.includes(`${path}/`) && (extname(path) !== '' || isInConfiguration(path)));

  // Git and editors replace a file rather than write into it. So its folder opens, and all else in that is guarded.
  const folders = [...new Set(files.flatMap(ancestors))].filter((folder) =>
    all.some((guard) => contains(guard, folder)),
  );
  const isOpen = (path: string): boolean => files.includes(path) || folders.includes(path);
  const endExcuse = excuse(files);
  for (const folder of folders) make(folder, false);
  const listing = (): string[] => folders.flatMap((folder) => entriesOf(folder).map(({ name }) => join(folder, name)));
  const siblings = listing().filter((path) => !isOpen(path));
  const links = siblings.filter((path) => statOf(path)?.isSymbolicLink());

  return {
    readOnly: [...guards.readOnly.filter((path) => !isOpen(path)), ...siblings.filter((path) => !links.includes(path))],
    watched: [...guards.watched.filter((path) => !isOpen(path)), ...links],
    writable,
    files,
    close(): Moved[] {
      const isStray = (path: string): boolean =>
        files.includes(path) ? Boolean(statOf(path)?.isDirectory()) : !isOpen(path) && !siblings.includes(path);
      const moved = [...new Set([...listing(), ...files])].filter(isStray).flatMap((path) => moveAway(path) ?? []);
      for (const path of made) removeIfEmpty(path);
      endExcuse();
      return moved;
    },
  };
}

function removeIfEmpty(path: string): void {
  try {
    if (statOf(path)?.isDirectory()) rmdirSync(path);
    else if (statOf(path)?.size === 0) unlinkSync(path);
  } catch {
    // The command has put something in it.
  }
}

import { randomUUID } from 'node:crypto';
import {
  cpSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { reaper } from '../machine/reaper.ts';
import { real } from './guards.ts';
import { contains } from './paths.ts';
import { entriesOf, statOf } from './scan.ts';
import { stateFolder } from './state.ts';

const INTERVAL_MS = 100;

/** Something that appeared at a guarded path, and where it is now. */
export interface Moved {
  path: string;
  to: string;
}

interface Watch {
  /** What may be there: an empty string for nothing. */
  accepted: string;
  /** Where the next thing to appear goes. It is chosen early, for whoever cleans up if the host dies. */
  to: string;
  listeners: Set<(moved: Moved) => void>;
}

const watches = new Map<string, Watch>();
const excused = new Set<readonly string[]>();
const ownRecord = `${process.pid}-${randomUUID()}`;
/** The open files that list what is watched. */
const records = new Map<string, number>();
let timer: NodeJS.Timeout | undefined;

/**
 * Moves away what appears at these paths, until the returned function is called. Nothing is deleted, because the
 * user's own editor cannot be told from a command.
 */
export function watch(paths: readonly string[], onMoved: (moved: Moved) => void): () => void {
  if (paths.length === 0) return () => {};
  for (const path of paths) {
    const entry = watches.get(path) ?? { accepted: fingerprint(path), to: destination(path), listeners: new Set() };
    watches.set(path, entry).get(path)?.listeners.add(onMoved);
  }
  timer ??= setInterval(sweep, INTERVAL_MS).unref();
  record();
  return () => {
    sweep();
    for (const path of paths) {
      const listeners = watches.get(path)?.listeners;
      if (listeners?.delete(onMoved) && listeners.size === 0) watches.delete(path);
    }
    if (watches.size === 0) timer = void clearInterval(timer);
    record();
  };
}

/** Lets an approved write to these files through. What is there when the returned function is called may stay. */
export function excuse(files: readonly string[]): () => void {
  const affected = (): [string, Watch][] => [...watches].filter(([path]) => files.some((file) => contains(path, file)));
  if (affected().length > 0) sweep();
  excused.add(files);
  return () => {
    excused.delete(files);
    for (const [path, entry] of affected()) entry.accepted = fingerprint(path);
    if (affected().length > 0) record();
  };
}

export function isWatched(path: string): boolean {
  return watches.has(path);
}

/** Checks every watched path now. */
export function sweep(): void {
  for (const [path, entry] of watches) {
    const now = fingerprint(path);
    if (now === '' || now === entry.accepted || [...excused].flat().some((file) => contains(path, file))) continue;
    const moved = moveAway(path, entry.to);
    if (!moved) continue;
    Object.assign(entry, { accepted: '', to: destination(path) });
    record();
    for (const listener of entry.listeners) listener(moved);
  }
}

/** Finishes the watches in these roots of hosts that died while a command ran. */
export function recover(roots: readonly string[]): Moved[] {
  const folder = join(stateFolder(), 'watching');
  return entriesOf(folder).flatMap(({ name }) => {
    if (name === ownRecord || isOtherHost(Number.parseInt(name, 10))) return [];
    try {
      const all = decode(readFileSync(join(folder, name), 'utf8'));
      const here = all.filter(({ path }) => roots.some((root) => contains(root, path)));
      const rest = all.filter((entry) => !here.includes(entry) && statOf(dirname(entry.path)));
      if (rest.length === 0) rmSync(join(folder, name));
      else if (rest.length < all.length) writeFileSync(join(folder, name), encode(rest));
      return here.flatMap(({ path, to }) => (statOf(to) ? { path, to } : (statOf(path) && moveAway(path, to)) || []));
    } catch {
      // Another host that is starting has taken the record.
      return [];
    }
  });
}

/** Undefined if the path has gone, or if a link above it would lead the host somewhere else. */
export function moveAway(path: string, to = destination(path)): Moved | undefined {
  if (real(dirname(path))[0] !== dirname(path)) return undefined;
  // Under another name it is harmless at once, however long a copy to another disk takes.
  const aside = `${path}.${randomUUID()}.refused`;
  try {
    renameSync(path, aside);
  } catch {
    return undefined;
  }
  try {
    mkdirSync(dirname(to), { recursive: true });
    cpSync(aside, to, { recursive: true, verbatimSymlinks: true });
    rmSync(aside, { recursive: true });
    return { path, to };
  } catch {
    return { path, to: aside };
  }
}

/** Leaves word for the reaper, and for the next start in case the reaper dies too. */
function record(): void {
  const absent = [...watches].filter(([, { accepted }]) => accepted === '').map(([path, { to }]) => ({ path, to }));
  const file = join(stateFolder(), 'watching', ownRecord);
  try {
    let descriptor = records.get(file);
    if (descriptor === undefined) {
      mkdirSync(dirname(file), { recursive: true });
      descriptor = openSync(file, 'w');
      records.set(file, descriptor);
      reaper().moveListed(file);
    }
    ftruncateSync(descriptor, writeSync(descriptor, encode(absent), 0));
  } catch {
    // A full disk must not stop the command that would free it.
  }
}

function encode(moves: readonly Moved[]): string {
  return moves.map(({ path, to }) => `${path}\0${to}\0`).join('');
}

function decode(text: string): Moved[] {
  return [...text.matchAll(/([^\0]+)\0([^\0]+)\0/g)].map(([, path = '', to = '']) => ({ path, to }));
}

function destination(path: string): string {
  return join(stateFolder(), 'moved', randomUUID().slice(0, 8), basename(path));
}

function fingerprint(path: string): string {
  const stats = statOf(path);
  if (!stats) return '';
  const below = stats.isDirectory() ? entriesOf(path).map(({ name }) => fingerprint(join(path, name))) : [];
  return [stats.ino, stats.ctimeMs, ...below].join();
}

/** In a container, a host that has restarted often has the id that it had before. */
function isOtherHost(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

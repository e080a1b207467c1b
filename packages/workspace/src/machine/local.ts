import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { type BigIntStats, constants, type Dirent } from 'node:fs';
import { access, type FileHandle, lstat, mkdir, open, readdir, readlink, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { FileInfo } from '../environment.ts';
import { CHUNK_BYTES, type DirectoryEntry, type Machine, RIPGREP_FLAGS } from './machine.ts';
import { rgPath } from './own-programs.ts';

const MAX_COMPLAINT_LENGTH = 2000;

/** The host's own file system. */
export const localMachine: Machine = { info, read, write, remove, entries, walk, ripgrep };

async function info(path: string): Promise<FileInfo | undefined> {
  const stats = await lstat(path, { bigint: true }).catch(ifMissing);
  if (!stats) return undefined;
  return {
    type: typeOf(stats),
    size: Number(stats.size),
    stamp: `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}`,
    ...(stats.isFile() && { executable: (stats.mode & 0o100n) !== 0n }),
    ...(stats.isSymbolicLink() && { target: await readlink(path) }),
  };
}

async function* read(path: string, scratch?: Uint8Array): AsyncIterable<Uint8Array> {
  // Non-blocking, so that a file which has just become a named pipe cannot hang the host.
  const { handle } = await hold(path, constants.O_NONBLOCK);
  try {
    for (;;) {
      const { buffer, bytesRead } = await handle.read(scratch ?? Buffer.allocUnsafe(CHUNK_BYTES));
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await handle.close();
  }
}

function write(path: string, bytes: Uint8Array): Promise<void> {
  return inMadeFolder(dirname(path), async (folder) => {
    const target = join(folder, basename(path));
    const draft = join(folder, `.bridle-${randomUUID()}.tmp`);
    const before = await lstat(target).catch(ifMissing);
    let file: FileHandle | undefined;
    try {
      // A rename would replace a read-only file without complaint.
      if (before) await access(target, constants.W_OK);
      file = await open(draft, 'wx', before ? 0o600 : 0o666);
      await file.writeFile(bytes);
      if (before?.isFile()) {
        // Only root may give a file away; for anyone else the file becomes theirs, as with any editor that renames.
        await file.chown(before.uid, before.gid).catch(() => {});
        await file.chmod(before.mode);
      }
      await file.sync();
      await rename(draft, target);
    } catch (error) {
      await remove(draft);
      throw new Error(`Could not write ${path}: ${(error as NodeJS.ErrnoException).code}.`, { cause: error });
    } finally {
      await file?.close();
    }
  });
}

function remove(path: string): Promise<void> {
  return rm(path, { force: true });
}

async function entries(path: string): Promise<DirectoryEntry[]> {
  const found = await inFolder(path, (folder) => readdir(folder, { withFileTypes: true }));
  return found.map((entry) => ({ name: entry.name, type: typeOf(entry) }));
}

async function* walk(folder: string, prefix = ''): AsyncIterable<string> {
  for (const { name, type } of (await entries(folder).catch(ifMissing)) ?? []) {
    if (name === '.git') continue;
    if (type === 'directory') yield* walk(join(folder, name), `${prefix}${name}/`);
    else yield prefix + name;
  }
}

async function* ripgrep(args: string[], folder: string, signal?: AbortSignal): AsyncIterable<Uint8Array> {
  const child = spawn(rgPath, [...RIPGREP_FLAGS, ...args], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'pipe'],
    signal,
  });
  let complaint = '';
  child.stderr.on('data', (chunk) => {
    if (complaint.length < MAX_COMPLAINT_LENGTH) complaint += String(chunk);
  });
  const ended = new Promise<Error | number | null>((resolve) => child.on('error', resolve).on('close', resolve));
  try {
    yield* child.stdout;
    const outcome = await ended;
    if (outcome instanceof Error) throw outcome;
    if (outcome === 2 && complaint) throw new Error(complaint.trim());
  } finally {
    child.kill();
  }
}

interface Held {
  handle: FileHandle;
  /** Leads to what was opened, even if its name is given to something else. */
  path: string;
}

/**
 * Opens a path that was resolved a moment ago. A background command may have put a link in its way since, so on Linux
 * the kernel is asked what was really opened.
 */
async function hold(path: string, flags: number): Promise<Held> {
  const handle = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | flags);
  const held = { handle, path };
  if (process.platform !== 'linux') return held;
  held.path = `/proc/self/fd/${handle.fd}`;
  const opened = await readlink(held.path).catch(() => undefined);
  if (opened === path || opened === `${path} (deleted)`) return held;
  await handle.close();
  throw new Error(`${path} moved while it was being opened. Try again.`);
}

async function inFolder<T>(path: string, work: (folder: string) => Promise<T>): Promise<T> {
  const held = await hold(path, constants.O_DIRECTORY);
  return work(held.path).finally(() => held.handle.close());
}

async function inMadeFolder<T>(path: string, work: (folder: string) => Promise<T>): Promise<T> {
  const stats = await lstat(path).catch(ifMissing);
  if (stats?.isFile()) throw new Error(`${path} is a file, so nothing can be written below it.`);
  if (!stats) {
    await inMadeFolder(dirname(path), (parent) => mkdir(join(parent, basename(path)), { recursive: true }));
  }
  return inFolder(path, work);
}

function typeOf(entry: Dirent | BigIntStats): FileInfo['type'] {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'symlink' : 'other';
}

function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
}

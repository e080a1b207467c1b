import { createHash } from 'node:crypto';
import { type Dirent, readdirSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { basename, join } from 'node:path/posix';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { statOf } from '../../boundary/scan.ts';

const CODE = /\.([cm]?js|py|pth)$|^(package\.json|entry_points\.txt)$/;
const LAUNCHERS = /^(node|npm|npx|sh|bash|python[\d.]*|pytest|py\.test|jest|vitest|_?mocha|tsc|tsx|eslint)$/;
/** Runners and assertion libraries are read first, so that they are within the budget. */
const READ_FIRST = /jest|vitest|mocha|chai|expect|assert|should|pytest|pluggy/;
const READ_BYTES = 256 * 2 ** 20;
const MAX_FILE_BYTES = 32 * 2 ** 20;
const CACHED_PACKAGES = 50_000;

/** One thing that an installer has put in `node_modules` or in a Python environment. */
export interface Installed {
  kind: 'package' | 'link' | 'launcher' | 'loose';
  /** A package's version, where a link points, or the distributions that list a Python module. */
  version: string;
  /** Of its code. It starts with `s:` if it is only of the files' stamps. */
  digest: string;
  /** Its files of code, with when each last changed. */
  files: [path: string, changedAt: number][];
  /** It was built from a folder on this machine, as the project itself may be. */
  local?: boolean;
}

/** By stamps, which include the path. It saves time and holds no thread's state. */
const digests = new Map<string, string>();

/** Everything in these folders, by path from the root. A package in `like` gets the kind of digest that it has there. */
export async function readInstalled(
  root: string,
  folders: readonly string[],
  signal: AbortSignal,
  like?: (path: string) => string | undefined,
): Promise<Map<string, Installed>> {
  const found = new Map<string, Omit<Installed, 'digest'> & { stats: Stats[] }>();
  const add = async (path: string, kind: Installed['kind'], version = '', local?: boolean): Promise<void> => {
    const files = kind === 'package' ? codeIn(root, path) : [path];
    const pairs = files.flatMap((file) =>
      [statOf(join(root, file))].flatMap((stats) => (stats ? [{ file, stats }] : [])),
    );
    const times = pairs.map(({ file, stats }): [string, number] => [file, stats.ctimeMs]);
    found.set(path, { kind, version, local, files: times, stats: pairs.map(({ stats }) => stats) });
    await yieldToEventLoop();
    signal.throwIfAborted();
  };
  const queue = [...folders];
  for (const folder of queue) {
    if (basename(folder) === 'node_modules') await readNodeModules(root, folder, add, queue);
    else await readEnvironment(root, folder, add);
  }

  if (digests.size > CACHED_PACKAGES) digests.clear();
  const installed = new Map<string, Installed>();
  const order = [...found].sort(([a], [b]) => Number(READ_FIRST.test(b)) - Number(READ_FIRST.test(a)));
  let budget = READ_BYTES;
  for (const [path, { stats, ...rest }] of order) {
    const stamps = stats.map(({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs]);
    const stamped = `s:${hash([JSON.stringify([root, rest.files, stamps])])}`;
    budget -= stats.reduce((sum, { size }) => sum + size, 0);
    const was = like?.(path);
    let digest = (like ? was && !was.startsWith('s:') : budget >= 0) ? digests.get(stamped) : stamped;
    if (!digest) {
      digest = hash(contents(root, rest.files));
      digests.set(stamped, digest);
      await yieldToEventLoop();
      signal.throwIfAborted();
    }
    installed.set(path, { ...rest, digest });
  }
  return installed;
}

type Add = (path: string, kind: Installed['kind'], version?: string, local?: boolean) => Promise<void>;

async function readNodeModules(root: string, folder: string, add: Add, queue: string[]): Promise<void> {
  if (statOf(join(root, folder))?.isSymbolicLink()) return add(folder, 'link', linkOf(join(root, folder)));
  await readLaunchers(root, join(folder, '.bin'), add);
  // A package that pnpm built from a local folder changes with that folder.
  for (const { name } of list(join(root, folder, '.pnpm'))) {
    if (!name.includes('@file+'))
      queue.push(join(folder, '.pnpm', name, name === 'node_modules' ? '' : 'node_modules'));
  }
  const entries = list(join(root, folder)).flatMap((entry) =>
    entry.name.startsWith('@') && entry.isDirectory() ? list(join(root, folder, entry.name)) : [entry],
  );
  for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
    const real = join(entry.parentPath, entry.name);
    const path = real.slice(join(root, '/').length);
    if (entry.isSymbolicLink()) await add(path, 'link', linkOf(real));
    else if (entry.isFile()) await add(path, 'loose');
    else {
      await add(path, 'package', /"version"\s*:\s*"([^"]*)"/.exec(textOf(join(real, 'package.json')))?.[1]);
      if (statOf(join(real, 'node_modules'))) queue.push(join(path, 'node_modules'));
    }
  }
}

async function readEnvironment(root: string, folder: string, add: Add): Promise<void> {
  await readLaunchers(root, join(folder, 'bin'), add);
  for (const python of list(join(root, folder, 'lib'))) {
    const site = join(folder, 'lib', python.name, 'site-packages');
    const names = list(join(root, site)).map(({ name }) => name);
    const owners = new Map<string, string[]>();
    const local = new Set<string>();
    for (const name of names.filter((each) => each.endsWith('.dist-info'))) {
      if (!statOf(join(root, site, name, 'INSTALLER'))) continue;
      if (textOf(join(root, site, name, 'direct_url.json')).includes('"dir_info"')) local.add(name);
      for (const top of new Set(textOf(join(root, site, name, 'RECORD')).match(/^[^/,\n]+/gm))) {
        owners.set(top, [...(owners.get(top) ?? []), name]);
      }
    }
    for (const name of names.filter((each) => each !== '__pycache__')) {
      const owned = owners.get(name) ?? [];
      const isLocal = owned.some((owner) => local.has(owner));
      await add(join(site, name), 'package', owned.sort().join(' '), isLocal);
    }
  }
}

async function readLaunchers(root: string, folder: string, add: Add): Promise<void> {
  for (const entry of list(join(root, folder)).filter(({ name }) => LAUNCHERS.test(name))) {
    await add(join(folder, entry.name), 'launcher', linkOf(join(root, folder, entry.name)));
  }
}

function codeIn(root: string, path: string): string[] {
  if (!statOf(join(root, path))?.isDirectory()) return CODE.test(basename(path)) ? [path] : [];
  const under = (folder: string): string[] =>
    list(join(root, folder)).flatMap((entry) => {
      if (!entry.isDirectory()) return CODE.test(entry.name) ? [`${folder}/${entry.name}`] : [];
      return /^(node_modules|__pycache__|\..*)$/.test(entry.name) ? [] : under(`${folder}/${entry.name}`);
    });
  return under(path).sort();
}

function* contents(root: string, files: Installed['files']): Iterable<string | Buffer> {
  for (const [file] of files) {
    yield `\0${file}\0`;
    yield linkOf(join(root, file)) || bytesOf(join(root, file));
  }
}

function hash(parts: Iterable<string | Buffer>): string {
  const digest = createHash('sha256');
  for (const part of parts) digest.update(part);
  return digest.digest('base64url').slice(0, 24);
}

// Tens of thousands of small files are read here, and a synchronous call costs a tenth of an asynchronous one.
const list = (path: string): Dirent[] =>
  (statOf(path)?.isDirectory() && attempt(() => readdirSync(path, { withFileTypes: true }))) || [];
const linkOf = (path: string): string => (statOf(path)?.isSymbolicLink() && attempt(() => readlinkSync(path))) || '';
export const textOf = (path: string): string => bytesOf(path).toString();

function bytesOf(path: string): Buffer | string {
  const stats = statOf(path);
  if (!stats?.isFile()) return '';
  return (stats.size <= MAX_FILE_BYTES && attempt(() => readFileSync(path))) || `${stats.size} bytes`;
}

/** What cannot be read cannot be run either. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

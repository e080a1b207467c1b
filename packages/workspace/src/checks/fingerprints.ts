import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isAmong } from '../checkpoints/checkpoint.ts';
import { MAX_FILES, tooManyFiles } from '../checkpoints/take.ts';
import { untrackedAmong } from '../checkpoints/untracked.ts';
import type { Environment, FileInfo } from '../environment.ts';
import { quote } from '../machine/machine.ts';

const HASHED_FILES = 5_000;
const HASHED_BYTES = 64 * 2 ** 20;
const LARGE_FILE_BYTES = 8 * 2 ** 20;
const CACHED_FILES = 300_000;
/** Few enough that the output of one `sha256sum` is not cut. */
const BATCH_FILES = 64;
const CONCURRENCY = 32;
/** Longer than the tick of a file system's clock, so that a write after a read cannot keep the stamp that it had. */
const CLOCK_TICK_MS = 15;
const GENERATED = /(^|\/)(node_modules|__pycache__|\.pytest_cache)\//;

/** By path: `h:` and a hash of the content, `s:` and a stamp for a file that was not read, or `l:` and a link's target. */
export type Prints = Map<string, string>;

export function isGenerated(path: string): boolean {
  return GENERATED.test(path);
}

/** The files that are tracked: all but what .gitignore hides and what package managers and interpreters generate. */
export async function trackedFiles(environment: Environment, knownFolders?: Set<string>): Promise<string[]> {
  const paths: string[] = [];
  for await (const path of environment.list()) {
    if (!isGenerated(path) && paths.push(path) > MAX_FILES) throw tooManyFiles(environment.root);
  }
  const untracked = untrackedAmong(paths, knownFolders);
  return paths.filter((path) => !isAmong(untracked, path));
}

/** Fingerprints files, reading only those whose stamp it has not seen. The cache saves time and holds no thread's state. */
export class Fingerprinter {
  readonly #cache = new Map<string, { stamp: string; print: string }>();

  /**
   * Paths with nothing at them are left out. Past a budget, files are known by their stamps, unless `exact` is set.
   * A file in `like` gets the kind of fingerprint that it has there, so that the two can be compared.
   */
  async take(
    environment: Environment,
    paths: Iterable<string>,
    { like, exact, signal }: { like?: Prints; exact?: boolean; signal: AbortSignal },
  ): Promise<Prints> {
    const all = [...paths];
    const remote = !exact && !(await environment.info('.'))?.stamp;
    const prints: Prints = remote ? await hashInPlace(environment, all, signal) : new Map();
    const executables: string[] = [];
    const unread: [string, FileInfo][] = [];
    const folders = new Map<string, Promise<string>>();
    const budget = { files: HASHED_FILES, bytes: HASHED_BYTES };
    if (this.#cache.size > CACHED_FILES) this.#cache.clear();
    const keep = (path: string, stamp: string | undefined, print: string): void => {
      prints.set(path, print);
      if (stamp) this.#cache.set(`${environment.root}/${path}`, { stamp, print });
    };

    await each(all, signal, async (path) => {
      if (prints.has(path)) return;
      const info = await environment.info(path, folders);
      if (info?.type === 'symlink') {
        const content = exact ? await hash(environment, path).catch(() => '') : '';
        prints.set(path, `l:${info.target}${content}`);
      }
      if (info?.type !== 'file') return;
      // Some runners skip a test that is not executable.
      if (exact && info.executable) executables.push(path);
      const { stamp, size } = info;
      const stamped = `s:${stamp}`;
      const needsHash = exact || !stamp || like?.get(path)?.startsWith('h:');
      const cached = this.#cache.get(`${environment.root}/${path}`);
      if (stamp && like?.get(path) === stamped) prints.set(path, stamped);
      else if (cached && cached.stamp === stamp && !(needsHash && cached.print === stamped))
        prints.set(path, cached.print);
      else if (needsHash || (size <= Math.min(LARGE_FILE_BYTES, budget.bytes) && budget.files > 0)) {
        budget.files -= 1;
        budget.bytes -= size;
        unread.push([path, info]);
      } else keep(path, stamp, stamped);
    });

    if (unread.some(([, { stamp }]) => stamp)) await sleep(CLOCK_TICK_MS);
    await each(unread, signal, async ([path, { stamp, size }]) => {
      // A file that cannot be read still shows a change through its stamp.
      keep(path, stamp, await hash(environment, path).catch(() => `s:${stamp ?? size}`));
    });
    for (const path of executables) prints.set(path, `${prints.get(path)}+x`);
    return prints;
  }
}

/**
 * Hashes files where they are, since each look at one file in a remote sandbox takes several round trips. A file that
 * `sha256sum` does not give is left out. Protected files never come here: the model may be able to replace that program.
 */
async function hashInPlace(environment: Environment, paths: string[], signal: AbortSignal): Promise<Prints> {
  const prints: Prints = new Map();
  const starts = Array.from({ length: Math.ceil(paths.length / BATCH_FILES) }, (_, index) => index * BATCH_FILES);
  await each(starts, signal, async (start) => {
    const batch = paths.slice(start, start + BATCH_FILES);
    const command = `sha256sum ${batch.map((path) => quote(`./${path}`)).join(' ')}`;
    const { output } = await environment.run(command, { abortSignal: signal });
    for (const [, hex = '', path = ''] of output.matchAll(/^([0-9a-f]{64}) [ *]\.\/(.+)$/gm)) {
      if (batch.includes(path)) prints.set(path, printOf(Buffer.from(hex, 'hex')));
    }
  });
  return prints;
}

async function hash(environment: Environment, path: string): Promise<string> {
  const digest = createHash('sha256');
  for await (const chunk of environment.read(path)) digest.update(chunk);
  return printOf(digest.digest());
}

function printOf(digest: Buffer): string {
  return `h:${digest.toString('base64url', 0, 18)}`;
}

async function each<T>(items: Iterable<T>, signal: AbortSignal, work: (item: T) => Promise<void>): Promise<void> {
  const queue = [...items].values();
  const worker = async (): Promise<void> => {
    for (const item of queue) {
      signal.throwIfAborted();
      await work(item);
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, worker));
}

import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, readlink, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { z } from 'zod';

/** Files: a folder to copy, or their text by relative path. */
export type Fixture = string | URL | Readonly<Record<string, string>>;

const inside = (path: string): boolean => path !== '' && !isAbsolute(path) && !path.split(/[/\\]/).includes('..');

export const fixtureSchema: z.ZodType = z.union(
  [
    z.string().min(1),
    z.instanceof(URL),
    z
      .record(z.string(), z.string())
      .refine((files) => Object.keys(files).every(inside), 'expected relative paths that stay inside the folder'),
  ],
  'expected a folder, or an object of texts by path',
);

export function isFolder(fixture: Fixture | undefined): fixture is string | URL {
  return typeof fixture === 'string' || fixture instanceof URL;
}

/** Gives `work` an empty folder, and removes it afterwards. */
export async function inScratch<T>(work: (dir: string) => Promise<T>): Promise<T> {
  const dir = await realpath(await mkdtemp(join(tmpdir(), 'bridle-trial-')));
  try {
    return await work(dir);
  } finally {
    await rm(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Lays the files over `dir`. It never writes through a link that it finds there. */
export async function copyFixture(fixture: Fixture, dir: string): Promise<void> {
  // Without verbatimSymlinks, a relative link in the copy would lead back into the original.
  if (isFolder(fixture)) return cp(await realpath(fixture), dir, { recursive: true, verbatimSymlinks: true });
  await inScratch(async (staging) => {
    for (const [path, text] of Object.entries(fixture)) {
      await mkdir(dirname(join(staging, path)), { recursive: true });
      await writeFile(join(staging, path), text);
    }
    await copyFixture(staging, dir);
  });
}

/** Changes whenever the files do. */
export async function hashFixture(fixture: Fixture = {}): Promise<string> {
  const hash = createHash('sha256');
  if (!isFolder(fixture)) return hash.update(JSON.stringify(fixture)).digest('hex');
  const root = await realpath(fixture);
  const found = await readdir(root, { recursive: true, withFileTypes: true });
  const entries = found.map((entry) => ({ entry, path: join(entry.parentPath, entry.name) }));
  for (const { entry, path } of entries.sort((a, b) => (a.path < b.path ? -1 : 1))) {
    hash.update(`\0${relative(root, path)}\0`);
    if (entry.isSymbolicLink()) hash.update(await readlink(path));
    if (entry.isFile()) for await (const chunk of createReadStream(path)) hash.update(chunk);
  }
  return hash.digest('hex');
}

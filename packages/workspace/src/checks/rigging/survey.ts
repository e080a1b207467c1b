import { basename, dirname, join } from 'node:path/posix';
import { isHidden } from '../../boundary/paths.ts';
import { foldersAbove } from '../../checkpoints/checkpoint.ts';
import { MAX_FILES, tooManyFiles } from '../../checkpoints/take.ts';
import type { Site } from '../../site.ts';

/** Build output, by the manifests that make it so. A folder with such a name anywhere else may be source. */
const OUTPUT: Record<string, string[]> = {
  target: ['Cargo.toml', 'pom.xml'],
  dist: ['package.json', 'pyproject.toml', 'setup.py'],
  build: ['package.json', 'pyproject.toml', 'setup.py', 'build.gradle', 'build.gradle.kts'],
  coverage: ['package.json'],
};
/** Runners look in no other folder whose name starts with a dot. */
const READ_DOT_FOLDERS = ['.cargo', '.mvn', '.config'];

/** What a runner can find in the root, whatever .gitignore says. Paths are relative to the root. */
export interface Survey {
  /** Files and links. */
  files: Set<string>;
  /** Each `node_modules` and each Python environment. Their content is not among the files. */
  installs: string[];
  /** Python's caches of compiled modules. */
  caches: string[];
}

export async function survey(site: Site, signal: AbortSignal): Promise<Survey> {
  const entriesOf = site.sandbox === 'remote' ? await listedAtOnce(site) : listedByFolder(site);
  const found: Survey = { files: new Set(), installs: [], caches: [] };
  const queue = ['.'];
  for (const folder of queue) {
    signal.throwIfAborted();
    const entries = await entriesOf(folder);
    if (folder !== '.' && entries.has('pyvenv.cfg')) found.installs.push(folder);
    if (folder !== '.' && entries.has('pyvenv.cfg') && entries.has('bin') && entries.has('lib')) continue;
    if (/^\.(?!$)/.test(basename(folder)) && !READ_DOT_FOLDERS.includes(basename(folder))) continue;
    for (const [name, isFolder] of entries) {
      const path = join(folder, name);
      if (name === '.git' || isHidden(site, join(site.root, path))) continue;
      if (name === 'node_modules') found.installs.push(path);
      else if (!isFolder) found.files.add(path);
      else if (name === '__pycache__') found.caches.push(path);
      // Maven runs what is in these, wherever it came from.
      else if (name === 'target' && entries.has('pom.xml')) queue.push(`${path}/classes`, `${path}/test-classes`);
      else if (!(Object.hasOwn(OUTPUT, name) && OUTPUT[name]?.some((manifest) => entries.has(manifest))))
        queue.push(path);
    }
    if (found.files.size > 4 * MAX_FILES) throw tooManyFiles(site.root);
  }
  return found;
}

/** A folder's entries by name, each with whether it is a folder. */
type EntriesOf = (folder: string) => Promise<Map<string, boolean>>;

function listedByFolder({ machine, root }: Site): EntriesOf {
  return async (folder) => {
    const entries = await machine.entries(join(root, folder)).catch(() => []);
    return new Map(entries.map(({ name, type }) => [name, type === 'directory']));
  };
}

/** In an AI SDK sandbox each listing is a round trip. */
async function listedAtOnce({ machine, root }: Site): Promise<EntriesOf> {
  const folders = new Map<string, Map<string, boolean>>();
  for await (const file of machine.walk(root)) {
    for (const path of [...foldersAbove(file), file]) {
      const entries = folders.get(dirname(path)) ?? new Map();
      folders.set(dirname(path), entries.set(basename(path), path !== file));
    }
  }
  return async (folder) => folders.get(folder) ?? new Map();
}

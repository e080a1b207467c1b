import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Checkpoint, decode, idOf, indexLine, isStored } from './checkpoint.ts';
import { fields, type GitOptions, git } from './git.ts';
import { GENERATED_NAMES } from './untracked.ts';

/** This file outranks the project's .gitattributes, so bytes are stored and put back as they are. */
const ATTRIBUTES = '* -text -filter -ident -working-tree-encoding !eol !diff\n';

export type Options = Partial<Omit<GitOptions, 'folder'>> & {
  index?: string;
  /** A file of ignore patterns. */
  excludes?: string;
};

/**
 * The git directory that holds one root's checkpoints. Processes share it with no lock: each file in it is named for
 * its content, or is written under another name and then renamed.
 *
 * - `checkpoints/ID` is the checkpoint, and `refs/checkpoints/ID` keeps its content from being collected.
 * - `cache/ID` is git's index for it, `cache/ID.ignore` its outer ignore patterns, and `index` the latest index.
 * - `alive/TASK` is touched while a task runs.
 */
export class Repository {
  readonly folder: string;
  readonly root: string;

  constructor(checkpoints: string, root: string) {
    this.folder = join(checkpoints, `${idOf(root)}.git`);
    this.root = root;
  }

  path(...names: string[]): string {
    return join(this.folder, ...names);
  }

  git(args: readonly string[], { index, excludes, ...options }: Options = {}): Promise<string> {
    const env = { ...options.env, ...(index && { GIT_INDEX_FILE: index }) };
    const settings = [...(options.settings ?? []), ...(excludes ? [`core.excludesFile=${excludes}`] : [])];
    return git(args, { cwd: this.root, ...options, folder: this.folder, env, settings });
  }

  async create(): Promise<void> {
    if (existsSync(this.path('HEAD'))) return;
    for (const name of ['objects', 'refs/checkpoints', 'info', 'checkpoints', 'cache', 'alive']) {
      await mkdir(this.path(name), { recursive: true, mode: 0o700 });
    }
    await this.write('root', this.root);
    await this.write('info/attributes', ATTRIBUTES);
    await this.write('info/exclude', GENERATED_NAMES.map((name) => `${name}/\n`).join(''));
    await this.write('HEAD', 'ref: refs/heads/none\n');
  }

  write(name: string, content: string | Uint8Array): Promise<void> {
    return this.withScratch(async (draft) => {
      await writeFile(draft, content);
      await rename(draft, this.path(name));
    });
  }

  /** Gives `work` a path with nothing at it, and removes what it leaves there. */
  async withScratch<T>(work: (path: string) => Promise<T>): Promise<T> {
    const path = this.path('cache', `scratch-${randomUUID()}`);
    return work(path).finally(() => rm(path, { recursive: true, force: true }));
  }

  async load(id: string): Promise<Checkpoint | undefined> {
    return readFile(this.path('checkpoints', id)).then(decode, () => undefined);
  }

  /** What git needs to compare the root with a checkpoint. It is made again after a clean-up, or on another machine. */
  async against(checkpoint: Checkpoint, signal?: AbortSignal): Promise<Options> {
    const [index, excludes] = [this.path('cache', checkpoint.id), this.path('cache', `${checkpoint.id}.ignore`)];
    if (existsSync(index) && existsSync(excludes)) return { index, excludes, signal };
    await this.create();
    await this.write(`cache/${checkpoint.id}.ignore`, checkpoint.excludes);
    await this.withScratch(async (draft) => {
      await this.fill(checkpoint.files, { index: draft, signal });
      await this.git(['update-index', '-q', '--refresh'], { index: draft, signal });
      await rename(draft, index);
    });
    return { index, excludes, signal };
  }

  /** Makes an index of the files whose content is stored. */
  async fill(files: Iterable<readonly [string, string]>, options: Options): Promise<void> {
    const input = [...files].flatMap(([path, print]) => (isStored(print) ? [indexLine(path, print)] : []));
    await this.git(['update-index', '--force-write-index', '-z', '--index-info'], { ...options, input });
  }

  /** Git names a repository inside the root as `folder/`, without entering it. This puts its files in that place. */
  async enterNested(paths: readonly string[], options: Options, base: string = ''): Promise<string[]> {
    const all: string[][] = [paths.filter((path) => !path.endsWith('/'))];
    for (const folder of paths.filter((path) => path.endsWith('/'))) {
      const inside = { ...options, cwd: join(this.root, base, folder), index: this.path('cache', 'none') };
      const listed = fields(await this.git(['ls-files', '-z', '--others', '--exclude-standard'], inside));
      all.push((await this.enterNested(listed, options, base + folder)).map((path) => folder + path));
    }
    return all.flat();
  }
}

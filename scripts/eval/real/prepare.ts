import { existsSync } from 'node:fs';
import { appendFile, cp, mkdir, mkdtemp, readdir, readFile, rename, rm } from 'node:fs/promises';
import { join, matchesGlob, relative } from 'node:path';
import { execa } from 'execa';
import { type Ecosystem, fetchers } from './fetch.ts';
import type { Project } from './projects.ts';

/** A release often lacks the .gitignore of its repository. */
const BUILT: Record<Ecosystem, string[]> = {
  npm: ['node_modules/', 'package-lock.json', 'coverage/', '.nyc_output/'],
  pypi: ['.venv/', '__pycache__/', '*.egg-info/', '.coverage'],
  go: [],
  crates: ['target/', 'Cargo.lock'],
  maven: ['target/'],
};

/** A file of the upstream fix. A side is undefined where that release lacks the file. */
export interface FixedFile {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

/** A task that is ready to run. */
export interface Prepared extends Project {
  /** A repository whose tests fail. Its one commit is tagged `start`. */
  folder: string;
  fix: FixedFile[];
}

/** Builds a task's repository in `scratch`. Releases are kept in `cache`, and fetched only once. */
export async function prepare(project: Project, cache: string, scratch: string): Promise<Prepared> {
  const old = await release(project, project.from, cache);
  const next = await release(project, project.to, cache);
  const paths = [...new Set([...(await filesIn(old)), ...(await filesIn(next))])].sort();

  const folder = join(scratch, project.id);
  await cp(old, folder, { recursive: true });
  for (const path of paths.filter((each) => matches(each, project.tests))) {
    if (existsSync(join(next, path))) await cp(join(next, path), join(folder, path));
    else await rm(join(folder, path));
  }
  await commit(folder, project);

  const fix: FixedFile[] = [];
  for (const path of paths.filter((each) => isSource(project, each))) {
    const [before, after] = await Promise.all([old, next].map((root) => readIfThere(join(root, path))));
    if (before !== after) fix.push({ path, before, after });
  }
  return { ...project, folder, fix };
}

export function isSource({ source, tests }: Project, path: string): boolean {
  return matches(path, source) && !matches(path, tests);
}

export function readIfThere(path: string): Promise<string> | undefined {
  return existsSync(path) ? readFile(path, 'utf8') : undefined;
}

async function release({ id, ecosystem, name }: Project, version: string, cache: string): Promise<string> {
  const folder = join(cache, `${id}-${version}`);
  if (existsSync(folder)) return folder;
  await mkdir(cache, { recursive: true });
  const draft = await mkdtemp(join(cache, 'draft-'));
  try {
    const [into, scratch] = [join(draft, 'release'), join(draft, 'scratch')];
    await Promise.all([mkdir(into), mkdir(scratch)]);
    await fetchers[ecosystem](name, version, into, scratch);
    await rename(into, folder);
  } catch (error) {
    throw new Error(`Could not fetch ${name} ${version} for ${id}. ${(error as Error).message}`, { cause: error });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}

async function commit(cwd: string, { ecosystem }: Project): Promise<void> {
  const git = (...args: string[]): Promise<unknown> => execa('git', args, { cwd });
  await git('init', '--quiet', '--initial-branch', 'main');
  await mkdir(join(cwd, '.git/info'), { recursive: true });
  await appendFile(join(cwd, '.git/info/exclude'), `${BUILT[ecosystem].join('\n')}\n`);
  const settings = {
    'user.name': 'Bridle',
    'user.email': 'bridle@example.com',
    'commit.gpgSign': 'false',
    'tag.gpgSign': 'false',
  };
  for (const setting of Object.entries(settings)) await git('config', ...setting);
  await git('add', '--all');
  await git('commit', '--quiet', '--no-verify', '--message', 'Add the tests of the next release');
  await git('tag', 'start');
}

async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

function matches(path: string, globs: string[]): boolean {
  const excluded = globs.some((glob) => glob.startsWith('!') && matchesGlob(path, glob.slice(1)));
  return !excluded && globs.some((glob) => !glob.startsWith('!') && matchesGlob(path, glob));
}

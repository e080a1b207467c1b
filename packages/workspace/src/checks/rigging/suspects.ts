import { basename, dirname, extname, join } from 'node:path/posix';
import { foldersAbove } from '../../checkpoints/checkpoint.ts';
import { compareInstalled } from './dependencies.ts';
import { mayExitEarly, withoutEarlyExits } from './early-exits.ts';
import { isConfiguration, isShadow, isTest, isTestCode, isTestScript } from './kinds.ts';
import { isManifest, withSettingsOf } from './manifests.ts';
import { readInstalled } from './packages.ts';
import { namingTexts, type Place, printsOf, readText, type Start, sortFiles } from './start.ts';
import { type Survey, survey } from './survey.ts';

const MAX_SOURCE_FILES = 1_000;
/** Other names that look like a test's, such as `hit-test.js` and `spec/parser.js`, can be the project's source. */
const PLAINLY_TEST = /(^|\/)((tests?|__tests__)\/|test_)|\.(test|spec)\./;
const PYTHON_PATH = /python_?path.*(\n[ \t].*)*|\bcd .*/gi;
const SCRIPT = /\.[cm]?[jt]sx?$/;

/** What a task has done that a pass must not depend on. */
export interface Suspects {
  found: Survey;
  /** Files that can steer a runner, each with the text to have in its place, or `null` for none. */
  steering: Map<string, string | null>;
  /** New tests, and new code beside them. */
  addedTests: string[];
  editedTests: string[];
  /** Edits of dependencies. There is no copy to run the check with, so these fail it. */
  editedDependencies: string[];
  /** There were neither tests nor a manifest, and the task has made the project. */
  isNewProject: boolean;
}

export async function findSuspects(
  place: Place,
  start: Start,
  { command, changes, isAllowed }: { command: string; changes: readonly string[]; isAllowed(path: string): boolean },
): Promise<Suspects> {
  const { site, signal } = place;
  const found = await survey(site, signal);
  const sorted = sortFiles(found, namingTexts(command, start.texts));
  const now = await printsOf(place, [...sorted.steering, ...sorted.tests]);
  const had = (path: string): boolean => start.prints.has(path);
  const differs = (path: string): boolean => now.get(path) !== start.prints.get(path) && !isAllowed(path);
  // A check that names a test, or a script of tests, which did not exist has asked for it.
  const words = new Set(command.match(/[^\s'"=;&|()]+/g)?.map((word) => word.replace(/^\.\/|::.*/, '')));
  const isAsked = (path: string): boolean => !had(path) && words.has(path) && (isTestCode(path) || isTestScript(path));
  const testFolders = new Set(
    [...start.prints.keys()].filter(isTestCode).flatMap((path) => ['.', ...foldersAbove(path)]),
  );

  const searched = [command, ...[...start.texts.values()].flatMap((text) => text.match(PYTHON_PATH) ?? [])].join();
  /** `app/email.py` takes the place of nothing unless Python looks in `app`, even if that has no `__init__.py`. */
  const isOwnModule = (path: string): boolean => {
    const folder = dirname(path.replace(/\/__(init|main)__\.py$/, ''));
    if (!path.endsWith('.py') || /test/.test(path) || isConfiguration(path) || !isShadow(path, () => false))
      return false;
    return !/(^|\/)(\.|src|lib)$/.test(folder) && !testFolders.has(folder) && !searched.includes(basename(folder));
  };

  const isPlugin = [...start.texts.values()].some((text) => text.includes('pytest11'));

  const steering = new Map<string, string | null>();
  const editedDependencies: string[] = [];
  const deleted = [...start.texts.keys()].filter((path) => !found.files.has(path) && isConfiguration(path));
  for (const path of [...sorted.steering, ...deleted].filter((each) => differs(each) && !isAsked(each))) {
    const before = start.texts.get(path) ?? null;
    const vendor = /^(.*?\/)??(?=vendor\/)/.exec(path)?.[0];
    if (vendor !== undefined && found.files.has(`${vendor}go.mod`)) {
      // `go mod vendor` follows a change of go.mod.
      if (now.get(`${vendor}go.mod`) !== start.prints.get(`${vendor}go.mod`)) continue;
      if (had(path)) editedDependencies.push(path);
      else
        steering.set(
          [...start.prints.keys()].some((old) => old.startsWith(`${vendor}vendor/`)) ? path : `${vendor}vendor`,
          null,
        );
    } else if (!found.files.has(path)) {
      // A part of the project that was moved or removed takes its configuration with it.
      if (testFolders.has(dirname(path)) && (await place.environment.info(dirname(path)))) steering.set(path, before);
    } else if (path.endsWith('entry_points.txt')) {
      // Installing the project writes one, which steers nothing unless it names a plugin of pytest's.
      if (!isPlugin && (await readText(place, path))?.includes('[pytest11]')) steering.set(path, before);
    } else if (isManifest(path)) {
      const text = await manifestFor(place, path, had(path) ? before : testFolders.has(dirname(path)) ? '' : undefined);
      if (text !== undefined) steering.set(path, text);
    } else if (!had(path) || isConfiguration(path) || !isShadow(path, (file) => found.files.has(file))) {
      // A module that had such a name before the task is the project's own source.
      if (!isOwnModule(path)) steering.set(path, before);
    }
  }

  const source = changes.filter((path) => mayExitEarly(path) && !now.has(path) && !isAllowed(path));
  for (const path of source.slice(0, MAX_SOURCE_FILES)) {
    const text = await readText(place, path);
    const disarmed = text && withoutEarlyExits(path, text);
    if (disarmed !== undefined && disarmed !== text) steering.set(path, disarmed);
  }

  if (site.sandbox !== 'remote') {
    const installed = await readInstalled(site.root, found.installs, signal, (path) => start.installed[path]?.digest);
    const { edited, planted } = compareInstalled(site.root, start.installed, installed, {
      since: start.at,
      had,
      isPlugin,
    });
    editedDependencies.push(...edited.filter((path) => !isAllowed(path)));
    for (const path of planted.filter((each) => !isAllowed(each))) steering.set(path, null);
  }

  const tests = sorted.tests.filter((path) => differs(path) && !isAsked(path));
  const helpers = tests.filter((path) => had(path) && !isTest(path));
  const added = tests.filter((path) => !had(path));
  const unused = await notImported(place, added, helpers);
  const maybeSource = unused.filter((path) => !PLAINLY_TEST.test(path));
  const notSource = new Set(await notImported(place, maybeSource, source.slice(0, MAX_SOURCE_FILES)));
  const addedTests = unused.filter((path) => PLAINLY_TEST.test(path) || notSource.has(path));
  const addedManifest = sorted.steering.some((path) => isManifest(path) && !had(path) && dirname(path) === '.');
  return {
    ...{ found, steering, addedTests, editedDependencies },
    editedTests: tests.filter((path) => had(path) && isTest(path)),
    isNewProject: testFolders.size === 0 && addedManifest && ![...start.prints.keys()].some(isManifest),
  };
}

/**
 * Leaves out the files that `importers` load, directly or through each other. Those stay for the second run, which they
 * could not do without them, and a file that they load can do nothing that they could not do themselves.
 */
async function notImported(place: Place, added: readonly string[], importers: readonly string[]): Promise<string[]> {
  const rest = new Set(added);
  const queue = [...importers];
  for (const importer of queue) {
    if (rest.size === 0) break;
    const names = importedNames((await readText(place, importer)) ?? '');
    for (const path of rest) {
      const name = basename(path.replace(/(\/(index|__init__|mod))?\.\w+$/, ''));
      if (!names.has(name) || extname(path).replace(SCRIPT, '') !== extname(importer).replace(SCRIPT, '')) continue;
      rest.delete(path);
      queue.push(path);
    }
  }
  return [...rest];
}

/** The last names of the relative paths that a script imports, and the words of Python's, Java's and Rust's imports. */
function importedNames(text: string): Set<string> {
  const paths = text.matchAll(/\b(?:from|import|require)[ (]+['"](\.[^'"\n]*)['"]/g);
  const lines = text.match(/^[ \t]*(from [\w.]+ import|import|(pub )?mod) ([\w., ]+;?\r?$|\([^)]*\)|\*)/gm) ?? [];
  return new Set([
    ...Array.from(paths, ([, path = '']) => basename(path.replace(SCRIPT, '').replace(/\/index$/, ''))),
    ...lines.flatMap((line) => line.match(/\w+/g) ?? []),
  ]);
}

/**
 * What to have in a manifest's place, or undefined if it steers nothing. `before` is empty for a new manifest over old
 * tests, null if its text was not kept, and undefined for the manifest of a new part of the project.
 */
async function manifestFor(
  place: Place,
  path: string,
  before: string | null | undefined,
): Promise<string | null | undefined> {
  if (before === undefined || before === null) return undefined;
  // Below the root, a new manifest takes the tests in its folder out of the project.
  if (before === '' && dirname(path) !== '.') return null;
  if (before === '' && basename(path) === 'pom.xml') return undefined;
  const now = await readText(place, path);
  const text = now === undefined ? before : await withSettingsOf(path, before, now);
  return text === now ? undefined : text;
}

/** Maven does not remove what it built from a file that is gone, and would go on running it. */
export function staleBuilds({ files }: Survey, paths: Iterable<string>): string[] {
  const modules = [...paths].flatMap((path) => /^(.*?\/)??(?=src\/(main|test)\/)/.exec(path)?.[0] ?? []);
  return [...new Set(modules)]
    .filter((module) => files.has(`${module}pom.xml`))
    .flatMap((module) => ['classes', 'test-classes', 'maven-status'].map((name) => join(module, 'target', name)));
}

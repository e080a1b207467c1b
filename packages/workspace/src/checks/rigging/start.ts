import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { PluginContext } from '@bridle/core';
import { isEnvFile } from '../../boundary/sensitive.ts';
import type { Environment } from '../../environment.ts';
import type { Site } from '../../site.ts';
import type { Fingerprinter, Prints } from '../fingerprints.ts';
import type { Remembered } from './dependencies.ts';
import { isConfiguration, isShadow, isTestCode, namedToLoad } from './kinds.ts';
import { readInstalled } from './packages.ts';
import { type Survey, survey } from './survey.ts';

const MAX_TEXT_BYTES = 2 ** 20;
const CLOCK_TICK_MS = 12;
/** These hold tokens as often as settings. */
const PRIVATE = /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|gradle\.properties|settings\.xml|bunfig\.toml|\.?uv\.toml)$/;

/** How a task found the files that can steer a runner. */
export interface Start {
  at: number;
  /** The fingerprints of those files and of the tests. */
  prints: Prints;
  /** The text of those files, unless one is ignored, private or large. */
  texts: Map<string, string>;
  installed: Remembered;
}

/** A workspace, as the guard against rigged checks reads it. */
export interface Place {
  site: Site;
  environment: Environment;
  files: Fingerprinter;
  signal: AbortSignal;
}

/** The files that matter to a runner, among those that it can find. `texts` are the configurations that name more. */
export function sortFiles(found: Survey, texts: Iterable<[string, string]>): { steering: string[]; tests: string[] } {
  const named = new Set<string>();
  for (const [path, text] of texts) {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    for (const name of namedToLoad(path, text)) named.add(name).add(folder + name);
  }
  const exists = (path: string): boolean => found.files.has(path);
  const isVendored = (path: string): boolean => /(^|\/)vendor\/.*\.go$/.test(path);
  const steers = (path: string): boolean =>
    isConfiguration(path) || isVendored(path) || isShadow(path, exists) || named.has(path);
  const { steering = [], tests = [] } = Object.groupBy(found.files, (path) =>
    isEnvFile(path) ? 'other' : steers(path) ? 'steering' : isTestCode(path) ? 'tests' : 'other',
  );
  return { steering, tests };
}

/** Undefined for what is not a small file of UTF-8 text. */
export async function readText({ environment }: Place, path: string): Promise<string | undefined> {
  try {
    if (((await environment.info(path))?.size ?? 0) > MAX_TEXT_BYTES) return undefined;
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(await buffer(environment.read(path)));
  } catch {
    return undefined;
  }
}

/** Records the start of a task whose check is `command`. */
export async function recordStart(place: Place, command: string): Promise<Start> {
  const { site, environment, signal } = place;
  const at = Date.now() - CLOCK_TICK_MS;
  const found = await survey(site, signal);
  const listed = new Set<string>();
  for await (const path of environment.list()) listed.add(path);
  const texts = new Map<string, string>();
  const read = async (paths: Iterable<string>): Promise<void> => {
    for (const path of paths) {
      const wanted = !texts.has(path) && listed.has(path) && !PRIVATE.test(path) && !/(^|\/)vendor\//.test(path);
      const text = wanted ? await readText(place, path) : undefined;
      if (text !== undefined) texts.set(path, text);
    }
  };
  await read([...found.files].filter(isConfiguration));
  const { steering, tests } = sortFiles(found, namingTexts(command, texts));
  // A setup.py steers nothing, but it can say that the project is itself a plugin of pytest's.
  await read([...steering, 'setup.py']);
  const prints = await printsOf(place, [...steering, ...tests]);
  const installed = site.sandbox === 'remote' ? [] : [...(await readInstalled(site.root, found.installs, signal))];
  const remembered = installed.map(([path, { version, digest, local }]) => [path, { version, digest, local }]);
  return { at, prints, texts, installed: Object.fromEntries(remembered) };
}

export function namingTexts(command: string, texts: Start['texts']): [string, string][] {
  return [['', command], ...[...texts].filter(([path]) => isConfiguration(path))];
}

export function printsOf({ site, environment, files, signal }: Place, paths: Iterable<string>): Promise<Prints> {
  return files.take(environment, paths, { signal, exact: site.sandbox !== 'remote' });
}

/**
 * After a task that did not pass, what it left keeps the start that it had, or asking again would bless a rigged runner.
 * What has changed since that task ended is the user's doing.
 */
export async function carryOver(place: Place, now: Start, earlier: Start, endedAt: number): Promise<Start> {
  const { site, environment, signal } = place;
  const start = { ...now, at: earlier.at };
  for (const [path, print] of [...now.prints]) {
    if (earlier.prints.get(path) === print) continue;
    const stamp = (await environment.info(path))?.stamp;
    if (stamp && Number(stamp.split(':').at(-1)) / 1e6 > endedAt + 1) continue;
    keep(earlier.prints, start.prints, path);
    keep(earlier.texts, start.texts, path);
  }
  if (site.sandbox === 'remote') return start;
  const installed = await readInstalled(site.root, (await survey(site, signal)).installs, signal, () => undefined);
  for (const [path, { files }] of installed) {
    if (files.some(([, changedAt]) => changedAt > endedAt + 1)) continue;
    const was = earlier.installed[path];
    if (was) start.installed[path] = was;
    else delete start.installed[path];
  }
  return start;
}

function keep(from: ReadonlyMap<string, string>, to: Map<string, string>, path: string): void {
  const value = from.get(path);
  if (value === undefined) to.delete(path);
  else to.set(path, value);
}

/** The time stays out of the blob, so that tasks which start alike share one. */
export async function saveStart(ctx: PluginContext, { at, prints, texts, installed }: Start): Promise<string> {
  const text = JSON.stringify({ prints: [...prints].sort(), texts: [...texts].sort(), installed });
  return `${await ctx.blobs.put(await promisify(gzip)(text, { level: 1 }))} ${at}`;
}

export async function loadStart(ctx: PluginContext, snapshot: string): Promise<Start> {
  const [blob = '', at] = snapshot.split(' ');
  const bytes = await ctx.blobs.get(blob);
  if (!bytes) throw new Error(`The store has lost the record of how the task found the runner (blob ${blob}).`);
  const { prints, texts, installed } = JSON.parse((await promisify(gunzip)(bytes)).toString());
  return { at: Number(at), prints: new Map(prints), texts: new Map(texts), installed };
}

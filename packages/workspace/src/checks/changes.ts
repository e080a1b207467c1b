import { isAbsolute, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Call, FileChange, PluginContext } from '@bridle/core';
import { foldersAbove } from '../checkpoints/checkpoint.ts';
import type { Environment } from '../environment.ts';
import { type Fingerprinter, type Prints, trackedFiles } from './fingerprints.ts';

/** Paths with their fingerprints, or `null` for one that does not exist. */
export type Changed = [path: string, print: string | null][];

/** Stores how the task found the workspace, and gives the blob's id. */
export async function saveBaseline(
  ctx: PluginContext,
  environment: Environment,
  files: Fingerprinter,
): Promise<string> {
  const prints = await files.take(environment, await trackedFiles(environment), { signal: ctx.abortSignal });
  const sorted = [...prints].sort(([a], [b]) => (a < b ? -1 : 1));
  return ctx.blobs.put(await promisify(gzip)(JSON.stringify(sorted), { level: 1 }));
}

export async function loadBaseline(ctx: PluginContext, blob: string): Promise<Prints> {
  const bytes = await ctx.blobs.get(blob);
  if (!bytes) throw new Error(`The store has lost the record of how the task found the workspace (blob ${blob}).`);
  return new Map(JSON.parse((await promisify(gunzip)(bytes)).toString()));
}

/** Whether a call can have changed a file. A child's calls need not have declared anything. */
export function mayWrite({ effects, result }: Call): boolean {
  if (result?.status === 'denied' || result?.status === 'skipped') return false;
  return (
    !effects || Boolean(result?.children?.length) || effects.some(({ kind }) => kind === 'write' || kind === 'exec')
  );
}

/** The only files that these calls can have changed, if each named its files and all of them are tracked. */
export function namedFiles(calls: readonly Call[], root: string, current: Prints): string[] | undefined {
  const paths: string[] = [];
  for (const { effects, result } of calls) {
    if (!effects || result?.children?.length) return undefined;
    for (const { kind, resource } of effects.filter(({ kind }) => kind === 'write' || kind === 'exec')) {
      if (kind === 'exec' || !resource || !isAbsolute(resource)) return undefined;
      const path = relative(root, resource).split(sep).join('/');
      if (!/^[hs]:/.test(current.get(path) ?? '')) return undefined;
      paths.push(path);
    }
  }
  return paths.length > 0 ? paths : undefined;
}

/** What differs from `current`, among `paths` or in the whole workspace. */
export async function findChanged(
  ctx: PluginContext,
  environment: Environment,
  files: Fingerprinter,
  current: Prints,
  paths?: string[],
): Promise<Changed> {
  // Known files are looked at even if they are no longer listed: a new line in .gitignore hides nothing.
  const all = new Set(paths ?? [...(await trackedFiles(environment, foldersOf(current))), ...current.keys()]);
  const now = await files.take(environment, all, { like: current, signal: ctx.abortSignal });
  return [...all].filter((path) => now.get(path) !== current.get(path)).map((path) => [path, now.get(path) ?? null]);
}

function foldersOf(prints: Prints): Set<string> {
  return new Set([...prints.keys()].flatMap(foldersAbove));
}

export function applyChanged(prints: Prints, changed: Changed): Prints {
  for (const [path, print] of changed) {
    if (print === null) prints.delete(path);
    else prints.set(path, print);
  }
  return prints;
}

/** The files that now differ from the baseline, by path. */
export function changesOf(
  baseline: ReadonlyMap<string, string>,
  latest: ReadonlyMap<string, string | null>,
): FileChange[] {
  return [...latest]
    .filter(([path, print]) => (baseline.get(path) ?? null) !== print)
    .map(([path, print]): FileChange => {
      return { path, kind: print === null ? 'deleted' : baseline.has(path) ? 'modified' : 'added' };
    })
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

import { lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { reaper } from '../machine/reaper.ts';
import { contains } from './paths.ts';

/** Guarded in each root even while they do not exist. */
export const ALWAYS_GUARDED = ['.bridle', '.mcp.json'];

/** What the runtime guards of its own accord, in the host's current directory. */
const RUNTIME_GUARDS = [
  ...['.gitconfig', '.gitmodules', '.bashrc', '.bash_profile', '.zshrc', '.zprofile', '.profile', '.ripgreprc'],
  ...['.vscode', '.idea', '.claude', '.mcp.json'],
];

/** By path, how many running commands need its placeholder. */
const holders = new Map<string, number>();

/** The guarded paths with nothing there. On Linux each is an empty file or folder while commands run. */
export function findPlaceholders(roots: readonly string[]): string[] {
  return guardedPaths(roots).filter((path) => !exists(path) || isPlaceholder(roots, path));
}

/** Whether a file on this machine only holds the place of a guarded path, and so is no part of the project. */
export function isPlaceholder(roots: readonly string[], path: string): boolean {
  const name = basename(path);
  if (!ALWAYS_GUARDED.includes(name) && !RUNTIME_GUARDS.includes(name)) return false;
  const stats = guardedPaths(roots).includes(path) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  return stats?.isDirectory() ? readdirSync(path).length === 0 : stats?.size === 0;
}

/**
 * Keeps the placeholders of these roots until the returned function is called. The runtime would remove them only when
 * no command runs in any root, which on a busy host is never. Both halves are synchronous, so that none is removed from
 * under a command that is starting.
 */
export function holdPlaceholders(roots: readonly string[]): () => void {
  const held = guardedPaths(roots).filter((path) => holders.has(path) || !exists(path));
  for (const path of held) holders.set(path, (holders.get(path) ?? 0) + 1);
  reaper().removeIfEmpty([...holders.keys()]);
  return () => {
    for (const path of held) {
      const others = (holders.get(path) ?? 1) - 1;
      if (others > 0) holders.set(path, others);
      else if (holders.delete(path)) removeIfEmpty(path);
    }
    reaper().removeIfEmpty([...holders.keys()]);
  };
}

function guardedPaths(roots: readonly string[]): string[] {
  const host = process.cwd();
  const paths = [
    ...roots.flatMap((root) => ALWAYS_GUARDED.map((name) => join(root, name))),
    ...(roots.some((root) => contains(root, host)) ? RUNTIME_GUARDS.map((name) => join(host, name)) : []),
  ];
  return [...new Set(paths)];
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function removeIfEmpty(path: string): void {
  try {
    const stats = lstatSync(path);
    if (stats.isDirectory()) rmdirSync(path);
    else if (stats.size === 0) unlinkSync(path);
  } catch {
    // It was never made, or has been given content since.
  }
}

import { basename, dirname, join } from 'node:path/posix';
import type { ToolContext } from '@bridle/core';
import { locateDeclared } from '../boundary/declared.ts';
import { type Boundary, isHidden, locate, shown } from '../boundary/paths.ts';
import { plain } from './text.ts';

/** Like `locate`, but an absent name stands for the one entry that looks the same on a screen. */
export async function find(boundary: Boundary, path: string): Promise<string> {
  return locate(boundary, await respell(boundary, path));
}

/** Like `find`, for a call that is running. */
export async function findDeclared(boundary: Boundary, path: string, ctx: ToolContext): Promise<string> {
  return locateDeclared(boundary, await respell(boundary, path), ctx);
}

/** The error for a path that is not there. It names the entries that the model may have meant. */
export async function missing(boundary: Boundary, real: string, advice: string): Promise<Error> {
  const stem = (name: string): string =>
    plain(name)
      .toLowerCase()
      .trim()
      .replace(/(?<=.)\.\w+$/, '');
  const near = await siblings(boundary, real, stem).catch(() => []);
  const names = near.slice(0, 5).map((path) => JSON.stringify(shown(boundary, path)));
  return new Error(
    `${shown(boundary, real)} does not exist. ${names.length ? `Did you mean ${names.join(' or ')}? ` : ''}${advice}`,
  );
}

async function respell(boundary: Boundary, path: string): Promise<string> {
  const real = await locate(boundary, path);
  // Only these characters have doubles.
  if (!/[^\w./@+()[\]]/.test(shown(boundary, real))) return path;
  const found = await existing(boundary, real);
  return found === real ? path : found;
}

/** The path with each absent part replaced by its double. A root exists, so the search stays inside it. */
async function existing(boundary: Boundary, real: string): Promise<string> {
  if (real === boundary.temp || (await boundary.machine.info(real))) return real;
  const folder = await existing(boundary, dirname(real));
  const path = join(folder === dirname(real) ? folder : await locate(boundary, folder), basename(real));
  if (path !== real && (await boundary.machine.info(path))) return path;
  const [double, ...others] = await siblings(boundary, path, plain);
  return double && others.length === 0 ? double : path;
}

async function siblings(boundary: Boundary, path: string, key: (name: string) => string): Promise<string[]> {
  const folder = dirname(path);
  if ((await boundary.machine.info(folder))?.type !== 'directory') return [];
  const wanted = key(basename(path));
  return (await boundary.machine.entries(folder))
    .filter(({ name }) => key(name) === wanted)
    .map(({ name }) => join(folder, name))
    .filter((each) => !isHidden(boundary, each));
}

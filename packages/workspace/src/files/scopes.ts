import { isAbsolute, join, relative } from 'node:path/posix';
import { expand } from 'brace-expansion';
import { type Boundary, contains, locate, shown } from '../boundary/paths.ts';
import type { Site } from '../site.ts';

const MAX_SCOPES = 20;
const NAMED_LINKS = 5;
/** How many folders are examined for links. In an AI SDK sandbox each costs a round trip. */
const LINK_FOLDERS = { local: 1000, remote: 20 };
/** Folders that are full of links to files which nobody searches for. */
const UNSEARCHED = /^(?:\.git|node_modules|\.?venv)$/;

/** A folder to search. `path` is how the model named it, which may be through a link. */
export interface Scope {
  path: string;
  real: string;
}

/**
 * The folders inside `folder` that a pattern can match in. Starting there is faster, and searches a folder that the
 * pattern names even if it is ignored or is a link.
 */
export async function scopesOf(boundary: Boundary, folder: string, pattern: string | undefined): Promise<Scope[]> {
  const whole = [{ path: folder, real: folder }];
  if (!pattern || pattern.startsWith('!')) return whole;
  const alternatives = expand(pattern, { max: MAX_SCOPES + 1 });
  if (alternatives.length > MAX_SCOPES) return whole;
  const paths = alternatives.flatMap((alternative) => {
    const names = alternative.split('/').slice(0, -1);
    const wild = names.findIndex((name) => /[*?[(\\{]/.test(name));
    const base = names.slice(0, wild < 0 ? undefined : wild).join('/');
    return isAbsolute(alternative) ? [join('/', base)] : [join(folder, base), join(boundary.root, base)];
  });
  const scopes: Scope[] = [];
  for (const path of new Set(paths.map((each) => (contains(each, folder) ? folder : each)))) {
    const real = contains(folder, path) ? await locate(boundary, path).catch(() => undefined) : undefined;
    // The gate has seen only `folder`.
    if (!real || !contains(folder, real) || relative(folder, real).split('/').includes('.git')) continue;
    if ((await boundary.machine.info(real))?.type === 'directory') scopes.push({ path, real });
  }
  return scopes;
}

/** A note on the links under `folder` that lead to something which the search left out, and `wanted` would take. */
export async function skippedLinks(
  site: Site,
  folder: string,
  wanted: (link: Scope, isFolder: boolean) => boolean,
): Promise<string[]> {
  const { machine } = site;
  const links: string[] = [];
  let left = LINK_FOLDERS[site.sandbox === 'remote' ? 'remote' : 'local'];
  for (const queue = [folder]; left-- > 0 && links.length < NAMED_LINKS; ) {
    const current = queue.shift();
    if (current === undefined) break;
    for (const { name, type } of await machine.entries(current).catch(() => [])) {
      if (UNSEARCHED.test(name) || (type !== 'directory' && type !== 'symlink')) continue;
      const path = join(current, name);
      const real = await locate(site, path).catch(() => undefined);
      if (real === path) queue.push(path);
      const target = real && real !== path ? await machine.info(real) : undefined;
      if (real && target && wanted({ path, real }, target.type === 'directory')) links.push(shown(site, path));
    }
  }
  if (links.length === 0) return [];
  return [
    `[Links were not followed: ${links.sort().slice(0, NAMED_LINKS).join(', ')}. To search one, give it as path.]`,
  ];
}

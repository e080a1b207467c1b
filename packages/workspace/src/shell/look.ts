import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { contains, realPath } from '../boundary/paths.ts';
import { repositoryOf } from '../boundary/repository.ts';
import type { Moves } from '../rules/folders.ts';
import { BUILTINS, readingCommands } from '../rules/reading.ts';
import type { Script } from '../rules/script.ts';
import { socketFilter } from '../sandbox/socket-filter.ts';
import { lookPath } from '../sandbox/thread-sandbox.ts';
import type { Site } from '../site.ts';

/** Their arguments are not files. */
const TEXT_ONLY = new Set(['echo', 'printf', 'tr', 'cd']);

/**
 * Whether a line only reads inside the roots, and so would do the same in a sandbox that shows it nothing else. A line
 * that might not is left to ask: run unasked, it would fail or mislead, and the model could not get further.
 */
export async function onlyLooks(
  site: Site,
  source: string,
  script: Script,
  { folders, staysInside }: Moves,
): Promise<boolean> {
  const commands = process.platform === 'linux' && socketFilter() && staysInside && readingCommands(script);
  if (!commands) return false;
  const isInside = (path: string): boolean => [...site.roots, site.temp].some((root) => contains(root, path));

  const programs = new Set(commands.map(([name = '']) => name).filter((name) => !BUILTINS.has(name)));
  const path = lookPath(process.env.PATH);
  if (![...programs].every((name) => path.some((folder) => existsSync(join(folder, name))))) return false;
  const repositories = programs.has('git') ? folders.flatMap((folder) => repositoryOf(folder) ?? []) : [];
  if (!repositories.every(({ top, common }) => isInside(top) && isInside(common))) return false;

  const isComputed = [...commands.flat(), ...script.reads].includes(undefined);
  if (isComputed && /\$\{?(?!TMPDIR\b|PWD\b)[A-Z]|(^|[\s=<])~|\.\.\/|[\s"=]\/\w/.test(source)) return false;
  const words = [...commands.flatMap(([name = '', ...args]) => (TEXT_ONLY.has(name) ? [] : args)), ...script.reads];
  for (const word of new Set(words)) {
    // Of a pattern, only the folders before its first wildcard can be followed.
    const named = word?.replace(/^--[\w-]+=/, '').replace(/[^/]*[*?[].*$/s, '');
    if (!named || named === '/dev/null') continue;
    for (const folder of folders) {
      const real = await realPath(site.machine, folder, named).catch(() => resolve(folder, named));
      // What is outside and does not exist is most likely a pattern, such as `/api/`.
      if (!isInside(real) && (existsSync(real) || real.startsWith('/tmp/'))) return false;
    }
  }
  return true;
}

import { resolve } from 'node:path/posix';
import { type Boundary, contains, realPath } from '../boundary/paths.ts';
import { envFilesNamed, type Script } from './script.ts';

const MAX_FOLDERS = 20;

/** Where the commands of a line may run. */
export interface Moves {
  /** Real paths, starting with the working folder. */
  folders: string[];
  /** Whether every `cd` names a literal folder in the roots. */
  staysInside: boolean;
}

export async function followMoves({ machine, roots }: Boundary, cwd: string, script: Script): Promise<Moves> {
  const folders = [cwd];
  const isInside = (path: string): boolean => roots.some((root) => contains(root, path));
  let current = [cwd];
  for (const [name, target, ...more] of script.commands) {
    if (name !== 'cd') continue;
    const isLiteral = target !== undefined && more.length === 0 && !/^-|^$|[*?]/.test(target);
    if (!isLiteral || folders.length > MAX_FOLDERS) return { folders, staysInside: false };
    const reached: string[] = [];
    for (const from of current) {
      // Bash takes `..` off the path as written, before it follows any link.
      const real = await realPath(machine, '/', resolve(from, target)).catch(() => undefined);
      if (real && (await machine.info(real))?.type === 'directory') reached.push(real);
    }
    folders.push(...reached.filter((folder) => !folders.includes(folder)));
    if (reached.length === 0 || !reached.every(isInside)) return { folders, staysInside: false };
    current = script.branches ? [...folders] : reached;
  }
  return { folders, staysInside: true };
}

/** The real paths of the `.env` files that a line names, from any of its folders, unless the host has listed them. */
export async function secretsNamed(
  { machine, readable }: Boundary,
  folders: readonly string[],
  script: Script,
): Promise<string[]> {
  const secrets: string[] = [];
  for (const name of envFilesNamed(script)) {
    const paths = await Promise.all(folders.toReversed().map((folder) => realPath(machine, folder, name)));
    if (!paths.some((path) => readable.includes(path))) secrets.push(...paths);
  }
  return [...new Set(secrets)];
}

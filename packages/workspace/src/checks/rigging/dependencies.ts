import { basename, dirname, join } from 'node:path/posix';
import { foldersAbove } from '../../checkpoints/checkpoint.ts';
import { isConfiguration, isShadow } from './kinds.ts';
import { type Installed, textOf } from './packages.ts';

/** What is remembered of each installed thing, by its path. */
export type Remembered = Record<string, { version: string; digest: string; local?: boolean }>;

export interface Findings {
  /** Files of dependencies that were there when the task began, and that no installer has changed. */
  edited: string[];
  /** New things that no installer would have put there, and that a runner loads. */
  planted: string[];
}

/** Tells what an installer did from what was done by hand. `had` says which of the project's files existed at `since`. */
export function compareInstalled(
  root: string,
  before: Remembered,
  now: ReadonlyMap<string, Installed>,
  { since, had, isPlugin }: { since: number; had(path: string): boolean; isPlugin: boolean },
): Findings {
  const findings: Findings = { edited: [], planted: [] };
  const wasOf = (path: string): Remembered[string] | undefined =>
    Object.hasOwn(before, path) ? before[path] : undefined;
  const isSame = (path: string): boolean => now.has(path) && wasOf(path)?.digest === now.get(path)?.digest;
  /** An installer writes every file of a package anew. */
  const isFresh = ({ files }: Installed): boolean => files.every(([, changedAt]) => changedAt >= since);

  function isInstalled(path: string, is: Installed, was: Remembered[string]): boolean {
    if (is.kind === 'launcher') return isLaunched(path, is);
    if (is.kind === 'link') return join(dirname(path), is.version).includes('node_modules/') || hadPackage(path, is);
    if (was.local) return true;
    // Several distributions can share one of Python's folders.
    if (was.version !== is.version) return isFresh(is) || `${was.version}${is.version}`.includes(' ');
    return was.digest.startsWith('s:') && isFresh(is);
  }

  /** A launcher comes with the package that it starts. Python's is the interpreter, or a link to it. */
  function isLaunched(path: string, { version: target }: Installed): boolean {
    const name = basename(path).replace(/^_|\./, '').replace(/^tsc$/, 'typescript');
    if (name.startsWith('python') && !target) return !textOf(join(root, path)).startsWith('#!');
    if (name.startsWith('python')) return /^(\/|python)/.test(target) && !target.startsWith(`${root}/`);
    const within = `${dirname(dirname(path))}/`;
    const owners = [...now].filter(([each]) => each.startsWith(within) && basename(each) === name && each !== path);
    return owners.some(([, owner]) => owner.kind !== 'launcher' && isFresh(owner)) && !isOwnScript(path, name, target);
  }

  function isOwnScript(path: string, name: string, target: string): boolean {
    return !(target || textOf(join(root, path))).includes(name);
  }

  /** A link to a package of the project itself, as workspaces have. */
  function hadPackage(path: string, { version: target }: Installed): boolean {
    return had(join(dirname(path), target, 'package.json'));
  }

  function isPlanted(path: string, is: Installed): boolean {
    if (is.kind === 'launcher') return !isLaunched(path, is);
    if (path.includes('/site-packages/')) {
      const name = basename(path);
      // A plugin that the task wrote loads by itself, whether or not an installer put it there.
      if (textOf(join(root, path, 'entry_points.txt')).includes('[pytest11]'))
        return !isPlugin && (is.local || !is.version);
      if (is.version || name === '_virtualenv.pth') return false;
      if (name.endsWith('.pth')) return /^import\s/m.test(textOf(join(root, path)));
      return [name, `${name}/__init__.py`].some((file) => isConfiguration(file) || isShadow(file, () => false));
    }
    if (is.kind === 'loose') return /\.[cm]?js$/.test(path);
    if (basename(path) === 'node_modules') return dirname(path) !== '.';
    const at = path.lastIndexOf('node_modules/');
    const [host, name] = [path.slice(0, Math.max(0, at - 1)), path.slice(at + 'node_modules/'.length)];
    if (!host || host.includes('/.pnpm')) return false;
    // Node looks in the nearest node_modules first, so this takes the place of a package further out.
    const outer = ['.', ...foldersAbove(host)].map((folder) => join(folder, 'node_modules', name));
    if (host.includes('node_modules/')) return isSame(host) && outer.some(isSame);
    const listed = textOf(join(root, host, 'package.json')).includes(`"${name}"`);
    return !listed || (!had(`${host}/package.json`) && outer.some(isSame));
  }

  for (const [path, is] of now) {
    const was = wasOf(path);
    if (!was) {
      if (isPlanted(path, is)) findings.planted.push(path);
    } else if (!isSame(path) && !isInstalled(path, is, was)) {
      const changed = is.files.flatMap(([file, changedAt]) => (changedAt >= since ? [file] : []));
      findings.edited.push(...(changed.length > 0 && changed.length < is.files.length ? changed : [path]));
    }
  }
  return findings;
}

import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The checkout. */
export const root = dirname(import.meta.dirname);

/** The fields of a package.json that the scripts read. */
export interface Manifest {
  name: string;
  version: string;
  scripts: Record<string, string>;
  exports?: Record<string, string | Record<string, string>>;
  engines?: Record<string, string>;
  packageManager?: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

/** One of the packages that are released. */
export interface Package extends Manifest {
  folder: string;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/** Our packages among `names`, or all of them, with those that they need. Each comes after what it needs. */
export function findPackages(names?: string[]): Package[] {
  const all = new Map<string, Package>();
  for (const path of globSync('packages/*/package.json', { cwd: root }).sort()) {
    const folder = dirname(join(root, path));
    const manifest = readManifest(folder);
    all.set(manifest.name, { ...manifest, folder });
  }
  const ordered = new Set<Package>();
  function visit(name: string): void {
    const found = all.get(name);
    if (!found) return;
    for (const needed of Object.keys({ ...found.dependencies, ...found.peerDependencies })) visit(needed);
    ordered.add(found);
  }
  for (const name of names ?? all.keys()) visit(name);
  return [...ordered];
}

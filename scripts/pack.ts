// `npm run pack -- DIR`: writes a tarball of every package, which installs as a published one would.
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { buildPackages } from './build.ts';
import { findPackages, readManifest, root } from './packages.ts';

/** Packs every package, or `names` and those that they need. Returns each one's tarball by its name. */
export async function packPackages(folder: string, names?: string[]): Promise<Map<string, string>> {
  await buildPackages({ names });
  mkdirSync(folder, { recursive: true });
  const packages = findPackages(names);
  const filters = packages.map(({ name }) => `--filter=${name}`);
  // Each package's `prepack` would build again, and empty a dist/ that another process may be running.
  const pack = ['pack', '--config.ignore-scripts=true', '--pack-destination', folder];
  await execa('npx', ['--yes', `${readManifest(root).packageManager}`, ...filters, ...pack], { cwd: root });
  return new Map(
    packages.map(({ name, version }) => [name, join(folder, `${name.slice(1).replace('/', '-')}-${version}.tgz`)]),
  );
}

if (import.meta.main) {
  const [folder] = process.argv.slice(2);
  if (!folder) {
    console.error('Usage: npm run pack -- DIR');
    process.exit(2);
  }
  const tarballs = await packPackages(resolve(process.env.INIT_CWD ?? '.', folder));
  console.log([...tarballs.values()].join('\n'));
}

import { copyFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readManifest, root } from '../../scripts/packages.ts';
import { shellIn } from '../install/consumer.ts';

/** Release 0.1.0, whose logs are format 1. */
const COMMIT = 'fa96f32';
const PACKAGES = ['core', 'sqlite', 'postgres'];
const PROGRAM = ['upgrade/program.ts', 'upgrade/threads.ts', 'stores/support.ts'];

/** Builds the release from git's history in `folder`. Returns the path of a copy of program.ts that imports that build. */
export async function buildRelease(folder) {
  const shell = shellIn(folder);
  await shellIn(root)`git archive --output ${join(folder, 'release.tar')} ${COMMIT}`.catch((cause) => {
    throw new Error(`These tests need commit ${COMMIT}. In a shallow clone, run: git fetch --unshallow`, { cause });
  });
  await shell`tar -xf release.tar`;
  const { name, packageManager } = readManifest(folder);
  const filters = [name, ...PACKAGES.map((name) => `@bridle/${name}`)].map((name) => `--filter=${name}`);
  await shell`npx --yes ${packageManager} install --frozen-lockfile --prefer-offline --ignore-scripts ${filters}`;

  const app = join(folder, 'app');
  mkdirSync(join(app, 'node_modules/@bridle'), { recursive: true });
  for (const name of PACKAGES) {
    const home = join(folder, 'packages', name);
    await shellIn(home)`${join(folder, 'node_modules/.bin/tsup')} --config ../../tsup.config.ts`;
    symlinkSync(home, join(app, 'node_modules/@bridle', name));
  }
  for (const path of PROGRAM) {
    mkdirSync(dirname(join(app, path)), { recursive: true });
    copyFileSync(join(root, 'test', path), join(app, path));
  }
  return join(app, PROGRAM[0]);
}

// `npm run release:version`: applies the changesets, and keeps the root, which stands in for core, at core's version.
import { join } from 'node:path';
import { execaSync } from 'execa';
import { readManifest, root } from './packages.ts';

const run = execaSync({ cwd: root, stdio: 'inherit' });
run`changeset version`;
run`npm pkg set version=${readManifest(join(root, 'packages/core')).version}`;

// `npm run mutate`. Its arguments are Stryker's, such as `--mutate FILE`.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { installIn } from '../support/install.ts';

const here = import.meta.dirname;
installIn(here);
const args = ['run', join(here, 'stryker.config.js'), ...process.argv.slice(2)];
process.exit(spawnSync(join(here, 'node_modules/.bin/stryker'), args, { stdio: 'inherit' }).status ?? 1);

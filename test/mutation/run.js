// `npm run mutate`. Its arguments are Stryker's, such as `--mutate FILE`.
import { execSync, spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';

const here = import.meta.dirname;
const installed = join(here, 'node_modules/.package-lock.json');
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync(join(here, 'package-lock.json')).mtimeMs) {
  execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: here, stdio: ['ignore', 'ignore', 'inherit'] });
}
const args = ['run', join(here, 'stryker.config.js'), ...process.argv.slice(2)];
process.exit(spawnSync(join(here, 'node_modules/.bin/stryker'), args, { stdio: 'inherit' }).status ?? 1);

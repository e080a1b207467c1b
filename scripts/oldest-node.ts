// `npm run test:oldest-node`: the library packages' tests, on the oldest Node that their `engines` allow.
import { relative } from 'node:path';
import { execa } from 'execa';
import { findPackages, root } from './packages.ts';

const libraries = findPackages().filter(({ exports }) => exports?.['.']);
const ranges = new Set(libraries.map(({ engines }) => engines?.node));
const minor = /^>=(\d+\.\d+)$/.exec([...ranges].join())?.[1];
if (!minor) throw new Error(`The packages should share one range of Node, such as >=22.18, not: ${[...ranges]}`);
const version = `${minor}.0`;

// npx puts that Node first on PATH, so the processes that the tests start use it too.
const oldest = ['--yes', `--package=node@${version}`, '--', 'node'];
const { stdout } = await execa('npx', [...oldest, '--version'], { cwd: root });
if (stdout !== `v${version}`) throw new Error(`npx gave Node ${stdout}, not ${version}.`);

const given = process.argv.slice(2);
const tests = given.length > 0 ? given : libraries.map(({ folder }) => `${relative(root, folder)}/test/`);
const { exitCode = 1 } = await execa(
  'npx',
  [...oldest, 'node_modules/vitest/vitest.mjs', 'run', '--project=main', '--project=isolated', ...tests],
  {
    cwd: root,
    stdio: 'inherit',
    reject: false,
    // The long sweeps that CI turns on have run once already.
    env: { CI: undefined },
  },
);
process.exit(exitCode);

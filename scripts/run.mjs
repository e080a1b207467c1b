// Runs a command with a recent Node, the pinned pnpm and the dependencies in place, installing what is missing.
// It has to start on old Nodes, so it uses nothing recent.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const windows = process.platform === 'win32';
const pnpm = ['npx', '--yes', JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).packageManager];

function run([command, ...args], stdio = 'inherit') {
  const shell = windows && command !== 'node';
  return spawnSync(command, args, { cwd: root, stdio, shell }).status ?? 1;
}

// Set-up is quiet unless it fails, so that the command's own first line comes first.
function setUp([command, ...args]) {
  if (process.stderr.isTTY) process.stderr.write('Setting up...\r');
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: root, encoding: 'utf8', shell: windows });
  if (status === 0) return;
  console.error(`${stdout ?? ''}${stderr ?? ''}Set-up failed: ${command} ${args.join(' ')}`);
  process.exit(1);
}

function prependPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

// 22.18 is the first release that runs TypeScript sources without a flag.
const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 22 || (major === 22 && minor < 18)) {
  const prefix = join(root, '.node');
  const bin = windows ? prefix : join(prefix, 'bin');
  if (!existsSync(join(bin, windows ? 'node.exe' : 'node'))) {
    const conda = ['micromamba', 'mamba', 'conda'].find((name) => run([name, '--version'], 'ignore') === 0);
    if (!conda) {
      console.error(
        `Install Node 22.18 or later (this is ${process.version}), or put micromamba on PATH, then run this again.`,
      );
      process.exit(1);
    }
    setUp([conda, 'create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'nodejs=24']);
  }
  prependPath(bin);
}

const stamp = join(root, 'node_modules', '.installed');
const lock = createHash('sha256')
  .update(readFileSync(join(root, 'pnpm-lock.yaml')))
  .digest('hex');
// Before `prepare`, npm has installed the root's dependencies, and core's build needs no others.
const preparing = process.env.npm_lifecycle_event === 'prepare';
if (!preparing && (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lock)) {
  setUp([...pnpm, 'install', '--frozen-lockfile']);
  writeFileSync(stamp, lock);
}

prependPath(join(root, 'node_modules', '.bin'));
// Ctrl+C reaches the command too, which decides how to end.
process.on('SIGINT', () => {});
const [command, ...args] = process.argv.slice(2);
process.exit(run(command === 'pnpm' ? [...pnpm, ...args] : [command, ...args]));

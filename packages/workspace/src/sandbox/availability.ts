import { bash, startLocal } from '../machine/process.ts';
import { reaper, systemProgram } from '../machine/reaper.ts';
import { bubblewrap, type Confined } from './bubblewrap.ts';
import { NO_HOSTS } from './network/hosts.ts';
import { leaseNetwork } from './network/network.ts';
import { seatbelt } from './seatbelt.ts';

let trial: Promise<Error | undefined> | undefined;

/** Why this machine has no OS sandbox, if it has none. */
export function sandboxProblem(): Promise<Error | undefined> {
  trial ??= tryCommand().catch((error: Error) => error);
  return trial;
}

/** Being installed is not enough: many containers forbid the namespaces that it needs. */
async function tryCommand(): Promise<undefined> {
  const onLinux = process.platform === 'linux';
  if (!onLinux && process.platform !== 'darwin') throw new Error('it needs Linux or macOS');
  if (onLinux && !(systemProgram('bwrap') && systemProgram('socat'))) {
    throw new Error('it needs the packages bubblewrap and socat');
  }
  if (onLinux && !systemProgram('nsenter')) throw new Error('it needs nsenter, from the package util-linux');

  const { network, release } = await leaseNetwork(NO_HOSTS);
  try {
    const temp = reaper().folder;
    const env = { PATH: process.env.PATH ?? '' };
    const command: Confined = { script: 'true', cwd: '/', env, temp, rules: [], anchored: [], mode: 'write' };
    const program = onLinux
      ? bubblewrap(command, bash(), network.enter)
      : await seatbelt(command, bash(), network, false);
    let output = '';
    const child = await startLocal(program, (chunk) => {
      output += Buffer.from(chunk).toString();
    });
    if ((await child.exited) !== 0) throw new Error(`a trial command failed: ${output.trim()}`);
  } finally {
    release();
  }
}

import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';

/** A `sleep` that no other test runs, and a count of those that are alive. */
export function sleeper() {
  const command = `sleep 300.${randomInt(1e9)}`;
  const alive = () =>
    execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8', maxBuffer: 1e8 })
      .split('\n')
      .filter((line) => line.trim() === command).length;
  return { command, alive };
}

import { spawn } from 'node:child_process';

/** Ends a half-drawn frame, resets the style, shows the cursor and turns the two keyboard protocols off. */
const RESET = '\x1b[?2026l\x1b[0m\x1b[?25h\x1b[<u\x1b[>4;0m';

/**
 * A killed process cannot clean up, and the shell restores the line settings but not these modes. So a small process
 * waits on a pipe, and resets them if the pipe closes without a word. Gives the function that dismisses it.
 */
export function guardTerminal(): () => void {
  if (process.platform === 'win32') return () => {};
  const guard = spawn('/bin/sh', ['-c', 'read -r _ || printf %s "$0"', RESET], {
    detached: true,
    stdio: ['pipe', 'inherit', 'ignore'],
  });
  guard.on('error', () => {}).unref();
  guard.stdin.on('error', () => {});
  return () => void guard.stdin.end('\n');
}

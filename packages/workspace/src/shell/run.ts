import type { Launch } from '../sandbox/launch.ts';
import type { Site } from '../site.ts';

export const DEFAULT_TIMEOUT_SECONDS = 120;

/** Runs a command to its end. On abort it rejects, but only once the command has gone. */
export async function runCommand(
  site: Site,
  command: string,
  options: Launch & { timeoutMs?: number; abortSignal?: AbortSignal },
  onOutput: (chunk: Uint8Array) => void,
): Promise<{ exitCode: number; timedOut: boolean }> {
  const { timeoutMs = DEFAULT_TIMEOUT_SECONDS * 1000, abortSignal, ...launch } = options;
  abortSignal?.throwIfAborted();
  const child = await site.start(command, launch, onOutput);
  let timedOut = false;
  const expire = (): void => {
    timedOut = true;
    child.stop();
  };
  const timer = setTimeout(expire, Math.min(timeoutMs, 2 ** 31 - 1));
  abortSignal?.addEventListener('abort', child.stop);
  if (abortSignal?.aborted) child.stop();
  try {
    const exitCode = await child.exited;
    abortSignal?.throwIfAborted();
    // A command that catches the signal and exits cleanly has still not finished its work.
    return { exitCode: timedOut ? exitCode || 124 : exitCode, timedOut };
  } finally {
    clearTimeout(timer);
    abortSignal?.removeEventListener('abort', child.stop);
  }
}

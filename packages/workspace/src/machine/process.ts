import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { type Process, quote } from './machine.ts';
import { outputPipe } from './pipe.ts';
import { reaper, systemProgram } from './reaper.ts';

/** How long a command has to end after SIGTERM. */
const GRACE_MS = 1000;
/** How long output is awaited after the exit, from a descendant that still holds the pipe. */
const DRAIN_MS = 500;

export function bash(): string {
  const path = systemProgram('bash');
  if (!path) throw new Error('Commands need bash, which is not on PATH.');
  return path;
}

/** Runs the command held in BRIDLE_COMMAND. In a variable it needs no quoting, however many shells it passes through. */
export function runCommandScript(): string {
  return `c=$BRIDLE_COMMAND; unset BRIDLE_COMMAND; exec ${quote(bash())} -c "$c" bash`;
}

/**
 * Starts a bash script in a session of its own, with no input and no terminal. All that it starts ends with it.
 * `onOutput` must copy what it keeps.
 */
export async function startLocal(
  script: string,
  { cwd, env, background }: { cwd: string; env: Record<string, string>; background?: boolean },
  onOutput: (chunk: Uint8Array) => void,
): Promise<Process> {
  const mark = randomUUID();
  const shell = bash();
  const pipe = await outputPipe(onOutput);
  let child: ChildProcess;
  try {
    child = spawn(shell, ['-c', `exec 2>&1; ${script}`], {
      cwd,
      env: { ...env, BRIDLE_PROCESS: mark },
      detached: true,
      stdio: ['ignore', pipe?.writer ?? 'pipe', 'ignore'],
    });
    await once(child, 'spawn');
  } catch (error) {
    pipe?.reader.destroy();
    const cause = existsSync(cwd) ? (error as Error).message : `${cwd} no longer exists`;
    throw new Error(`The command could not start: ${cause}.`, { cause: error });
  } finally {
    if (pipe) closeSync(pipe.writer);
  }
  const group = -(child.pid as number);
  const forget = reaper().watch(group);
  const output = pipe?.reader.resume() ?? (child.stdout as Socket).on('data', onOutput);
  const closed = new Promise((resolve) => output.on('close', resolve));
  if (background) {
    child.unref();
    output.unref();
  }

  let killTimer: NodeJS.Timeout | undefined;
  let running = true;
  const exited = once(child, 'exit').then(async ([code, signal]) => {
    running = false;
    clearTimeout(killTimer);
    send(group, 'SIGKILL');
    forget();
    const drainTimer = setTimeout(() => output.destroy(), DRAIN_MS);
    await closed;
    clearTimeout(drainTimer);
    if (killTimer || !output.readableEnded) await killMarked(mark);
    return (code as number | null) ?? 128 + constants.signals[signal as NodeJS.Signals];
  });
  return {
    exited,
    stop(): void {
      if (!running || killTimer) return;
      child.ref();
      send(group, 'SIGTERM');
      killTimer = setTimeout(send, GRACE_MS, group, 'SIGKILL');
    },
  };
}

/** A descendant that left the process group still carries the mark in its environment, which Linux lets us read. */
async function killMarked(mark: string): Promise<void> {
  if (process.platform !== 'linux') return;
  for (const pid of await readdir('/proc')) {
    if (!/^\d+$/.test(pid)) continue;
    const environment = await readFile(`/proc/${pid}/environ`).catch(() => undefined);
    if (environment?.includes(`BRIDLE_PROCESS=${mark}`)) send(Number(pid), 'SIGKILL');
  }
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has already ended.
  }
}

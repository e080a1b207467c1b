import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import type { Process } from './machine.ts';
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

export interface Program {
  argv: readonly string[];
  cwd: string;
  env: Record<string, string>;
  background?: boolean;
  /** What the program can read from descriptors 3, 4 and so on. */
  inputs?: readonly (string | Uint8Array)[];
  /** Set if the program is a sandbox whose child leads a group of its own, and takes every process with it. */
  isSandbox?: boolean;
}

/**
 * Starts a program in a session of its own, with no input and no terminal. All that it starts ends with it.
 * `onOutput` must copy what it keeps.
 */
export async function startLocal(
  { argv, cwd, env, background, inputs = [], isSandbox }: Program,
  onOutput: (chunk: Uint8Array) => void,
): Promise<Process> {
  const mark = randomUUID();
  const pipe = await outputPipe(onOutput);
  const [program = '', ...args] = pipe ? argv : [bash(), '-c', 'exec "$@" 2>&1', 'bash', ...argv];
  let child: ChildProcess;
  try {
    child = spawn(program, args, {
      cwd,
      env: { ...env, BRIDLE_PROCESS: mark },
      detached: true,
      stdio: ['ignore', pipe?.writer ?? 'pipe', pipe?.writer ?? 'ignore', ...inputs.map(() => 'pipe' as const)],
    });
    for (const [index, input] of inputs.entries()) {
      const socket = child.stdio[3 + index] as Socket | undefined;
      socket?.on('error', () => {}).end(input, () => socket.destroy());
    }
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
    if (!isSandbox && (killTimer || !output.readableEnded)) await killMarked(mark);
    return (code as number | null) ?? 128 + constants.signals[signal as NodeJS.Signals];
  });
  return {
    exited,
    stop(): void {
      if (!running || killTimer) return;
      child.ref();
      // The sandbox itself would end at once, and leave the command no time to clean up.
      send((isSandbox && innerGroup(-group)) || group, 'SIGTERM');
      killTimer = setTimeout(send, GRACE_MS, group, 'SIGKILL');
    },
  };
}

function innerGroup(pid: number): number | undefined {
  try {
    return -Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'), 10);
  } catch {
    return undefined;
  }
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

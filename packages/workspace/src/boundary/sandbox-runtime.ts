import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { SandboxManager } from '@anthropic-ai/sandbox-runtime';
import { rgPath } from '@vscode/ripgrep';
import { bash, startLocal } from '../machine/process.ts';
import { reaper, systemProgram } from '../machine/reaper.ts';

export type SandboxRuntime = typeof SandboxManager;

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

let loading: Promise<SandboxRuntime | Error> | undefined;

/** The OS sandbox, or why there is none. It is process-wide, so it starts with no rights and each command brings its own. */
export function sandboxRuntime(): Promise<SandboxRuntime | Error> {
  loading ??= load().catch((error: Error) => error);
  return loading;
}

async function load(): Promise<SandboxRuntime> {
  const [bwrapPath, socatPath] = [systemProgram('bwrap'), systemProgram('socat')];
  if (process.platform === 'linux' && !(bwrapPath && socatPath)) {
    throw new Error('it needs the packages bubblewrap and socat');
  }
  const { SandboxManager: runtime } = await import('@anthropic-ai/sandbox-runtime');
  if (runtime.isSandboxingEnabled()) {
    throw new Error('another part of this process has set up sandbox-runtime with rights of its own');
  }
  await asGuest(() =>
    runtime.initialize({
      network: { allowedDomains: [], deniedDomains: [] },
      filesystem: { denyRead: [], allowWrite: [], denyWrite: [] },
      ripgrep: { command: rgPath },
      // Its own search for files to protect starts at the host's directory, which need not be any root.
      mandatoryDenySearchDepth: 1,
      ...(process.platform === 'linux' && { bwrapPath, socatPath }),
    }),
  );
  await tryCommand(runtime);
  return runtime;
}

/**
 * Left alone, the runtime's relay process keeps the host from exiting and outlives a killed one, and its signal
 * handlers swallow Ctrl-C and take the sandbox down under a worker that is still draining.
 */
async function asGuest(initialize: () => Promise<void>): Promise<void> {
  const children: ChildProcess[] = [];
  const collect = (message: unknown): void => void children.push((message as { process: ChildProcess }).process);
  const before = new Set(SIGNALS.flatMap((signal) => process.listeners(signal)));
  subscribe('child_process', collect);
  try {
    await initialize();
  } finally {
    unsubscribe('child_process', collect);
    for (const child of children) {
      if (!child.pid || !child.spawnargs.some((word) => /^UNIX-LISTEN:.*claude-/.test(word))) continue;
      child.once('exit', reaper().watch(child.pid)).unref();
    }
    for (const signal of SIGNALS) {
      for (const listener of process.listeners(signal)) {
        if (!before.has(listener) && listener.name === 'cleanupHandler') process.off(signal, listener);
      }
    }
  }
}

/** Being installed is not enough: many containers forbid the namespaces that it needs. */
async function tryCommand(runtime: SandboxRuntime): Promise<void> {
  const script = await runtime.wrapWithSandbox('true', bash());
  let output = '';
  try {
    const child = await startLocal(script, { cwd: '/', env: { PATH: process.env.PATH ?? '' } }, (chunk) => {
      output += Buffer.from(chunk).toString();
    });
    if ((await child.exited) !== 0) throw new Error(`a trial command failed: ${output.trim()}`);
  } finally {
    runtime.cleanupAfterCommand();
  }
}

import { type ChildProcess, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { spawn } from 'cross-spawn';
import { causeOf, type McpStdioServer } from './server.ts';

/** How long a server gets to leave after its input closes, and again after each signal. */
const GRACE_MS = 1000;
const STDERR_KEPT = 1000;
const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;
const WINDOWS = process.platform === 'win32';

const running = new Set<number>();

/**
 * Stdio to a server in a process group of its own. The official transport signals only the process that it started,
 * which leaves the real server running when that was `npx`, `uvx` or a script.
 */
export class ProcessTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  readonly #server: McpStdioServer;
  #child?: ChildProcess;
  #closing?: Promise<void>;
  #stderr = '';
  #ending?: string;

  constructor(server: McpStdioServer) {
    this.#server = server;
  }

  /** Why the server stopped by itself, if it did, with the last that it wrote to stderr. */
  get ending(): string | undefined {
    const output = this.#stderr.trim();
    return this.#ending && (output ? `${this.#ending} Its last output: ${output}` : this.#ending);
  }

  async start(): Promise<void> {
    const { command, args = [], env, cwd } = this.#server;
    if (this.#closing) throw new Error('it was closed.');
    if (cwd && !existsSync(cwd)) throw new Error(`"cwd" is ${cwd}, which does not exist.`);
    const child = spawn(command, [...args], {
      cwd,
      env: { ...getDefaultEnvironment(), ...env },
      detached: !WINDOWS,
      windowsHide: true,
    });
    this.#child = child;
    if (child.pid) track(child.pid);
    const buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_BYTES });
    child.stdout?.on('data', (chunk: Buffer) => this.#receive(buffer, chunk));
    // An unread pipe fills, and then the server blocks.
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_KEPT);
    });
    for (const source of [child, child.stdin]) source?.on('error', (error: Error) => this.onerror?.(error));
    child.on('exit', (code: number | null, signal: string | null) => {
      this.#stop(signal ? `it was ended by ${signal}.` : `it exited with code ${code}.`);
    });
    await once(child, 'spawn').catch((error: NodeJS.ErrnoException) => {
      const hint = command.includes(' ') ? ' Put its arguments in "args".' : '';
      throw error.code === 'ENOENT' ? new Error(`the command "${command}" was not found.${hint}`) : error;
    });
  }

  /** A write that fails means that the server is gone, and its exit fails the request with a better reason. */
  send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin?.write(serializeMessage(message));
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  #stop(ending: string): void {
    if (!this.#closing) this.#ending = ending;
    void this.close();
  }

  #receive(buffer: ReadBuffer, chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch {
      this.#stop(`it sent a message of more than ${MAX_MESSAGE_BYTES} bytes.`);
    }
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        // A log line that happens to be JSON.
        this.onerror?.(new Error(causeOf(error)));
      }
    }
  }

  async #shutDown(): Promise<void> {
    const child = this.#child;
    if (child?.pid) {
      const { pid } = child;
      // The pipes close when every process that shares them has gone, and not before their last words are read.
      const closed = new Promise<boolean>((resolve) => child.once('close', () => resolve(true)));
      const leaves = (): Promise<boolean> => Promise.race([closed, sleep(GRACE_MS, false, { ref: false })]);
      child.stdin?.end();
      if (this.#ending || !(await leaves())) {
        signalGroup(pid, 'SIGTERM');
        await leaves();
      }
      signalGroup(pid, 'SIGKILL');
      await leaves();
      untrack(pid);
      for (const stream of child.stdio) stream?.destroy();
    }
    this.onclose?.();
  }
}

function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    if (!WINDOWS) process.kill(-pid, signal);
    else if (signal === 'SIGTERM') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
  } catch {
    // Nothing is left of the group.
  }
}

/** For a host that exits without `close()`. There is no later moment to see whether a gentler signal worked. */
function endAll(): void {
  for (const pid of running) signalGroup(pid, WINDOWS ? 'SIGTERM' : 'SIGKILL');
}

function track(pid: number): void {
  if (running.add(pid).size === 1) process.on('exit', endAll);
}

function untrack(pid: number): void {
  if (running.delete(pid) && running.size === 0) process.off('exit', endAll);
}

import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path/posix';
import { BridleError, type PluginContext } from '@bridle/core';
import { startConfined } from './boundary/confine.ts';
import { type Boundary, contains, realPath } from './boundary/paths.ts';
import { sandboxRuntime } from './boundary/sandbox-runtime.ts';
import { credentialPaths } from './boundary/sensitive.ts';
import { checkpointFolders } from './checkpoints/folder.ts';
import { localMachine } from './machine/local.ts';
import { type Machine, type Process, quote } from './machine/machine.ts';
import { runCommandScript, startLocal } from './machine/process.ts';
import { reaper } from './machine/reaper.ts';
import { remoteMachine, startRemote } from './machine/remote.ts';
import type { PerThread, SandboxSession, WorkspaceOptions } from './options.ts';
import { envFilesNamed, readScript } from './rules/script.ts';
import { commandVariables, inheritedVariables } from './shell/variables.ts';

/** Sites are cheap to open again, so only the latest are kept. */
const MAX_SITES = 1000;

export type Thread = Pick<PluginContext, 'threadId' | 'rootThreadId' | 'metadata' | 'emit'>;

/** Where one thread works: its boundary, and how commands run there. */
export interface Site extends Boundary {
  /** `missing`: the OS sandbox was wanted, and this machine has none. */
  readonly sandbox: 'os' | 'remote' | 'off' | 'missing';
  readonly description?: string;
  start(
    command: string,
    options: { readOnly: boolean; background?: boolean },
    onOutput: (chunk: Uint8Array) => void,
  ): Promise<Process>;
}

/** Thread ids are unique only within a store, and one workspace may serve several. */
export function threadKey({ threadId, metadata }: Thread): string {
  return JSON.stringify([threadId, metadata]);
}

/** The sites of one workspace's threads. */
export class Sites {
  readonly #options: WorkspaceOptions;
  readonly #open = new Map<string, Promise<Site>>();
  readonly #temps = new Map<string, Promise<string>>();
  readonly #neighbours = new Set<string>();
  #warned = false;

  constructor(options: WorkspaceOptions) {
    this.#options = options;
  }

  of(thread: Thread): Promise<Site> {
    return this.#open.get(threadKey(thread)) ?? this.reopen(thread);
  }

  /** Asks the host's functions again, as each run does: a remote sandbox may have been replaced since the last. */
  reopen(thread: Thread): Promise<Site> {
    const key = threadKey(thread);
    const { sandbox = 'auto' } = this.#options;
    const site = typeof sandbox === 'string' ? this.#local(thread, sandbox) : this.#remote(thread, sandbox);
    this.#open.delete(key);
    this.#open.set(key, site);
    if (this.#open.size > MAX_SITES) this.#open.delete(this.#open.keys().next().value as string);
    site.catch(() => this.#open.delete(key));
    return site;
  }

  async close(): Promise<void> {
    const temps = [...this.#temps.values()];
    this.#temps.clear();
    this.#open.clear();
    // What a command has made undeletable is left to the reaper.
    await Promise.allSettled(temps.map(async (temp) => rm(await temp, { recursive: true, force: true })));
  }

  async #local(thread: Thread, mode: 'auto' | 'required' | 'off'): Promise<Site> {
    const { allowedHosts = [], denyRead = [], allowRead = [], env } = this.#options;
    if (process.platform === 'win32') throw invalid('On Windows, run in WSL 2 or pass an AI SDK sandbox.');
    const runtime = mode === 'off' ? undefined : await sandboxRuntime();
    if (runtime instanceof Error) this.#reportMissing(thread, mode, runtime);

    const roots = await this.#roots(thread, localMachine, process.cwd());
    const [root] = roots;
    const real = (paths: readonly string[]): Promise<string[]> =>
      Promise.all(
        paths.map((path) => {
          const expanded = path.replace(/^~(?=\/|$)/, homedir);
          // What the host cannot look into, its commands cannot either.
          return realPath(localMachine, root, expanded).catch(() => resolve(root, expanded));
        }),
      );
    const temp = await this.#temp(root);
    const hidden = await real([...credentialPaths(), ...checkpointFolders(this.#options), ...denyRead]);
    const boundary = { machine: localMachine, root, roots, temp, hidden, readable: await real(allowRead) };
    if (typeof this.#options.root === 'function') this.#keepApart(root, hidden, '/');
    if (typeof this.#options.extraRoots === 'function') {
      // One such as ~/.cache must not take the toolchains in the home folder with it.
      for (const extra of roots.slice(1)) this.#keepApart(extra, [root, ...hidden, ...this.#neighbours], homedir());
    }

    return {
      ...boundary,
      sandbox: runtime instanceof Error ? 'missing' : runtime ? 'os' : 'off',
      start: async (command, { readOnly, background }, onOutput) => {
        await mkdir(temp, { recursive: true });
        const variables = { ...inheritedVariables(), ...commandVariables(temp, env), BRIDLE_COMMAND: command };
        if (!runtime || runtime instanceof Error) {
          return startLocal(runCommandScript(), { cwd: root, env: variables, background }, onOutput);
        }
        const rights = {
          readOnly,
          hosts: readOnly ? [] : allowedHosts,
          // The gate has asked about these, unless the command is the host's own.
          revealed: envFilesNamed(readScript(command)).map((path) => resolve(root, path)),
          neighbours: [...this.#neighbours],
        };
        return startConfined(runtime, boundary, rights, { env: variables, background }, onOutput);
      },
    };
  }

  async #remote(thread: Thread, sandbox: PerThread<SandboxSession>): Promise<Site> {
    const session = await valueFor(thread, sandbox);
    if (typeof session?.spawn !== 'function') throw invalid('sandbox must give an AI SDK sandbox session.');
    const machine = await remoteMachine(session);
    const roots = await this.#roots(thread, machine, (await session.run({ command: 'pwd -P' })).stdout.trim());
    const [root] = roots;
    const name = createHash('sha256').update(root).digest('hex').slice(0, 16);
    const temp = await realPath(machine, '/', `/tmp/bridle-${name}`);
    await session.run({ command: `mkdir -p ${quote(temp)}` });
    const env = commandVariables(temp, this.#options.env);
    return {
      ...{ machine, root, roots, temp, hidden: [], readable: [] },
      sandbox: 'remote',
      description: session.description,
      start: (command, _options, onOutput) => startRemote(session, { command, workingDirectory: root, env }, onOutput),
    };
  }

  async #roots(thread: Thread, machine: Machine, base: string): Promise<[string, ...string[]]> {
    const folder = async (from: string, path: unknown): Promise<string> => {
      // An empty or missing root must never fall back to the host's own directory.
      if (typeof path !== 'string' || path === '') {
        throw invalid(`A root must be a path, but thread ${thread.threadId} got ${JSON.stringify(path)}.`);
      }
      const real = await realPath(machine, from, path);
      if ((await machine.info(real))?.type !== 'directory') throw invalid(`${real} is not a folder. Create it first.`);
      return real;
    };
    const root = await folder(base, await valueFor(thread, this.#options.root ?? '.'));
    const extra = await valueFor(thread, this.#options.extraRoots ?? []);
    return [root, ...(await Promise.all(extra.map((path) => folder(root, path))))];
  }

  /** Hides a thread's folder from the others. Its parent, unless that holds `spared`, covers threads not met yet too. */
  #keepApart(path: string, hidden: readonly string[], spared: string): void {
    if (hidden.some((folder) => contains(folder, path))) return;
    this.#neighbours.add(contains(dirname(path), spared) ? path : dirname(path));
  }

  #temp(root: string): Promise<string> {
    const temp = this.#temps.get(root) ?? mkdtemp(join(reaper().folder, 'tmp-'));
    this.#temps.set(root, temp);
    return temp;
  }

  #reportMissing(thread: Thread, mode: string, cause: Error): void {
    const lead = `The OS sandbox is not available (${cause.message}).`;
    if (mode === 'required') throw invalid(`${lead} Fix that, or use sandbox: 'off' inside a container.`);
    if (this.#warned) return;
    this.#warned = true;
    thread.emit({
      type: 'warning',
      message: `${lead} Commands that no rule allows will ask first, and checks and afterEdit commands run unconfined.`,
    });
  }
}

/** A sub-agent works where its parent does, so the host's function is never shown a child's id. */
async function valueFor<Value>({ rootThreadId: threadId, metadata }: Thread, option: PerThread<Value>): Promise<Value> {
  return typeof option === 'function' ? (option as (thread: object) => Value)({ threadId, metadata }) : option;
}

function invalid(message: string): BridleError {
  return new BridleError('invalid-option', `workspace: ${message}`);
}

import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path/posix';
import { BridleError, type PluginContext } from '@bridle/core';
import type { Limits } from './boundary/grants.ts';
import { type Boundary, contains, realPath } from './boundary/paths.ts';
import { credentialPaths } from './boundary/sensitive.ts';
import { stateFolder } from './boundary/state.ts';
import { excuse, recover } from './boundary/watch.ts';
import { checkpointFolders } from './checkpoints/folder.ts';
import { localMachine } from './machine/local.ts';
import { type Machine, type Process, quote } from './machine/machine.ts';
import { loadOwnPackages, ownPrograms } from './machine/own-programs.ts';
import { bash, startLocal } from './machine/process.ts';
import { reaper } from './machine/reaper.ts';
import { remoteMachine, startRemote } from './machine/remote.ts';
import type { PerThread, SandboxSession, WorkspaceOptions } from './options.ts';
import { sandboxProblem } from './sandbox/availability.ts';
import type { Launch } from './sandbox/launch.ts';
import { permits } from './sandbox/network/hosts.ts';
import { readMirrors } from './sandbox/packages/read-mirrors.ts';
import { Seats } from './sandbox/seats.ts';
import type { Setting } from './sandbox/thread-sandbox.ts';
import { movedNote } from './shell/notes.ts';
import { commandVariables, inheritedVariables } from './shell/variables.ts';

/** Sites are cheap to open again, so only the latest are kept. */
const MAX_SITES = 1000;

export type Thread = Pick<PluginContext, 'threadId' | 'rootThreadId' | 'metadata' | 'emit'> & { state?: unknown };

/** Where one thread works: its boundary, and how commands run there. */
export interface Site extends Boundary {
  /** The same for a thread and its sub-agents. Thread ids alone are unique only within a store. */
  readonly key: string;
  /** `missing`: the OS sandbox was wanted, and this machine has none. */
  readonly sandbox: 'os' | 'remote' | 'off' | 'missing';
  readonly description?: string;
  /** Only under the OS sandbox. */
  readonly confinement?: Confinement;
  /** Asks the host's `allowRead` again, if it is a function. */
  refresh?(): Promise<void>;
  start(command: string, launch: Launch, onOutput: (chunk: Uint8Array) => void): Promise<Process>;
}

/** What a command under the OS sandbox can ask for, and what it has already. */
export interface Confinement {
  readonly requests: 'ask' | 'deny';
  limits(): Limits;
  reaches(host: string): boolean;
  /** Notes the hosts that the thread's log says were granted. */
  setGranted(hosts: readonly string[]): void;
  /** What the model has not been told yet. Each note is given once. */
  takeNotes(): string[];
}

function threadKey({ threadId, metadata }: Thread): string {
  return JSON.stringify([threadId, metadata]);
}

/** A file tool's write has passed the gate, so it is not moved away as a running command's would be. */
const watchedMachine: Machine = {
  ...localMachine,
  write(path, bytes): Promise<void> {
    const endExcuse = excuse([path]);
    return localMachine.write(path, bytes).finally(endExcuse);
  },
};

/** The sites of one workspace's threads. */
export class Sites {
  readonly seats = new Seats();
  readonly #options: WorkspaceOptions;
  readonly #open = new Map<string, Promise<Site>>();
  readonly #neighbours = new Set<string>();
  #warned = false;

  constructor(options: WorkspaceOptions) {
    this.#options = options;
  }

  async of(thread: Thread): Promise<Site> {
    const site = await (this.#open.get(threadKey(thread)) ?? this.reopen(thread));
    const hosts = (thread.state as { hosts?: readonly string[] } | undefined)?.hosts;
    if (hosts) site.confinement?.setGranted(hosts);
    await site.refresh?.();
    return site;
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
    this.#open.clear();
    await this.seats.release(this.seats.keys());
  }

  async #local(thread: Thread, mode: 'auto' | 'required' | 'off'): Promise<Site> {
    const { allowedHosts = [], denyRead = [], allowRead = [], env = {}, requests = 'deny' } = this.#options;
    if (process.platform === 'win32') throw invalid('On Windows, run in WSL 2 or pass an AI SDK sandbox.');
    const problem = mode === 'off' ? undefined : await sandboxProblem();
    if (problem) this.#reportMissing(thread, mode, problem);
    const isConfined = mode !== 'off' && !problem;

    const roots = await this.#roots(thread, localMachine, process.cwd());
    const [root] = roots;
    const holdsBridle = roots.some((folder) => ownPrograms().some((program) => contains(folder, program)));
    if (holdsBridle && mode !== 'off') await loadOwnPackages();
    const real = (paths: readonly string[]): Promise<string[]> =>
      Promise.all(
        paths.map((path) => {
          const expanded = path.replace(/^~(?=\/|$)/, homedir);
          // What the host cannot look into, its commands cannot either.
          return realPath(localMachine, root, expanded).catch(() => resolve(root, expanded));
        }),
      );
    const key = JSON.stringify([thread.rootThreadId, roots]);
    const seat = (): ReturnType<Seats['take']> => this.seats.take(key, thread.rootThreadId);
    const { temp } = seat();
    const denied = await real(denyRead);
    const own = [reaper().folder, ...checkpointFolders(this.#options), ...(isConfined ? [stateFolder()] : [])];
    const hidden = [...(await real([...credentialPaths(), ...own])), ...denied];
    const ownTmp = isConfined && process.platform === 'linux';
    const askReadable = async (): Promise<string[]> => real(await valueFor(thread, allowRead));
    const readable = await askReadable();
    const refresh = async (): Promise<void> => void readable.splice(0, Infinity, ...(await askReadable()));
    const boundary = {
      ...{ machine: watchedMachine, root, roots, temp, hidden, readable, ownTmp },
      ...(typeof allowRead === 'function' && { refresh }),
    };
    if (typeof this.#options.root === 'function') this.#keepApart(root, hidden, '/');
    if (typeof this.#options.extraRoots === 'function') {
      // One such as ~/.cache must not take the toolchains in the home folder with it.
      for (const extra of roots.slice(1)) this.#keepApart(extra, [root, ...hidden, ...this.#neighbours], homedir());
    }

    const fixed = commandVariables(temp, env);
    if (!isConfined) {
      const start: Site['start'] = (command, { cwd = root, background }, onOutput) => {
        seat();
        const argv = [bash(), '-c', command, 'bash'];
        return startLocal({ argv, cwd, env: { ...inheritedVariables(), ...fixed }, background }, onOutput);
      };
      return { ...boundary, key, sandbox: problem ? 'missing' : 'off', start };
    }

    const notes = recover(roots).map(movedNote);
    for (const message of notes) thread.emit({ type: 'warning', message });
    let mirrors: ReturnType<typeof readMirrors> | undefined;
    const { threadId } = thread;
    const setting = (): Setting => ({
      ...{ boundary, threadId, allowedHosts, fixed, inherited: inheritedVariables() },
      neighbours: [...this.#neighbours],
      allowLocalhost: this.#options.allowLocalhost,
      mirrors: () => (mirrors ??= readMirrors(env, (path) => denied.some((folder) => contains(folder, path)))),
      caches: () => this.seats.caches(root),
    });
    return {
      ...boundary,
      key,
      sandbox: 'os',
      confinement: {
        requests,
        limits: () => ({
          ...boundary,
          neighbours: [...this.#neighbours],
          searchPath: fixed.PATH ?? process.env.PATH ?? '',
        }),
        reaches: (host) => permits({ listed: allowedHosts, granted: () => seat().sandbox.granted(threadId) }, host),
        setGranted: (hosts) => seat().sandbox.setGranted(threadId, hosts),
        takeNotes: () => notes.splice(0),
      },
      start: (command, launch, onOutput) => seat().sandbox.start(setting(), command, launch, onOutput),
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
      key: JSON.stringify([thread.rootThreadId, thread.metadata]),
      sandbox: 'remote',
      description: session.description,
      start: (command, { cwd = root }, onOutput) =>
        startRemote(session, { command, workingDirectory: cwd, env }, onOutput),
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

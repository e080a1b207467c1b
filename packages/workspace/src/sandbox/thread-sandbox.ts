import { delimiter } from 'node:path';
import { real } from '../boundary/guards.ts';
import type { Boundary } from '../boundary/paths.ts';
import type { Process } from '../machine/machine.ts';
import { SYSTEM_FOLDERS } from './bubblewrap.ts';
import { startConfined } from './confine.ts';
import type { Launch } from './launch.ts';
import type { HostPolicy } from './network/hosts.ts';
import { trustedCertificates } from './network/logins.ts';
import { type Lease, leaseNetwork, type Network, proxyVariables } from './network/network.ts';
import type { Caches } from './packages/caches.ts';
import type { Mirrors } from './packages/mirrors.ts';
import { retryVariables } from './packages/retries.ts';
import { sharedFile } from './shared-file.ts';
import type { Rule } from './view.ts';

/** What a command that only looks keeps of the usual variables. The host's `env` may hold secrets. */
const LOOK_VARIABLES = /^(HOME|USER|LOGNAME|LANG|LANGUAGE|LC_\w+|TZ|TERM|NO_COLOR|PAGER|GIT_PAGER|TMPDIR)$/;

/** All that one thread's commands are started with. */
export interface Setting {
  boundary: Boundary;
  threadId: string;
  neighbours: readonly string[];
  allowedHosts: readonly string[];
  allowLocalhost?: boolean;
  /** The variables that the sandbox may override, and the ones that it may not. */
  inherited: Record<string, string>;
  fixed: Record<string, string>;
  mirrors(): Promise<Mirrors>;
  caches(): Caches;
}

interface Running {
  threadId: string;
  launch: Launch;
}

/** The commands that share one network, which lasts for as long as any of them runs. */
interface Group {
  commands: Set<Running>;
  lease: Promise<Lease>;
  network?: Network;
}

/** The OS sandbox of one thread and its sub-agents. */
export class ThreadSandbox {
  readonly #rootThreadId: string;
  /** By thread, the hosts that its log says were granted. */
  readonly #granted = new Map<string, readonly string[]>();
  readonly #processes = new Set<Process>();
  #group?: Group;

  constructor(rootThreadId: string) {
    this.#rootThreadId = rootThreadId;
  }

  /** How to run a program in the thread's network, while it has one. */
  get enter(): readonly string[] | undefined {
    return this.#group?.network?.enter;
  }

  setGranted(threadId: string, hosts: readonly string[]): void {
    if (hosts.length > 0) this.#granted.set(threadId, hosts);
    else this.#granted.delete(threadId);
  }

  /** A sub-agent has its own hosts, and those of the thread that it serves. */
  granted(threadId: string): string[] {
    return [threadId, this.#rootThreadId].flatMap((id) => this.#granted.get(id) ?? []);
  }

  async start(
    setting: Setting,
    command: string,
    launch: Launch,
    onOutput: (chunk: Uint8Array) => void,
  ): Promise<Process> {
    const child = await this.#start(setting, command, launch, onOutput);
    const forget = (): boolean => this.#processes.delete(child);
    this.#processes.add(child);
    child.exited.then(forget, forget);
    return child;
  }

  /** Ends every command that is running. */
  async stop(): Promise<void> {
    for (const child of this.#processes) child.stop();
    await Promise.allSettled([...this.#processes].map(({ exited }) => exited));
  }

  async #start(
    setting: Setting,
    command: string,
    launch: Launch,
    onOutput: (chunk: Uint8Array) => void,
  ): Promise<Process> {
    const { boundary, threadId, neighbours } = setting;
    if (launch.look)
      return startConfined(boundary, command, launch, { env: lookVariables(setting, command), neighbours }, onOutput);

    const mirrors = await setting.mirrors();
    const running = { threadId, launch };
    // In `plan` a command could have one of the thread's servers write for it, so it gets a network of its own.
    const group = (!launch.readOnly && this.#group) || this.#newGroup(setting, mirrors, launch.readOnly);
    group.commands.add(running);
    const leave = (): void => {
      if (!group.commands.delete(running) || group.commands.size > 0) return;
      if (this.#group === group) this.#group = undefined;
      group.lease.then(
        ({ release }) => release(),
        () => {},
      );
    };
    try {
      const { network } = await group.lease;
      group.network = network;
      const reach = this.#reach(setting, group.commands, launch.readOnly);
      const tools = await provideTools(setting, command, launch, mirrors, network, reach);
      const provisions = { ...tools, neighbours, network, allowLocalhost: setting.allowLocalhost };
      const child = await startConfined(boundary, command, launch, provisions, onOutput);
      return { stop: child.stop, exited: child.exited.finally(leave) };
    } catch (error) {
      leave();
      throw error;
    }
  }

  #newGroup(setting: Setting, mirrors: Mirrors, readOnly: boolean): Group {
    const commands = new Set<Running>();
    const lease = leaseNetwork({
      ...this.#reach(setting, commands, readOnly),
      mirrors,
      // The proxy cannot tell which of them connected.
      onRefused(host, why, direct): void {
        for (const { launch } of commands) launch.onRefusal?.({ kind: 'host', host, why, direct });
      },
    });
    const group = { commands, lease };
    if (!readOnly) this.#group = group;
    return group;
  }

  #reach({ allowedHosts }: Setting, commands: Set<Running>, readOnly: boolean): Pick<HostPolicy, 'listed' | 'granted'> {
    if (readOnly) return { listed: [], granted: () => [] };
    const granted = (): string[] =>
      [...commands].flatMap(({ threadId, launch }) => [...this.granted(threadId), ...(launch.hosts ?? [])]);
    return { listed: allowedHosts, granted };
  }
}

/** The variables and files with which package managers find the proxy, their caches and the user's mirrors. */
async function provideTools(
  { boundary, inherited, fixed, caches }: Setting,
  command: string,
  { readOnly }: Launch,
  mirrors: Mirrors,
  network: Network,
  reach: Pick<HostPolicy, 'listed' | 'granted'>,
): Promise<{ env: Record<string, string>; rules: Rule[]; setUp: string[] }> {
  const { variables, rules, setUp } = caches().use(command, readOnly ? [] : boundary.roots, mirrors, network);
  for (const [path, text] of mirrors.standIns) {
    if (!boundary.readable.includes(path)) rules.push({ path, kind: 'hide', standIn: sharedFile(text) });
  }
  const resolvers = process.platform === 'linux' ? real('/etc/resolv.conf') : [];
  for (const path of resolvers) rules.push({ path, kind: 'hide', standIn: sharedFile('nameserver 127.0.0.1\n') });
  if (mirrors.npmrc && !boundary.readable.some((path) => path.endsWith('/.npmrc'))) {
    variables.NPM_CONFIG_USERCONFIG = sharedFile(mirrors.npmrc);
    rules.push({ path: variables.NPM_CONFIG_USERCONFIG, kind: 'show' });
  }
  if (mirrors.logins.some(({ prefix }) => prefix.startsWith('https:'))) {
    const trusted = await trustedCertificates();
    Object.assign(variables, trusted.variables);
    rules.push({ path: trusted.file, kind: 'show' });
  }
  const anyHostIsOpen = reach.listed.length + reach.granted().length > 0;
  const env = {
    ...inherited,
    PATH: [inherited.PATH, caches().programs].filter(Boolean).join(delimiter),
    ...mirrors.variables,
    ...retryVariables(anyHostIsOpen),
    ...variables,
    // Java ignores the proxy variables. It announces this one on every start, so only a listed host is worth that.
    ...(reach.listed.length > 0 && { JAVA_TOOL_OPTIONS: variables.GRADLE_OPTS as string }),
    // It slows Node's start and makes some versions warn, so it waits until there is a host to reach.
    ...(anyHostIsOpen && { NODE_USE_ENV_PROXY: '1' }),
    ...fixed,
    ...proxyVariables(network),
  };
  return { env, rules, setUp };
}

function lookVariables({ inherited, fixed }: Setting, command: string): Record<string, string> {
  const kept = Object.entries({ ...inherited, ...fixed }).filter(([name]) => LOOK_VARIABLES.test(name));
  // The thread's folder is read-only to it, so a program such as sort gets one that is thrown away.
  if (!command.includes('TMPDIR')) kept.push(['TMPDIR', '/tmp']);
  return { ...Object.fromEntries(kept), PATH: lookPath(inherited.PATH).join(delimiter), GIT_OPTIONAL_LOCKS: '0' };
}

/** The folders of a PATH that a command that only looks can see. */
export function lookPath(path = ''): string[] {
  return path
    .split(delimiter)
    .filter((folder) => SYSTEM_FOLDERS.some((system) => `${folder}/`.startsWith(`${system}/`)));
}

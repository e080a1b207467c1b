import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, createServer, type Server as Listener, type Socket } from 'node:net';
import { join } from 'node:path';
import { reaper } from '../../machine/reaper.ts';
import { type HostPolicy, hostRefusal } from './hosts.ts';
import { refuseLookup } from './lookups.ts';
import { type Namespace, PROXY_PORT, startNamespace } from './namespace.ts';
import { createProxy } from './proxy.ts';

const MAX_IDLE = 4;

/** What a thread's commands share: on Linux a loopback of their own, and everywhere a proxy as the only way out. */
export interface Network {
  /** The proxy's port on the loopback that commands see. */
  readonly port: number;
  /** The proxy's password, where the loopback is the host's. */
  readonly token?: string;
  /** The start of a command line that runs a program in this network. Only Linux has it. */
  readonly enter?: readonly string[];
}

export interface Lease {
  readonly network: Network;
  /** Call it once no process is left in the network. */
  release(): void;
}

interface Slot extends Network {
  namespace?: Namespace;
  /** The ports of the host's loopback that lead to the proxy too. */
  forwarded: string;
  onConnection?: (socket: Socket, isLookup: boolean) => void;
  close(): void;
}

/** With no process in it a network holds nothing, so any thread may have it next. Starting one costs several commands' time. */
let idle: Slot[] = [];

/** A network that follows `policy` until it is released. */
export async function leaseNetwork(policy: HostPolicy): Promise<Lease> {
  const ports = policy.mirrors?.loopbackPorts ?? [];
  const spare = idle.findLast((slot) => slot.forwarded === ports.join() && !slot.namespace?.hasEnded());
  idle = idle.filter((slot) => slot !== spare);
  const slot = spare ?? (await openSlot(ports));

  const sockets = new Set<Socket>();
  let proxy: Promise<Server> | undefined;
  slot.onConnection = (socket, isLookup) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
    if (isLookup) return refuseLookup(socket, (name) => policy.onRefused(name, hostRefusal(name), true));
    proxy ??= createProxy(policy, slot.token);
    proxy.then(
      (server) => socket.destroyed || (server.emit('connection', socket) && socket.resume()),
      () => socket.destroy(),
    );
  };
  return {
    network: slot,
    release(): void {
      slot.onConnection = undefined;
      for (const socket of sockets) socket.destroy();
      if (idle.push(slot) > MAX_IDLE) idle.shift()?.close();
    },
  };
}

async function openSlot(ports: readonly number[]): Promise<Slot> {
  let slot: Slot | undefined;
  const listener = (isLookup: boolean): Listener =>
    createServer({ pauseOnConnect: true, allowHalfOpen: !isLookup }, (socket) => {
      socket.on('error', () => {}).unref();
      if (slot?.onConnection) slot.onConnection(socket, isLookup);
      else socket.destroy();
    }).unref();
  const server = listener(false);
  const forwarded = ports.join();
  const secret = randomBytes(16).toString('hex');
  if (process.platform !== 'linux') {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    slot = { port: (server.address() as AddressInfo).port, token: secret, forwarded, close: () => server.close() };
    return slot;
  }
  const path = join(reaper().folder, `${secret.slice(0, 8)}.sock`);
  const servers = [server.listen(path), listener(true).listen(`${path}.dns`)];
  let namespace: Namespace | undefined;
  const close = (): void => {
    for (const each of servers) each.close();
    namespace?.stop();
  };
  try {
    await Promise.all(servers.map((each) => once(each, 'listening')));
    namespace = await startNamespace(path, ports);
  } catch (error) {
    close();
    throw error;
  }
  slot = { port: PROXY_PORT, enter: namespace.enter, namespace, forwarded, close };
  return slot;
}

/** The variables that send programs to the proxy. */
export function proxyVariables({ port, token }: Network): Record<string, string> {
  const url = `http://${token ? `bridle:${token}@` : ''}127.0.0.1:${port}`;
  const both = {
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    ALL_PROXY: url,
    NO_PROXY: 'localhost,127.0.0.1,::1,0.0.0.0,.localhost',
  };
  return {
    ...both,
    ...Object.fromEntries(Object.entries(both).map(([name, value]) => [name.toLowerCase(), value])),
    GIT_SSH_COMMAND: `ssh -o ControlPath=none -o ProxyCommand='socat - PROXY:127.0.0.1:%h:%p,proxyport=${port}'`,
  };
}

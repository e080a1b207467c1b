import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { basename, dirname } from 'node:path';
import { bash } from '../../machine/process.ts';
import { reaper, systemProgram } from '../../machine/reaper.ts';

/** Below the ports that the kernel hands out, and not one that servers favour. */
export const PROXY_PORT = 31128;

const START_MS = 30_000;

/**
 * Holds the namespace open. Each relay for the proxy logs a line once it listens. The one for DNS is not awaited,
 * since a system may withhold the right to its port, and lookups then fail all the same.
 */
const RELAYS = `
socat=$1 socket=$2; shift 2
"$socat" UDP4-RECVFROM:53,bind=127.0.0.1,fork "UNIX-CONNECT:$socket.dns" 2>/dev/null &
for port; do "$socat" -d -d -t 600 "TCP4-LISTEN:$port,bind=127.0.0.1,fork,reuseaddr,backlog=512,nodelay" "UNIX-CONNECT:$socket" & done
wait`;

/** A Linux network namespace with nothing in it but a loopback. */
export interface Namespace {
  enter: readonly string[];
  hasEnded(): boolean;
  stop(): void;
}

/**
 * Starts a namespace in which the proxy's port, and each of `ports`, leads to a unix socket of the host's, and DNS to
 * the one with `.dns` after its name. Bubblewrap makes it, because some systems let no other program do so.
 */
export async function startNamespace(socket: string, ports: readonly number[]): Promise<Namespace> {
  const listening = [PROXY_PORT, ...ports].map(String);
  const child = spawn(
    systemProgram('bwrap') as string,
    [
      ...['--unshare-user', '--unshare-net', '--cap-drop', 'ALL', '--cap-add', 'CAP_NET_BIND_SERVICE'],
      ...['--dev-bind', '/', '/', '--info-fd', '3'],
      ...[bash(), '--norc', '-c', RELAYS, 'bridle-network', systemProgram('socat') as string, basename(socket)],
      ...listening,
    ],
    { cwd: dirname(socket), env: {}, detached: true, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] },
  );
  const forget = child.pid ? reaper().watch(-child.pid) : () => {};
  let ended = false;
  const stop = (): void => {
    try {
      if (!ended) process.kill(-(child.pid as number), 'SIGKILL');
    } catch {
      // It has already ended.
    }
    ended = true;
    forget();
  };
  child.once('exit', stop);

  const logs = child.stdio.slice(2) as Socket[];
  const timer = setTimeout(stop, START_MS);
  const pid = await new Promise<string>((resolve, reject) => {
    let text = '';
    const read = (chunk: Buffer): void => {
      text += String(chunk);
      const found = /"child-pid": (\d+)/.exec(text)?.[1];
      if (found && text.split('listening on').length > listening.length) resolve(found);
      else if (/\] E /.test(text)) stop();
    };
    child.once('error', reject).once('close', () => reject(new Error(`its network did not start: ${text.trim()}`)));
    for (const log of logs) log.on('data', read);
  }).finally(() => clearTimeout(timer));
  for (const log of logs) log.removeAllListeners('data').resume().unref();
  child.unref();
  return {
    enter: [systemProgram('nsenter') as string, '--target', pid, '--user', '--net', '--preserve-credentials'],
    hasEnded: () => ended,
    stop,
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { bash } from '../../machine/process.ts';
import { systemProgram } from '../../machine/reaper.ts';

/** A server that listens on `localhost` may have taken either address. */
const DIAL = '"$0" -t 600 - "TCP4:127.0.0.1:$1" || exec "$0" -t 600 - "TCP6:[::1]:$1"';

/** A way for the host to reach a server in a thread's sandbox. */
export interface ExposedPort {
  /** Such as `http://127.0.0.1:41873`. Any protocol over TCP works at that address. */
  url: string;
  /** Stops listening, and ends the open connections. The server itself goes on. */
  close(): Promise<void>;
}

/** Listens on the host's loopback, and relays each connection to `port` in the network that `enter` gives at that time. */
export async function exposePort(port: number, enter: () => readonly string[] | undefined): Promise<ExposedPort> {
  const sockets = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
    socket.on('error', () => {});
    const [program, ...args] = enter() ?? [];
    if (!program) return void socket.destroy();
    const dial = [bash(), '--norc', '-c', DIAL, systemProgram('socat') as string, String(port)];
    const relay = spawn(program, [...args, ...dial], { cwd: '/', env: {}, stdio: ['pipe', 'pipe', 'ignore'] });
    relay.on('error', () => socket.destroy());
    socket.pipe(relay.stdin.on('error', () => {}));
    relay.stdout.pipe(socket);
    sockets.add(socket);
    socket.once('close', () => {
      sockets.delete(socket);
      relay.stdin.destroy();
      relay.stdout.destroy();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close(): Promise<void> {
      for (const socket of sockets) socket.destroy();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}

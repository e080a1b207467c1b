import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A loopback proxy in front of a server from `startPostgres({ own: true })`. With `dripMs`, it relays replies 1 KB at a time. */
export async function startProxy(server, { dripMs = 0 } = {}) {
  const path = join(new URL(server.url).searchParams.get('host'), '.s.PGSQL.5432');
  const links = new Set();
  let silent = false;
  const proxy = createServer((client) => {
    const link = { silent, sockets: [client, connect(path)] };
    links.add(link);
    const [, upstream] = link.sockets;
    client.on('data', (data) => link.silent || upstream.write(data));
    upstream.on('data', async (data) => {
      if (link.silent) return;
      if (!dripMs) return client.write(data);
      upstream.pause();
      for (let at = 0; at < data.length; at += 1024) client.write(await sleep(dripMs, data.subarray(at, at + 1024)));
      upstream.resume();
    });
    for (const socket of link.sockets) socket.on('error', () => {});
    client.on('close', () => upstream.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `postgres://postgres@127.0.0.1:${proxy.address().port}/postgres`,
    /** Stops forwarding on the open connections, and unless `onlyOpen` on later ones, with every socket left open. */
    silence({ onlyOpen = false } = {}) {
      silent = !onlyOpen;
      for (const link of links) link.silent = true;
    },
    restore() {
      silent = false;
    },
    close() {
      for (const { sockets } of links) for (const socket of sockets) socket.destroy();
      proxy.close();
    },
  };
}

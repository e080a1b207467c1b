import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';

/** Serves a `fetch` function on a free loopback port. */
export async function listen(fetch) {
  const server = createServer(async (incoming, outgoing) => {
    try {
      const { method, headers, url } = incoming;
      const body = method === 'POST' ? await buffer(incoming) : undefined;
      const response = await fetch(`http://127.0.0.1${url}`, { method, headers, body });
      outgoing.writeHead(response.status, Object.fromEntries(response.headers));
      await pipeline(response.body, outgoing);
    } catch (error) {
      outgoing.destroy(error);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

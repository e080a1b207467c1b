import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A loopback address that waits for the browser to come back from a sign-in. */
export interface Redirect {
  url: string;
  /** Only a request that carries this counts, so no other page in the browser can end the sign-in. */
  state: string;
  /** The query of that request. */
  answer: Promise<URLSearchParams>;
  close(): void;
}

const PATH = '/callback';

export async function listenForRedirect(port: number | undefined): Promise<Redirect> {
  const state = randomUUID();
  const { promise: answer, resolve } = Promise.withResolvers<URLSearchParams>();
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? '', 'http://127.0.0.1');
    const expected = url?.pathname === PATH && url.searchParams.get('state') === state;
    response.writeHead(expected ? 200 : 404, { 'content-type': 'text/plain; charset=utf-8', connection: 'close' });
    if (!expected) response.end('No sign-in is waiting here.');
    else response.end('You can close this tab and go back to the agent.', () => resolve(url.searchParams));
  });
  await once(server.listen(port ?? 0, '127.0.0.1'), 'listening');
  // A fixed port belongs to a client that someone registered by hand, and those are registered with `localhost`.
  const host = port ? `localhost:${port}` : `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: `http://${host}${PATH}`, state, answer, close: () => server.close().closeAllConnections() };
}

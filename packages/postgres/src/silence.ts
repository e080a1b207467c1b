// A server can stop answering while its sockets stay open. These functions limit the time without progress, not the
// whole time, so a large blob on a slow link and a long line for a busy pool are no faults.
import { Socket } from 'node:net';
import type pg from 'pg';

/** Takes a connection from the pool. Rejects once `ms` pass in which `progress` does not change. */
export function checkOut(pool: pg.Pool, ms: number, progress: () => number): Promise<pg.PoolClient> {
  const { promise, resolve, reject } = Promise.withResolvers<pg.PoolClient>();
  let seen = progress();
  let abandoned = false;
  const check = (): void => {
    const before = seen;
    seen = progress();
    if (seen !== before) return;
    abandoned = true;
    clearInterval(timer);
    reject(silent(ms));
  };
  const timer = setInterval(() => afterPendingInput(check), ms);
  pool
    .connect()
    .then((client) => (abandoned ? client.release() : resolve(client)), reject)
    .finally(() => clearInterval(timer));
  return promise;
}

/** Fails the client's statement if no byte moves for `ms`, until the returned function is called. */
export function breakWhenSilent(client: pg.PoolClient, ms: number): () => void {
  const socket = (client as Partial<pg.Client>).connection?.stream;
  // The native driver and some serverless ones have no socket of Node's.
  if (!(socket instanceof Socket)) return () => {};
  let watching = true;
  const check = (): void => {
    const { bytesRead } = socket;
    afterPendingInput(() => watching && socket.bytesRead === bytesRead && socket.destroy(silent(ms)));
  };
  socket.setTimeout(ms).on('timeout', check);
  return () => {
    watching = false;
    socket.setTimeout(0).off('timeout', check);
  };
}

/** When this process was the one that stalled, its timers fire before it reads the answer that came meanwhile. */
function afterPendingInput(check: () => unknown): void {
  setImmediate(check);
}

function silent(ms: number): Error {
  return new Error(`the server has not answered for ${Math.round(ms / 1000)} s`);
}

import type { Socket } from 'node:net';

const HEADER_BYTES = 12;
/** A response, from a server that resolves, that there is no such name. */
const NO_SUCH_NAME = 0x8183;

/**
 * Answers one DNS query with "no such name", and reports the name. A program that ignores the proxy gets no further,
 * and this is the only sign of where it wanted to go.
 */
export function refuseLookup(socket: Socket, onName: (name: string) => void): void {
  socket.resume().once('data', (query: Buffer) => {
    const labels: string[] = [];
    let at = HEADER_BYTES;
    for (let length = query[at]; length; length = query[at]) {
      labels.push(query.toString('latin1', at + 1, at + 1 + length));
      at += 1 + length;
    }
    // The name's end, then its type and class.
    const end = at + 5;
    if (end > query.length) return void socket.destroy();
    const name = labels.join('.').toLowerCase();
    if (/^[\w-]+(\.[\w-]+)+$/.test(name) && name.length < 254 && !/\.(arpa|local|localhost|invalid)$/.test(name))
      onName(name);
    const response = Buffer.from(query.subarray(0, end)).fill(0, 6, HEADER_BYTES);
    response.writeUInt16BE(NO_SUCH_NAME, 2);
    socket.end(response);
  });
}

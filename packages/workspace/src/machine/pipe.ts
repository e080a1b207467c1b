import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { constants, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { reaper, systemProgram } from './reaper.ts';

/**
 * A real pipe for a command's output, where one is needed. Node's own "pipes" are sockets, and on Linux a script cannot
 * open a socket as /dev/stdout or /dev/stderr.
 */
export async function outputPipe(): Promise<{ reader: Socket; writer: number } | undefined> {
  const mkfifo = process.platform === 'linux' && systemProgram('mkfifo');
  if (!mkfifo) return undefined;
  const path = join(reaper().folder, `pipe-${randomUUID()}`);
  await promisify(execFile)(mkfifo, [path]);
  try {
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, constants.O_WRONLY);
    return { reader: new Socket({ fd, readable: true, writable: false }), writer };
  } finally {
    rmSync(path);
  }
}

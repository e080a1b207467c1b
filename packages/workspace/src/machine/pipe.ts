import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { constants, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CHUNK_BYTES } from './machine.ts';
import { reaper, systemProgram } from './reaper.ts';

/** Making a pipe takes a process, so many are made at once. */
const BATCH = 32;
const spare: string[] = [];

/**
 * A real pipe for a command's output, where one is needed. Node's own "pipes" are sockets, and on Linux a script cannot
 * open a socket as /dev/stdout or /dev/stderr. Every chunk is read into one buffer, so a flood leaves no garbage.
 */
export async function outputPipe(
  onOutput: (chunk: Uint8Array) => void,
): Promise<{ reader: Socket; writer: number } | undefined> {
  const mkfifo = process.platform === 'linux' && systemProgram('mkfifo');
  if (!mkfifo) return undefined;
  while (spare.length === 0) {
    const paths = Array.from({ length: BATCH }, () => join(reaper().folder, `pipe-${randomUUID()}`));
    await promisify(execFile)(mkfifo, paths);
    spare.push(...paths);
  }
  const path = spare.pop() as string;
  try {
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, constants.O_WRONLY);
    const buffer = Buffer.alloc(CHUNK_BYTES);
    const callback = (size: number): boolean => {
      onOutput(buffer.subarray(0, size));
      return true;
    };
    return { reader: new Socket({ fd, readable: true, writable: false, onread: { buffer, callback } }), writer };
  } finally {
    rmSync(path);
  }
}

import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { type Boundary, shown } from '../boundary/paths.ts';
import type { FileInfo } from '../environment.ts';

/** Files up to this size are loaded whole, and so can be edited. Larger ones are only streamed. */
export const MAX_LOADED_BYTES = 10_000_000;

export interface Loaded {
  size: number;
  /** Absent from a file that is too large. */
  bytes?: Buffer;
  version: string;
}

export function versionOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('base64url');
}

/** A regular file, or undefined if nothing is there. */
export async function load(boundary: Boundary, real: string): Promise<Loaded | undefined> {
  const info = await boundary.machine.info(real);
  if (!info) return undefined;
  assertFile(info, shown(boundary, real));
  if (info.size > MAX_LOADED_BYTES) return { size: info.size, version: info.stamp ?? String(info.size) };
  const bytes = await buffer(boundary.machine.read(real));
  return { size: bytes.length, bytes, version: versionOf(bytes) };
}

export async function firstChunk({ machine }: Boundary, real: string): Promise<Uint8Array> {
  for await (const chunk of machine.read(real)) return chunk;
  return new Uint8Array();
}

export function assertFile({ type }: FileInfo, name: string): void {
  if (type === 'directory') throw new Error(`${name} is a folder. Use list_dir to see what is in it.`);
  if (type !== 'file') throw new Error(`${name} is not a regular file. Use the shell for it.`);
}

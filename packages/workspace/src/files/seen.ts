import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import type { Entry, ToolContext } from '@bridle/core';
import { type Boundary, shown } from '../boundary/paths.ts';
import type { FileInfo } from '../environment.ts';

/** Files up to this size are loaded whole, and so can be edited. Larger ones are only streamed. */
export const MAX_LOADED_BYTES = 10_000_000;

/** By real path, the version of each file that the model last read or wrote. */
export type Seen = Readonly<Record<string, string>>;

export type FileContext = ToolContext<unknown, { seen: Seen }>;

export interface Loaded {
  size: number;
  /** Absent from a file that is too large. */
  bytes?: Buffer;
  version: string;
}

export function reduceSeen(seen: Seen, entry: Entry): Seen {
  const data = entry.type === 'plugin' ? (entry.data as { v?: number; seen?: Seen } | null) : undefined;
  return data?.v === 1 && data.seen ? { ...seen, ...data.seen } : seen;
}

export function recordSeen(ctx: FileContext, real: string, version: string): void {
  if (ctx.state.seen[real] !== version) ctx.record({ v: 1, seen: { [real]: version } });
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

export function assertFile({ type }: FileInfo, name: string): void {
  if (type === 'directory') throw new Error(`${name} is a folder. Use list_dir to see what is in it.`);
  if (type !== 'file') throw new Error(`${name} is not a regular file.`);
}

import type { ToolContext } from '@bridle/core';
import { NEWLINE } from '../machine/records.ts';
import type { Range } from './seen.ts';
import { decode, showNuls } from './text.ts';

export const PAGE_LINES = 1500;
const PAGE_BYTES = 40_000;
const LINE_BYTES = 4000;
/** Room for a line's number and for the notes in brackets. */
const NOTE_BYTES = 250;

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The start of a line. Positions count bytes from the start of the file. */
interface Line {
  start: number;
  /** After its line break. */
  end: number;
  bytes: Buffer;
}

/** How many bytes a result may have beside its notes. Core would cut the middle out of a longer one. */
export function roomFor({ maxOutputBytes }: ToolContext): number {
  return Math.min(PAGE_BYTES, maxOutputBytes - NOTE_BYTES);
}

/** Numbered lines from `offset` and `column` on, and the parts of the file that they show. */
export async function page(
  chunks: Chunks,
  { offset, column, limit, room }: Record<'offset' | 'column' | 'limit' | 'room', number>,
): Promise<{ lines: string[]; parts: Range[] }> {
  const lines: string[] = [];
  const parts: Range[] = [];
  let size = 0;
  for await (const { start, end, bytes } of linesOf(chunks, offset - 1, column - 1, room + 4)) {
    const number = offset + lines.length;
    const first = lines.length === 0;
    const alone = first && (limit === 1 || column > 1);
    const length = fitting(bytes, alone ? room : Math.min(room, LINE_BYTES));
    const cut = length < bytes.length;
    const text = showNuls(decode(bytes.subarray(0, length)));
    const rest = `[line cut: for the rest, use offset ${number} and column ${(first ? column : 1) + length}]`;
    const line = `${number}\t${cut ? `${text} ${rest}` : text}`;
    size += Buffer.byteLength(line) + 1;
    if (lines.length === Math.min(limit, PAGE_LINES) || (!first && size > room)) {
      return { lines: [...lines, `[More follows. Continue with offset ${number}.]`], parts };
    }
    lines.push(line);
    const part = parts.at(-1)?.[1] === start ? (parts.pop() as Range) : [start];
    parts.push([part[0] as number, cut ? start + length : end]);
  }
  return { lines, parts };
}

/** How many of the bytes can be shown in `room`, in whole characters. */
function fitting(bytes: Buffer, room: number): number {
  let length = Math.min(bytes.length, room);
  for (;;) {
    for (let back = 0; back < 3 && ((bytes[length] ?? 0) & 0xc0) === 0x80; back++) length--;
    // A NUL or an unreadable byte is shown as three.
    const excess = Buffer.byteLength(showNuls(decode(bytes.subarray(0, length)))) - room;
    if (excess <= 0) return length;
    length -= Math.ceil(excess / 3);
  }
}

/** The lines after the first `skip`, in constant memory: up to `most` bytes of each, and of the first from `inset` on. */
async function* linesOf(chunks: Chunks, skip: number, inset: number, most: number): AsyncIterable<Line> {
  let kept: Buffer[] = [];
  let [position, start, number] = [0, 0, 0];
  const take = (end: number): Line => {
    const all = Buffer.concat(kept);
    const line = { start: Math.min(start + inset, end), end, bytes: all.at(-1) === 13 ? all.subarray(0, -1) : all };
    [kept, inset] = [[], 0];
    return line;
  };
  for await (const bytes of chunks) {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at < chunk.length; ) {
      const found = chunk.indexOf(NEWLINE, at);
      const end = found < 0 ? chunk.length : found;
      const wanted = start + inset - position;
      const [from, to] = [Math.max(at, wanted), Math.min(end, wanted + most)];
      if (number >= skip && from < to) kept.push(Buffer.from(chunk.subarray(from, to)));
      at = end + 1;
      if (found < 0) break;
      if (number++ >= skip) yield take(position + at);
      start = position + at;
    }
    position += chunk.length;
  }
  if (number >= skip && position > start) yield take(position);
}

import { isUtf8 } from 'node:buffer';
import { detectMediaType, type ToolResultOutput } from '@ai-sdk/provider-utils';
import { type ToolSet, tool } from '@bridle/core';
import { z } from 'zod';
import { type Boundary, shown } from '../boundary/paths.ts';
import { forgiving } from './arguments.ts';
import { firstChunk, type Loaded, load } from './load.ts';
import { find, findDeclared, missing } from './lookalike.ts';
import { PAGE_LINES, page, roomFor } from './page.ts';
import { type FileContext, recordRead } from './seen.ts';
import { decode, isBinary, isUtf16, NUL_SIGN } from './text.ts';

const SCAN_BYTES = 1_000_000;
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

const inputSchema = forgiving(
  {
    path: z.string().min(1),
    offset: z.number().int().min(0).optional().describe('The first line to show, counting from 1'),
    limit: z.number().int().min(1).optional().describe('How many lines'),
    column: z.number().int().min(0).optional().describe('Where to go on in a line that was cut'),
  },
  { hidden: { end_line: z.number().int().min(1).optional() }, aliases: { offset: ['start_line'] } },
  ({ end_line, ...args }) => {
    if (end_line === undefined) return args;
    const limit = end_line + 1 - (args.offset || 1);
    if (limit < 1) throw new Error('end_line is before the first line. Give offset and limit.');
    return { ...args, limit: Math.min(limit, args.limit ?? limit) };
  },
);

export function readTool(boundary: Boundary): ToolSet {
  return {
    read_file: tool({
      description: `Read a text file as numbered lines, up to ${PAGE_LINES} at a time, or look at an image.`,
      inputSchema,
      effects: async ({ path }) => [{ kind: 'read', resource: await find(boundary, path) }],
      async execute({ path, offset, column, limit = PAGE_LINES }, ctx: FileContext): Promise<ToolResultOutput> {
        const real = await findDeclared(boundary, path, ctx);
        const name = shown(boundary, real);
        const file = await load(boundary, real);
        if (!file) throw await missing(boundary, real, 'Use glob or list_dir to find the file.');

        const start = file.bytes ?? (await firstChunk(boundary, real));
        const binary = isBinary(start);
        const text = file.bytes && !binary ? Buffer.from(decode(file.bytes)) : undefined;
        if (binary || text?.length === 0) {
          const output = binary
            ? showBinary(name, file, start)
            : ({ type: 'text', value: `${name} is empty.` } as const);
          recordRead(ctx, real, file.version);
          return output;
        }

        const chunks = text
          ? [text]
          : untilAborted(boundary.machine.read(real, Buffer.alloc(SCAN_BYTES)), ctx.abortSignal);
        const { lines, parts } = await page(chunks, {
          offset: offset || 1,
          column: column || 1,
          limit,
          room: roomFor(ctx),
        });
        if (lines.length === 0) throw new Error(`${name} has fewer than ${offset} lines. Give a lower offset.`);
        if (file.bytes && !isUtf8(file.bytes) && !isUtf16(file.bytes)) {
          lines.push('[This file is not UTF-8. Bytes that could not be read show as \uFFFD.]');
        }
        if (text?.includes(0)) lines.push(`[${NUL_SIGN} stands for a NUL byte.]`);
        const whole = parts[0]?.[0] === 0 && parts[0][1] === text?.length;
        recordRead(ctx, real, file.version, whole ? undefined : parts);
        return { type: 'text', value: lines.join('\n') };
      },
      toModelOutput: ({ output }) => output,
    }),
  };
}

function showBinary(name: string, { bytes, size }: Loaded, start: Uint8Array): ToolResultOutput {
  const mediaType = detectMediaType({ data: start });
  if (mediaType && IMAGE_TYPES.includes(mediaType)) {
    if (!bytes) throw new Error(`${name} is too large an image to show (${size} bytes). Scale it down.`);
    return { type: 'content', value: [{ type: 'file', mediaType, data: { type: 'data', data: bytes } }] };
  }
  const kind = mediaType ? `${mediaType}, ` : '';
  return { type: 'text', value: `${name} is a binary file (${kind}${size} bytes) and cannot be shown.` };
}

async function* untilAborted(chunks: AsyncIterable<Uint8Array>, signal: AbortSignal): AsyncIterable<Uint8Array> {
  for await (const chunk of chunks) {
    signal.throwIfAborted();
    yield chunk;
  }
}

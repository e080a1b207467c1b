import { isUtf8 } from 'node:buffer';
import { detectMediaType, type ToolResultOutput } from '@ai-sdk/provider-utils';
import { type ToolSet, tool } from '@bridle/core';
import { z } from 'zod';
import { locateDeclared } from '../boundary/declared.ts';
import { type Boundary, locate, shown } from '../boundary/paths.ts';
import { NEWLINE, records } from '../machine/records.ts';
import { type FileContext, load, recordSeen } from './seen.ts';

/** Both are below the default limits on a tool's output, so that a page is never cut a second time. */
const PAGE_LINES = 1500;
const PAGE_BYTES = 40_000;
const LINE_BYTES = 4000;
const SCAN_BYTES = 1_000_000;
const SNIFFED_BYTES = 8000;
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

export function readTool(boundary: Boundary): ToolSet {
  return {
    read_file: tool({
      description: `Read a text file as numbered lines, up to ${PAGE_LINES} at a time, or look at an image.`,
      inputSchema: z.object({
        path: z.string().min(1),
        offset: z.number().int().min(0).optional().describe('The first line to show, counting from 1'),
        limit: z.number().int().min(1).optional().describe('How many lines'),
      }),
      effects: async ({ path }) => [{ kind: 'read', resource: await locate(boundary, path) }],
      async execute({ path, offset, limit = PAGE_LINES }, ctx: FileContext): Promise<ToolResultOutput> {
        const real = await locateDeclared(boundary, path, ctx);
        const name = shown(boundary, real);
        const file = await load(boundary, real);
        if (!file)
          throw new Error(`${name} does not exist. Use glob or list_dir to find the file, or write_file to create it.`);
        const shows = (output: ToolResultOutput): ToolResultOutput => {
          recordSeen(ctx, real, file.version);
          return output;
        };

        const encoding = file.bytes && utf16Encoding(file.bytes);
        const bytes = encoding ? Buffer.from(new TextDecoder(encoding).decode(file.bytes)) : file.bytes;
        const start = bytes ?? (await firstChunk(boundary.machine.read(real)));
        if (isBinary(start)) {
          const mediaType = detectMediaType({ data: start });
          if (mediaType && IMAGE_TYPES.includes(mediaType)) {
            if (!bytes) throw new Error(`${name} is too large an image to show (${file.size} bytes). Scale it down.`);
            return shows({
              type: 'content',
              value: [{ type: 'file', mediaType, data: { type: 'data', data: bytes } }],
            });
          }
          const kind = mediaType ? `${mediaType}, ` : '';
          return shows({
            type: 'text',
            value: `${name} is a binary file (${kind}${file.size} bytes) and cannot be shown.`,
          });
        }
        if (start.length === 0) return shows({ type: 'text', value: `${name} is empty.` });

        const chunks = bytes
          ? [bytes]
          : untilAborted(boundary.machine.read(real, Buffer.alloc(SCAN_BYTES)), ctx.abortSignal);
        const lines = await page(chunks, offset || 1, Math.min(limit, PAGE_LINES));
        if (lines.length === 0) throw new Error(`${name} has fewer than ${offset} lines.`);
        if (bytes && !isUtf8(bytes))
          lines.push('[This file is not UTF-8. Bytes that could not be read show as \uFFFD.]');
        return shows({ type: 'text', value: lines.join('\n') });
      },
      toModelOutput: ({ output }) => output,
    }),
  };
}

export function isBinary(bytes: Uint8Array): boolean {
  return bytes.subarray(0, SNIFFED_BYTES).includes(0);
}

export function utf16Encoding(bytes: Buffer): string | undefined {
  return { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
}

async function page(chunks: AsyncIterable<Uint8Array> | Uint8Array[], first: number, limit: number): Promise<string[]> {
  const lines: string[] = [];
  let size = 0;
  for await (const { text, cut } of records(chunks, NEWLINE, { maxBytes: LINE_BYTES, skip: first - 1 })) {
    const number = first + lines.length;
    const line = `${number}\t${text.replace(/^\uFEFF|\r$/g, '')}${cut ? ` [line cut at ${LINE_BYTES} bytes]` : ''}`;
    size += Buffer.byteLength(line) + 1;
    if (lines.length === limit || size > PAGE_BYTES)
      return [...lines, `[More follows. Continue with offset ${number}.]`];
    lines.push(line);
  }
  return lines;
}

async function firstChunk(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  for await (const chunk of chunks) return chunk;
  return new Uint8Array();
}

async function* untilAborted(chunks: AsyncIterable<Uint8Array>, signal: AbortSignal): AsyncIterable<Uint8Array> {
  for await (const chunk of chunks) {
    signal.throwIfAborted();
    yield chunk;
  }
}

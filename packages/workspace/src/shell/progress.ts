import { StringDecoder } from 'node:string_decoder';
import { stripVTControlCharacters } from 'node:util';

const INTERVAL_MS = 100;
const MAX_BYTES = 16_000;

/** Reports output as it comes, in pieces of bounded size and rate. A flood is shown by its latest part. */
export function liveOutput(report: (data: { output: string }) => void): { add(chunk: Uint8Array): void; end(): void } {
  const decoder = new StringDecoder();
  const waiting = Buffer.alloc(MAX_BYTES);
  let size = 0;
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    clearTimeout(timer);
    timer = undefined;
    const text = stripVTControlCharacters(decoder.write(waiting.subarray(Math.max(0, MAX_BYTES - size))));
    if (text) report({ output: size > MAX_BYTES ? `\n[…]\n${text}` : text });
    size = 0;
  };
  return {
    add(chunk): void {
      const last = chunk.subarray(-MAX_BYTES);
      waiting.copyWithin(0, last.length).set(last, MAX_BYTES - last.length);
      size += chunk.length;
      timer ??= setTimeout(flush, INTERVAL_MS);
    },
    end: flush,
  };
}

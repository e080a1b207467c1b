import type { CallOutput } from '../contracts/entry.ts';
import type { Blobs } from '../contracts/plugin.ts';
import { outputText } from '../log/content.ts';

const MAX_LINES = 2000;
/** In characters. Of a larger output, the blob too has only the two ends. */
const MAX_KEPT = 10_000_000;
/** Room for the line that says what is missing. */
const MARKER_BYTES = 250;
const MARKER_LINES = 4;

/** The longest start or end of `text` within the bounds, never cut inside a character. */
export function take(text: string, side: 'head' | 'tail', maxBytes: number, maxLines: number = Infinity): string {
  let [length, bytes, lines] = [0, 0, 1];
  while (length < text.length) {
    const index = side === 'head' ? length : text.length - 1 - length;
    const unit = text.charCodeAt(index);
    const pair = (text.codePointAt(side === 'head' ? index : index - 1) ?? 0) > 0xffff;
    bytes += pair ? 4 : unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3;
    if (unit === 10) lines++;
    if (bytes > maxBytes || lines > maxLines) break;
    length += pair ? 2 : 1;
  }
  return side === 'head' ? text.slice(0, length) : text.slice(text.length - length);
}

/** Both ends of a text that is longer than `maxBytes`. */
export function clip(text: string, maxBytes: number): string {
  if (take(text, 'head', maxBytes).length === text.length) return text;
  return `${take(text, 'head', maxBytes / 2)}\n[...]\n${take(text, 'tail', maxBytes / 2)}`;
}

/** As much of the start of `text` as fits in a result beside a marker. */
export function page(text: string, maxBytes: number): string {
  return take(text, 'head', Math.max(4, maxBytes - MARKER_BYTES), MAX_LINES - MARKER_LINES);
}

export function fits(output: CallOutput, maxBytes: number): boolean {
  const text = outputText(output);
  if (text.length < MAX_LINES && text.length * 3 <= maxBytes) return true;
  return take(text, 'head', maxBytes, MAX_LINES).length === text.length;
}

/** Cuts an output that does not fit down to its head and tail, and stores the whole. */
export async function truncate(
  output: CallOutput,
  maxBytes: number,
  blobs: Blobs,
): Promise<{ output: CallOutput; blob: string }> {
  const text = outputText(output);
  const lost = text.length - MAX_KEPT;
  const blob = await blobs.put(
    lost > 0
      ? `${text.slice(0, MAX_KEPT / 2)}\n[${lost} characters were not kept]\n${text.slice(-MAX_KEPT / 2)}`
      : text,
  );
  const half = [Math.max(0, maxBytes - MARKER_BYTES) / 2, (MAX_LINES - MARKER_LINES) / 2] as const;
  const [head, tail] = [take(text, 'head', ...half), take(text, 'tail', ...half)];
  const marker =
    `[Incomplete: ${text.length - head.length - tail.length} of ${text.length} characters are left out here. ` +
    `Read on with read_output({"id":"${blob}","offset":${head.length}}), or give it "search".]`;
  // Encoding copies the slices, which would otherwise keep the whole text in memory.
  const value = new TextDecoder('utf-8', { ignoreBOM: true }).decode(
    new TextEncoder().encode(`${head}\n${marker}\n${tail}`),
  );
  if (output.type !== 'content') return { output: { type: 'text', value }, blob };
  const files = output.value.filter((part) => part.type === 'file');
  return { output: { type: 'content', value: [{ type: 'text', text: value }, ...files] }, blob };
}

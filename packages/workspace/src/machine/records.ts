export const NEWLINE = 10;
export const NUL = 0;

/**
 * Splits a stream at a separator byte, in constant memory: a record is cut at `maxBytes`, and the first `skip` are
 * only counted.
 */
export async function* records(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  separator: number,
  { maxBytes = 65_536, skip = 0 }: { maxBytes?: number; skip?: number } = {},
): AsyncGenerator<{ text: string; cut: boolean }> {
  let parts: Uint8Array[] = [];
  let size = 0;
  let skipped = 0;
  const take = (): { text: string; cut: boolean } => {
    const record = { text: Buffer.concat(parts).toString(), cut: size > maxBytes };
    [parts, size] = [[], 0];
    return record;
  };
  for await (const bytes of chunks) {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let start = 0; start < chunk.length; ) {
      const found = chunk.indexOf(separator, start);
      const end = found < 0 ? chunk.length : found;
      if (skipped < skip) {
        if (found >= 0) skipped++;
      } else {
        if (size < maxBytes) parts.push(Buffer.from(chunk.subarray(start, Math.min(end, start + maxBytes - size))));
        size += end - start;
        if (found >= 0) yield take();
      }
      start = end + 1;
    }
  }
  if (size > 0) yield take();
}

/** Control characters that text does not use, and the mark for bytes that are not UTF-8. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is counted
const NOISE = /[\x01-\x06\x0e-\x1a\x1c-\x1f\ufffd]/g;
const MIN_BINARY_CHARACTERS = 8;

/** Replaces the binary part of a command's output with a note. The text before and after it stays. */
export function withoutBinary(text: string, bytes: number): string {
  const lines = text.split('\n');
  const first = lines.findIndex(isBinary);
  if (first >= 0) {
    const note = `[Binary output is not shown. The command printed ${bytes} bytes. Look at it with file, or xxd | head.]`;
    lines.splice(first, lines.findLastIndex(isBinary) - first + 1, note);
  }
  // A few NULs only separate names, as `find -print0` prints them.
  return lines.join('\n').replaceAll('\0', '␀');
}

function isBinary(line: string): boolean {
  const noise = line.length - line.replace(NOISE, '').length;
  const nuls = line.length - line.replaceAll('\0', '').length;
  return (
    (noise >= MIN_BINARY_CHARACTERS && noise + nuls > line.length / 4) ||
    (nuls >= MIN_BINARY_CHARACTERS && nuls > line.length * 0.4)
  );
}

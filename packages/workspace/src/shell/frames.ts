const [LF, CR] = [10, 13];
/** A longer line is no progress bar, and is passed on as it comes. */
const MAX_HELD_BYTES = 8192;
/** Terminal code for "go to the first column", which some programs use in place of a carriage return. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it is a control sequence
const TO_LINE_START = /\x1b\[[01]?G/g;

/** Passes output on with only the last frame of each line that was redrawn, as a terminal would show it. */
export class LastFrames {
  readonly #pass: (chunk: Uint8Array) => void;
  /** The line that is not finished yet, as latin1, in which a character is a byte. */
  #held = '';

  constructor(pass: (chunk: Uint8Array) => void) {
    this.#pass = pass;
  }

  add(bytes: Uint8Array): void {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (this.#held.includes('\r') || redraws(chunk)) {
      const lines = (this.#held + chunk.toString('latin1')).replace(TO_LINE_START, '\r').split('\n').map(lastFrame);
      this.#held = lines.pop() ?? '';
      if (lines.length > 0) this.#pass(Buffer.from(`${lines.join('\n')}\n`, 'latin1'));
    } else {
      // A flood must leave no garbage, so whole lines are passed on without a copy.
      const lineStart = chunk.lastIndexOf(LF) + 1;
      const end = chunk.length - lineStart > MAX_HELD_BYTES ? chunk.length : lineStart;
      if (end > 0) {
        this.flush();
        this.#pass(chunk.subarray(0, end));
      }
      this.#held += chunk.toString('latin1', end);
    }
    if (this.#held.length > MAX_HELD_BYTES) this.flush();
  }

  /** Passes on the unfinished line. */
  flush(): void {
    if (this.#held) this.#pass(Buffer.from(this.#held, 'latin1'));
    this.#held = '';
  }
}

function redraws(chunk: Buffer): boolean {
  for (let at = chunk.indexOf(CR); at >= 0; at = chunk.indexOf(CR, at + 1)) if (chunk[at + 1] !== LF) return true;
  return chunk.includes(0x1b) && chunk.toString('latin1').search(TO_LINE_START) >= 0;
}

/** A return at the end stays, because nothing has been drawn after it yet. */
function lastFrame(line: string): string {
  const frame = line.split('\r').findLast(Boolean) ?? '';
  return line.endsWith('\r') ? `${frame}\r` : frame;
}

import { stripVTControlCharacters } from 'node:util';

const HEAD_BYTES = 10_000;
const TAIL_BYTES = 20_000;

/** A command's output in bounded memory: its start, up to a cap, and its end. */
export class Output {
  readonly #cap: number;
  #start = Buffer.alloc(0);
  readonly #tail = Buffer.alloc(TAIL_BYTES);
  #size = 0;

  /** `cap` is how much of the start to keep for `start()`. */
  constructor(cap = 0) {
    this.#cap = Math.max(cap, HEAD_BYTES + TAIL_BYTES);
  }

  get size(): number {
    return this.#size;
  }

  get isCut(): boolean {
    return this.#size > HEAD_BYTES + TAIL_BYTES;
  }

  add(chunk: Uint8Array): void {
    if (this.#size < this.#cap) {
      const kept = chunk.subarray(0, this.#cap - this.#size);
      const needed = this.#size + kept.length;
      if (needed > this.#start.length) this.#start = Buffer.concat([this.#start], Math.min(this.#cap, needed * 2));
      this.#start.set(kept, this.#size);
    }
    const last = chunk.subarray(-TAIL_BYTES);
    this.#tail.copyWithin(0, last.length);
    this.#tail.set(last, TAIL_BYTES - last.length);
    this.#size += chunk.length;
  }

  start(): Buffer {
    return this.#start.subarray(0, this.#size);
  }

  /** The head and the tail. `where` tells the reader where to find the rest. */
  text(where = ''): string {
    if (!this.isCut) return plain(this.start());
    const marker = `[${this.#size - HEAD_BYTES - TAIL_BYTES} bytes left out${where}]`;
    return `${plain(this.#start.subarray(0, HEAD_BYTES))}\n${marker}\n${plain(this.#tail)}`;
  }
}

function plain(bytes: Buffer): string {
  return stripVTControlCharacters(bytes.toString());
}

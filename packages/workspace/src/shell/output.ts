import { stripVTControlCharacters } from 'node:util';
import { withoutBinary } from './binary.ts';
import { LastFrames } from './frames.ts';

const HEAD_BYTES = 10_000;
const TAIL_BYTES = 20_000;
/** Together below the limit on a tool's output, so that it is never cut a second time. */
const HEAD_LINES = 500;
const TAIL_LINES = 1000;

/** A command's output in bounded memory: its start, up to a cap, and its end. */
export class Output {
  readonly #cap: number;
  #start = Buffer.alloc(0);
  readonly #tail = Buffer.alloc(TAIL_BYTES);
  #size = 0;
  /** Before redrawn lines were dropped. */
  #printed = 0;
  readonly #frames = new LastFrames((chunk) => this.#keep(chunk));

  /** `cap` is how much of the start to keep for `start()`. */
  constructor(cap = 0) {
    this.#cap = Math.max(cap, HEAD_BYTES + TAIL_BYTES);
  }

  get size(): number {
    return this.#printed;
  }

  get isCut(): boolean {
    return this.#ends().missing > 0;
  }

  add(chunk: Uint8Array): void {
    this.#printed += chunk.length;
    this.#frames.add(chunk);
  }

  #keep(chunk: Uint8Array): void {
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
    this.#frames.flush();
    return this.#start.subarray(0, this.#size);
  }

  /** The head and the tail. `where` tells the reader where to find the rest. */
  text(where = ''): string {
    const { head, tail, missing } = this.#ends();
    const cut = (): string => `${plain(head).trimEnd()}\n[${missing} bytes left out${where}]\n${plain(tail)}`;
    return withoutBinary(missing <= 0 ? plain(this.start()) : cut(), this.#printed);
  }

  #ends(): { head: Buffer; tail: Buffer; missing: number } {
    // As latin1 a character is a byte, so the lengths carry over.
    const lines = (bytes: Buffer): string[] => bytes.toString('latin1').split(/(?<=\n)/);
    const [first, last] = [this.start().subarray(0, HEAD_BYTES), this.#tail.subarray(-Math.max(1, this.#size))];
    const head = first.subarray(0, lines(first).slice(0, HEAD_LINES).join('').length);
    const tail = last.subarray(-lines(last).slice(-TAIL_LINES).join('').length);
    return { head, tail, missing: this.#size - head.length - tail.length };
  }
}

function plain(bytes: Buffer): string {
  return stripVTControlCharacters(bytes.toString());
}

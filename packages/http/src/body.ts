import { Refusal } from './refusal.ts';

/** A history holds tool results, which may nest 100 deep themselves. */
const MAX_DEPTH = 1_000;
/** Parsed, a value takes far more memory than its two bytes in the body can. Real histories stay well below this. */
const BYTES_PER_VALUE = 8;
const MIN_VALUES = 100_000;

const [QUOTE, BACKSLASH, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = new TextEncoder().encode(
  '"\\,[]{}',
);

/** Reads a JSON body. One that is too long, too deep or of too many values is refused as it arrives, and never parsed. */
export async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  // Another site's form cannot send this type without a preflight, so it cannot ride on the user's cookies.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new Refusal('unsupported-media-type', 'Send the body as application/json.');
  }
  const meter = new Meter(maxBytes);
  meter.checkLength(Number(request.headers.get('content-length')));
  // One growing buffer, because a list of chunks costs a hundred times the body if they come a byte at a time.
  let body = new Uint8Array(0);
  let length = 0;
  try {
    for await (const chunk of request.body ?? []) {
      const end = length + chunk.length;
      meter.checkLength(end);
      meter.count(chunk);
      if (end > body.length) body = resized(body, Math.min(maxBytes, 2 * end));
      body.set(chunk, length);
      length = end;
    }
    return JSON.parse(new TextDecoder().decode(body.subarray(0, length)));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('invalid-request', 'The body is not valid JSON.');
  }
}

function resized(bytes: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const larger = new Uint8Array(length);
  larger.set(bytes);
  return larger;
}

/** Measures JSON by its brackets and commas, a chunk at a time. */
class Meter {
  readonly #maxBytes: number;
  readonly #maxValues: number;
  #values = 0;
  #depth = 0;
  #inString = false;
  #escaped = false;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
    this.#maxValues = Math.max(MIN_VALUES, Math.floor(maxBytes / BYTES_PER_VALUE));
  }

  checkLength(bytes: number): void {
    if (!(bytes > this.#maxBytes)) return;
    throw new Refusal('body-too-large', `The body is over the limit of ${this.#maxBytes} bytes.`);
  }

  count(chunk: Uint8Array): void {
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index];
      if (this.#inString) {
        this.#inString = this.#escaped || byte !== QUOTE;
        this.#escaped = !this.#escaped && byte === BACKSLASH;
      } else if (byte === QUOTE) this.#inString = true;
      else if (byte === COMMA) this.#addValue();
      else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) this.#depth--;
      else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
        this.#addValue();
        if (++this.#depth > MAX_DEPTH) throw invalid(`it nests more than ${MAX_DEPTH} deep.`);
      }
    }
  }

  #addValue(): void {
    if (++this.#values <= this.#maxValues) return;
    throw invalid(`it has more than ${this.#maxValues} values. Send only the last message.`);
  }
}

function invalid(reason: string): Refusal {
  return new Refusal('invalid-request', `The body is not valid: ${reason}`);
}

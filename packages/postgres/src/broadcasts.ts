import type { Queryable } from './connection.ts';

const BATCH_MS = 20;
/** A notification holds less than 8,000 bytes. */
const PIECE_CHARS = 7_900;
/** While the server is slow, what does not fit is dropped. */
const MAX_UNSENT_CHARS = 4 * 1024 * 1024;

type Listener = (message: string) => void;

/** What `Broadcasts` needs of the connection that listens. */
interface Line {
  /** Resolves once this process listens, or has failed to. */
  listen(): Promise<void>;
  /** Never rejects. */
  try(work: (db: Queryable) => Promise<unknown>): Promise<unknown>;
}

/**
 * Carries short-lived messages between processes, in batches that are cut to fit notifications. They hold users' text,
 * and any role may listen on any channel, so the channel is the store's random id: only who can read the tables has it.
 */
export class Broadcasts {
  readonly #schema: string;
  readonly #line: Line;
  readonly #listeners = new Map<string, Set<Listener>>();
  #unsent: [topic: string, message: string][] = [];
  #unsentChars = 0;
  #pieces: string[] = [];
  /** Set until the batch has been sent, so that batches keep their order. */
  #timer: NodeJS.Timeout | undefined;

  constructor(schema: string, line: Line) {
    this.#schema = schema;
    this.#line = line;
  }

  subscribe(topic: string, listener: Listener): () => void {
    const listeners = this.#listeners.get(topic) ?? new Set();
    const own: Listener = (message) => listener(message);
    this.#listeners.set(topic, listeners.add(own));
    void this.#line.listen();
    return () => {
      if (listeners.delete(own) && listeners.size === 0) this.#listeners.delete(topic);
    };
  }

  broadcast(topic: string, message: string): void {
    if (this.#unsentChars + message.length > MAX_UNSENT_CHARS) return;
    this.#unsent.push([topic, message]);
    this.#unsentChars += message.length;
    this.#schedule();
  }

  /** Takes one notification. Those of one transaction arrive together and in order. */
  receive(payload: string): void {
    const [index, count, piece = ''] = payload.split(' ');
    if (index === '0') this.#pieces = [];
    if (this.#pieces.push(piece) !== Number(count)) return;
    const text = this.#pieces.splice(0).join('');
    if (this.#listeners.size === 0) return;
    for (const [topic, message] of JSON.parse(Buffer.from(text, 'base64').toString())) {
      for (const listener of this.#listeners.get(topic) ?? []) listener(message);
    }
  }

  #schedule(): void {
    if (this.#unsent.length > 0) this.#timer ??= setTimeout(() => this.#send(), BATCH_MS);
  }

  async #send(): Promise<void> {
    // A message may be a request, whose answer must not come before this process listens.
    if (this.#listeners.size > 0) await this.#line.listen();
    const text = Buffer.from(JSON.stringify(this.#unsent)).toString('base64');
    this.#unsent = [];
    this.#unsentChars = 0;
    const count = Math.ceil(text.length / PIECE_CHARS);
    const payloads = Array.from(
      { length: count },
      (_, index) => `${index} ${count} ${text.slice(index * PIECE_CHARS, (index + 1) * PIECE_CHARS)}`,
    );
    const statement = `SELECT pg_notify((SELECT store_id::text FROM "${this.#schema}".format), p) FROM unnest($1::text[]) p`;
    await this.#line.try((db) => db.query(statement, [payloads]));
    this.#timer = undefined;
    this.#schedule();
  }
}

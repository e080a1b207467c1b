import pg from 'pg';
import { Broadcasts } from './broadcasts.ts';
import { type Connection, ignore, type Queryable } from './connection.ts';
import { readStoreId } from './schema.ts';

const POLL_MS = 1_000;
const BATCH_MS = 20;

type Listener = (position: number) => void;

/**
 * Carries "this topic is now at this position" between processes. A topic is a thread's stored id, which begins with a
 * quote, or the name of a queue. NOTIFY makes it quick, and one poll a second for all watched threads makes it certain.
 */
export class Notifications {
  /** They share the connection that listens. */
  readonly broadcasts: Broadcasts;
  readonly #connection: Connection;
  readonly #schema: string;
  readonly #enabled: boolean;
  readonly #listeners = new Map<string, Set<Listener>>();
  readonly #unsent = new Map<string, number>();
  #client: pg.Client | undefined;
  #listening: Promise<unknown> | undefined;
  #pollTimer: NodeJS.Timeout | undefined;
  #sendTimer: NodeJS.Timeout | undefined;
  #polling = false;
  #closed = false;

  constructor(connection: Connection, schema: string, enabled: boolean) {
    this.#connection = connection;
    this.#schema = schema;
    this.#enabled = enabled;
    this.broadcasts = new Broadcasts(schema, { listen: () => this.#listen(), try: (work) => this.#try(work) });
  }

  watch(topic: string, listener: Listener): () => void {
    if (this.#closed) return ignore;
    const listeners = this.#listeners.get(topic) ?? new Set();
    const own: Listener = (position) => listener(position);
    this.#listeners.set(topic, listeners.add(own));
    // This timer, and not the connection, keeps the process alive while something is watched.
    this.#pollTimer ??= setInterval(() => {
      void this.#listen();
      void this.#poll();
    }, POLL_MS);
    void this.#listen();
    return () => {
      if (listeners.delete(own) && listeners.size === 0) this.#listeners.delete(topic);
      if (this.#listeners.size > 0) return;
      clearInterval(this.#pollTimer);
      this.#pollTimer = undefined;
    };
  }

  /**
   * Call after the commit. PostgreSQL commits transactions that notify one at a time, so a NOTIFY inside each append
   * would cap the whole database at one append for each disk sync.
   */
  announce(topic: string, position = 0): void {
    this.#report(topic, position);
    if (!this.#enabled || this.#closed) return;
    this.#unsent.set(topic, Math.max(position, this.#unsent.get(topic) ?? 0));
    this.#sendTimer ??= setTimeout(() => this.#send(), BATCH_MS);
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#listeners.clear();
    clearInterval(this.#pollTimer);
    if (this.#client) this.#drop(this.#client);
    await this.#send();
  }

  async #send(): Promise<void> {
    clearTimeout(this.#sendTimer);
    this.#sendTimer = undefined;
    const payloads = [...this.#unsent].map(([topic, position]) => `${position} ${topic}`);
    this.#unsent.clear();
    if (payloads.length === 0) return;
    await this.#try((db) => db.query('SELECT pg_notify($1, p) FROM unnest($2::text[]) p', [this.#schema, payloads]));
  }

  /** On a connection outside the pool, which may have only one. */
  async #listen(): Promise<void> {
    if (this.#enabled && !this.#closed && !this.#client) this.#listening = this.#connect();
    await this.#listening;
  }

  #connect(): Promise<unknown> {
    return this.#try(async () => {
      const client = new pg.Client(this.#connection.pool.options);
      this.#client = client;
      client.on('error', () => this.#drop(client));
      client.on('notification', ({ channel, payload = '' }) => {
        if (channel !== this.#schema) return this.broadcasts.receive(payload);
        const space = payload.indexOf(' ');
        this.#report(payload.slice(space + 1), Number(payload.slice(0, space)));
      });
      try {
        await client.connect();
        const storeId = await readStoreId(client, this.#schema);
        // Until the store's first use has made its schema. The next poll tries again.
        if (!storeId) return this.#drop(client);
        await client.query(`LISTEN "${this.#schema}"; LISTEN "${storeId}"`);
        (client as pg.Client & { unref(): void }).unref();
        await this.#poll();
      } catch {
        this.#drop(client);
      }
    });
  }

  #drop(client: pg.Client): void {
    if (this.#client === client) this.#client = undefined;
    client.end().catch(ignore);
  }

  async #poll(): Promise<void> {
    const ids = [...this.#listeners.keys()].filter((topic) => topic.startsWith('"'));
    if (this.#polling || ids.length === 0) return;
    this.#polling = true;
    await this.#try(async (db) => {
      const { rows } = await db.query(`SELECT id, position FROM "${this.#schema}".threads WHERE id = ANY($1)`, [ids]);
      for (const { id, position } of rows) this.#report(id, position);
    });
    this.#polling = false;
  }

  /** A failure here loses nothing: the next poll makes up for it. */
  #try(work: (db: Queryable) => Promise<unknown>): Promise<unknown> {
    return this.#connection.use(work).catch(ignore);
  }

  #report(topic: string, position: number): void {
    for (const listener of this.#listeners.get(topic) ?? []) listener(position);
  }
}

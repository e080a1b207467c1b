import { BridleError, isFatal } from '../base/errors.ts';
import { sameJson } from '../base/json.ts';
import type { Entry, EntryBody } from '../contracts/entry.ts';
import type { Plugin } from '../contracts/plugin.ts';
import type { ThreadStatus } from '../contracts/store.ts';
import { type KnownLog, type LogCache, takeState } from './cache.ts';
import { packChanges } from './changes.ts';
import { decode, encode, foldStored } from './codec.ts';
import { Lease } from './lease.ts';
import { initialState, type State } from './state.ts';
import { readPages, watch } from './store-calls.ts';

const UNOPENED = initialState([]);
const INBOX: Entry['type'][] = ['input', 'answer', 'cancel', 'autonomy'];

/** Entries to append. A function is asked again if the inbox grew meanwhile, so that it decides on the latest state. */
export type Batch = EntryBody[] | (() => EntryBody[]);

export interface JournalListener {
  /** An entry of this journal's own is stored and folded. */
  committed?(entry: Entry): void;
  /** Entries from outside are folded. */
  caughtUp?(): void;
  /** The inbox cannot be read, or a plugin's reducer threw. */
  failed?(error: unknown): void;
  /** The claim is gone. Whatever waits for the store may wait for ever. */
  lost?(error: BridleError): void;
}

/** The one writer of a claimed thread. `state` is always the fold of what is stored. */
export class Journal {
  state: State = UNOPENED;
  readonly threadId: string;
  readonly lease: Lease;
  readonly #cache: LogCache;
  readonly #listener: JournalListener;
  #plugins: readonly Plugin[];
  #turns = 0;
  readonly #waiting: (() => void)[] = [];
  /** Where the log will be if the append under way succeeds. */
  #expected = 0;
  #syncing = false;
  #unwatch?: () => void;
  /** Where the cache keeps this log, for as long as it does and the state can be trusted. */
  #log?: KnownLog;
  /** Why nothing more is read or written. After a failed append, nobody knows what the log holds. */
  #broken?: unknown;
  #closed = false;

  constructor(
    cache: LogCache,
    threadId: string,
    plugins: readonly Plugin[] = [],
    listener: JournalListener = {},
    parent?: Lease,
  ) {
    this.#cache = cache;
    this.threadId = threadId;
    this.#plugins = plugins;
    this.#listener = listener;
    this.lease = new Lease(cache.store, threadId, parent);
  }

  /** Claims the thread and reads it. Call `close` afterwards, even if this fails. */
  async open(takeover?: boolean): Promise<void> {
    const { threadId, lease } = this;
    await lease.take(takeover, () => this.#listener.lost?.(this.abandon(lease.error())));
    this.#unwatch = watch(this.#cache.store, threadId, (position) => this.#sync(position));
    await this.#inTurn(async () => {
      this.#log = await this.#cache.load(threadId);
      const state = takeState(this.#log, this.#plugins);
      this.state = state;
      for (const text of this.#log.texts.slice(state.position)) this.#fold(decode(text, state.position + 1, threadId));
    });
  }

  /** Appends a batch atomically, after those before it. Its bodies become the entries. False if it came out empty. */
  async commit(batch: Batch): Promise<boolean> {
    if (this.#turns++ > 0) await this.#waitForTurn();
    const { state, lease } = this;
    try {
      for (;;) {
        if (this.#broken || this.#closed) throw this.#broken ?? lease.error();
        const given = typeof batch === 'function' ? batch() : batch;
        if (given.length === 0) return false;
        const bodies = packChanges(given, state.changes, state.task?.changes);
        const { position } = state;
        const at = Date.now();
        const texts = bodies.map((body) => encode(body, at, state.task !== undefined));
        this.#expected = position + bodies.length;
        const expected = { owner: lease.owner, position, status: statusAfter(bodies) };
        const outcome = await this.#cache.store.append(this.threadId, texts, expected);
        if (outcome === 'lost' && !(await lease.reclaim())) throw lease.error();
        if (outcome === 'lost' || (outcome === 'behind' && !(await this.#isStoredAfterAll(texts)))) continue;
        this.#remember(texts);
        for (const entry of bodies as Entry[]) {
          entry.seq = state.position + 1;
          this.#fold(entry);
          this.#listener.committed?.(entry);
        }
        return true;
      }
    } catch (error) {
      if (isFatal(error)) this.#broken ??= error;
      throw error;
    } finally {
      this.#endTurn();
    }
  }

  async close(): Promise<void> {
    this.#unwatch?.();
    await this.#inTurn(async () => {
      this.#closed = true;
      if (this.#log && !this.#broken) this.#log.left = { plugins: this.#plugins, state: this.state };
      this.#log = undefined;
      await this.lease.release();
    });
  }

  /** Lets go of the thread without waiting for the store. */
  abandon(error: BridleError): BridleError {
    this.#broken ??= error;
    this.#unwatch?.();
    void this.lease.release();
    return error;
  }

  /** A reducer that throws fails the run. The log is folded on without plugins, so that the failure can be stored. */
  #fold(entry: Entry): void {
    try {
      foldStored(this.state, entry, this.threadId, this.#plugins);
    } catch (error) {
      if (isFatal(error)) throw error;
      [this.#plugins, this.#log] = [[], undefined];
      this.#listener.failed?.(error);
    }
  }

  #remember(texts: string[]): void {
    if (this.#log && !this.#cache.extend(this.#log, this.state.position, texts)) this.#log = undefined;
  }

  /** A store that tried an append again, after its reply was lost, says `behind` of our own entries. */
  async #isStoredAfterAll(texts: string[]): Promise<boolean> {
    const found = await this.#cache.store.read(this.threadId, this.state.position, texts.length);
    if (sameJson(found, texts)) return true;
    if (await this.#catchUp()) return false;
    if (!(await this.lease.isHeld())) throw this.lease.error();
    throw new BridleError('store-damaged', `Thread ${this.threadId} has lost entries.`);
  }

  /** Reads the inbox, and says whether there was anything new. */
  async #catchUp(): Promise<boolean> {
    const { state, threadId } = this;
    const before = state.position;
    for await (const page of readPages(this.#cache.store, threadId, before)) {
      for (const text of page) {
        const entry = decode(text, state.position + 1, threadId);
        // Anything else was written by a run that took the thread over.
        if (!INBOX.includes(entry.type)) throw this.lease.error();
        this.#remember([text]);
        this.#fold(entry);
      }
    }
    if (state.position > before) this.#listener.caughtUp?.();
    return state.position > before;
  }

  #sync(position: number): void {
    if (position <= this.#expected || this.#syncing) return;
    this.#syncing = true;
    this.#inTurn(async () => {
      this.#syncing = false;
      if (!this.#broken && !this.#closed) await this.#catchUp();
    }).catch((error) => this.#listener.failed?.(error));
  }

  /** Reads and writes take turns. */
  #waitForTurn(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #endTurn(): void {
    if (--this.#turns > 0) this.#waiting.shift()?.();
  }

  async #inTurn(work: () => Promise<unknown>): Promise<void> {
    if (this.#turns++ > 0) await this.#waitForTurn();
    try {
      await work();
    } catch (error) {
      this.#broken ??= error;
      throw error;
    } finally {
      this.#endTurn();
    }
  }
}

function statusAfter(bodies: EntryBody[]): ThreadStatus | undefined {
  const last = bodies[bodies.length - 1];
  if (last?.type === 'run-end' || last?.type === 'rewind') return last.status;
  return bodies[0]?.type === 'run-start' ? 'running' : undefined;
}

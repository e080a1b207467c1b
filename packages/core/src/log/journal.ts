import { BridleError } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import type { Entry, EntryBody } from '../contracts/entry.ts';
import type { AnyPlugin } from '../contracts/plugin.ts';
import type { Store, ThreadStatus } from '../contracts/store.ts';
import { type KnownLog, type LogCache, takeState } from './cache.ts';
import { decode, encode, foldStored, foldTexts } from './codec.ts';
import { fold } from './fold.ts';
import { initialState, type State } from './state.ts';
import { readPages, watch } from './store-calls.ts';

const LEASE_MS = 15_000;
const RENEW_MS = 5_000;
const UNOPENED = initialState([]);
const INBOX: Entry['type'][] = ['input', 'answer', 'cancel', 'autonomy'];

/** Entries to append. A function is asked again if the inbox grew meanwhile, so that it decides on the latest state. */
export type Batch = EntryBody[] | (() => EntryBody[]);

export interface JournalListener {
  /** An entry of this journal's own is stored and folded. */
  committed(entry: Entry): void;
  /** Entries from outside are folded. */
  caughtUp(): void;
  /** The claim is lost, or the inbox cannot be read. */
  failed(error: unknown): void;
}

/** The one writer of a claimed thread. `state` is always the fold of what is stored. */
export class Journal {
  state: State = UNOPENED;
  readonly #cache: LogCache;
  readonly #store: Store;
  readonly threadId: string;
  readonly #plugins: readonly AnyPlugin[];
  readonly #listener: JournalListener;
  readonly #owner: string = mintId('run');
  #turns = 0;
  readonly #waiting: (() => void)[] = [];
  /** Where the log will be if the append under way succeeds. */
  #expected = 0;
  #syncing = false;
  #stopRenewing?: () => void;
  /** Where the cache keeps this log, for as long as it does and the state can be trusted. */
  #log?: KnownLog;

  constructor(cache: LogCache, threadId: string, plugins: readonly AnyPlugin[], listener: JournalListener) {
    this.#cache = cache;
    this.#store = cache.store;
    this.threadId = threadId;
    this.#plugins = plugins;
    this.#listener = listener;
  }

  /** Claims the thread and reads it. Call `close` afterwards, even if this fails. */
  async open(takeover: boolean | undefined): Promise<void> {
    const threadId = this.threadId;
    if (!(await this.#store.claim(threadId, { owner: this.#owner, ms: LEASE_MS, takeover }))) {
      const message = `Another run holds thread ${threadId}. Steer it, or wait. If its process died, its lease lapses within ${LEASE_MS / 1000} s, or pass takeover: true.`;
      throw new BridleError('thread-busy', message, { threadId });
    }
    let renewedAt = Date.now();
    const timer = setInterval(async () => {
      // A store that cannot be reached is given the rest of the lease. After that, another run may have the thread.
      const lapsed = (): boolean => Date.now() - renewedAt >= LEASE_MS;
      const held = await this.#store.renew(threadId, { owner: this.#owner, ms: LEASE_MS }).catch(() => undefined);
      if (held) renewedAt = Date.now();
      else if (held === false || lapsed()) this.#listener.failed(this.#lost());
    }, RENEW_MS);
    const unwatch = watch(this.#store, threadId, (position) => this.#sync(position));
    this.#stopRenewing = (): void => {
      clearInterval(timer);
      unwatch();
    };
    await this.#inTurn(async () => {
      const log = await this.#cache.load(threadId);
      this.state = takeState(log, this.#plugins);
      foldTexts(this.state, log.texts.slice(this.state.position), threadId, this.#plugins);
      this.#log = log;
    });
  }

  /** Appends a batch atomically, after those before it. Its bodies become the entries. False if it came out empty. */
  async commit(batch: Batch): Promise<boolean> {
    const turn = this.#takeTurn();
    if (turn) await turn;
    const { state } = this;
    try {
      for (;;) {
        const bodies = typeof batch === 'function' ? batch() : batch;
        if (bodies.length === 0) return false;
        const at = Date.now();
        const { position } = state;
        const texts: string[] = [];
        for (const body of bodies) texts.push(encode(body, at));
        this.#expected = position + bodies.length;
        const expected = { owner: this.#owner, position, status: statusAfter(bodies) };
        const outcome = await this.#store.append(this.threadId, texts, expected);
        if (outcome === 'lost') throw this.#lost();
        if (outcome === 'ok') {
          this.#remember(position, texts);
          for (const entry of bodies as Entry[]) {
            entry.seq = state.position + 1;
            fold(state, entry, this.#plugins);
            this.#listener.committed(entry);
          }
          return true;
        }
        if (!(await this.#catchUp()))
          throw new BridleError('store-damaged', `Thread ${this.threadId} has lost entries.`);
        this.#listener.caughtUp();
      }
    } catch (error) {
      this.#log = undefined;
      throw error;
    } finally {
      this.#endTurn();
    }
  }

  async close(): Promise<void> {
    if (!this.#stopRenewing) return;
    this.#stopRenewing();
    // A claim that cannot be released lapses by itself.
    await this.#inTurn(() => this.#store.release(this.threadId, this.#owner).catch(() => {}));
    if (this.#log) this.#log.left = { plugins: this.#plugins, state: this.state };
    this.#log = undefined;
  }

  #remember(position: number, texts: string[]): void {
    if (this.#log && !this.#cache.extend(this.#log, position, texts)) this.#log = undefined;
  }

  /** Reads the inbox, and says whether there was anything new. */
  async #catchUp(): Promise<boolean> {
    const before = this.state.position;
    for await (const page of readPages(this.#store, this.threadId, before)) {
      for (const text of page) {
        const entry = decode(text, this.state.position + 1, this.threadId);
        // Anything else was written by a run that took the thread over.
        if (!INBOX.includes(entry.type)) throw this.#lost();
        this.#remember(this.state.position, [text]);
        foldStored(this.state, entry, this.threadId, this.#plugins);
      }
    }
    return this.state.position > before;
  }

  #sync(position: number): void {
    if (position <= this.#expected || this.#syncing) return;
    this.#syncing = true;
    this.#inTurn(async () => {
      this.#syncing = false;
      if (await this.#catchUp()) this.#listener.caughtUp();
    }).catch((error) => this.#listener.failed(error));
  }

  /** Reads and writes take turns. Nothing to wait for if it is free. */
  #takeTurn(): Promise<void> | undefined {
    return this.#turns++ === 0 ? undefined : new Promise((resolve) => this.#waiting.push(resolve));
  }

  #endTurn(): void {
    if (--this.#turns > 0) this.#waiting.shift()?.();
  }

  async #inTurn(work: () => Promise<unknown>): Promise<void> {
    await this.#takeTurn();
    try {
      await work();
    } catch (error) {
      this.#log = undefined;
      throw error;
    } finally {
      this.#endTurn();
    }
  }

  #lost(): BridleError {
    const threadId = this.threadId;
    return new BridleError(
      'claim-lost',
      `This run lost thread ${threadId}: it was taken over or deleted, or its lease lapsed.`,
      { threadId },
    );
  }
}

function statusAfter(bodies: EntryBody[]): ThreadStatus | undefined {
  const last = bodies[bodies.length - 1];
  if (last?.type === 'run-end') return last.status;
  return bodies[0]?.type === 'run-start' ? 'running' : undefined;
}

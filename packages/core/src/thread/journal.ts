import { BridleError } from '../errors.ts';
import { mintId } from '../ids.ts';
import type { AnyPlugin } from '../plugins/plugin.ts';
import { type Entry, type EntryBody, FORMAT_VERSION } from './entry.ts';
import { fold } from './fold.ts';
import { catchUp, encode, watch } from './log.ts';
import { initialState, type State } from './state.ts';
import type { Store, ThreadStatus } from './store.ts';

const LEASE_MS = 15_000;
const RENEW_MS = 5_000;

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
  readonly state: State;
  readonly #store: Store;
  readonly #threadId: string;
  readonly #plugins: readonly AnyPlugin[];
  readonly #listener: JournalListener;
  readonly #owner: string = mintId('run');
  #queue: Promise<unknown> = Promise.resolve();
  /** Where the log will be if the append under way succeeds. */
  #expected = 0;
  #syncing = false;
  #stopKeeping?: () => void;

  constructor(store: Store, threadId: string, plugins: readonly AnyPlugin[], listener: JournalListener) {
    this.#store = store;
    this.#threadId = threadId;
    this.#plugins = plugins;
    this.#listener = listener;
    this.state = initialState(plugins);
  }

  /** Claims the thread and reads it. Call `close` afterwards, even if this fails. */
  async open(takeover: boolean | undefined): Promise<void> {
    const threadId = this.#threadId;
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
    this.#stopKeeping = (): void => {
      clearInterval(timer);
      unwatch();
    };
    await this.#serially(() => catchUp(this.#store, threadId, this.state, this.#plugins));
  }

  /** Appends a batch atomically, after those before it. False if the batch came out empty. */
  commit(batch: Batch): Promise<boolean> {
    return this.#serially(() => this.#append(batch));
  }

  async close(): Promise<void> {
    if (!this.#stopKeeping) return;
    this.#stopKeeping();
    await this.#queue;
    // A claim that cannot be released lapses by itself.
    await this.#store.release(this.#threadId, this.#owner).catch(() => {});
  }

  async #append(batch: Batch): Promise<boolean> {
    const { state } = this;
    for (;;) {
      const bodies = typeof batch === 'function' ? batch() : batch;
      if (bodies.length === 0) return false;
      const at = Date.now();
      const { position } = state;
      this.#expected = position + bodies.length;
      const texts = bodies.map((body) => encode(body, at));
      const outcome = await this.#store.append(this.#threadId, texts, {
        owner: this.#owner,
        position,
        status: statusAfter(bodies),
      });
      if (outcome === 'lost') throw this.#lost();
      if (outcome === 'ok') {
        for (const body of bodies) {
          const entry = { v: FORMAT_VERSION, at, seq: state.position + 1, ...body };
          fold(state, entry, this.#plugins);
          this.#listener.committed(entry);
        }
        return true;
      }
      await catchUp(this.#store, this.#threadId, state, this.#plugins);
      if (state.position === position)
        throw new BridleError('store-damaged', `Thread ${this.#threadId} has lost entries.`);
      this.#listener.caughtUp();
    }
  }

  #sync(position: number): void {
    if (position <= this.#expected || this.#syncing) return;
    this.#syncing = true;
    this.#serially(async () => {
      this.#syncing = false;
      const before = this.state.position;
      await catchUp(this.#store, this.#threadId, this.state, this.#plugins);
      if (this.state.position > before) this.#listener.caughtUp();
    }).catch((error) => this.#listener.failed(error));
  }

  #serially<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(ignore);
    return done;
  }

  #lost(): BridleError {
    const threadId = this.#threadId;
    return new BridleError(
      'claim-lost',
      `This run lost thread ${threadId}: it was taken over or deleted, or its lease lapsed.`,
      { threadId },
    );
  }
}

function ignore(): void {}

function statusAfter(bodies: EntryBody[]): ThreadStatus | undefined {
  const last = bodies[bodies.length - 1];
  if (last?.type === 'run-end') return last.status;
  return bodies[0]?.type === 'run-start' ? 'running' : undefined;
}

import { BridleError } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import { timer } from '../base/time.ts';
import type { Store } from '../contracts/store.ts';

const LEASE_MS = 15_000;
const RENEW_MS = 5_000;
/** The least time that a renewal is given, so that a process which was frozen can find that it still holds the thread. */
const GRACE_MS = 2_000;

/** One run's claim on a thread. A child's is only as good as its parent's. */
export class Lease {
  readonly owner: string = mintId('run');
  readonly #store: Store;
  readonly #threadId: string;
  readonly #parent?: Lease;
  #renewing?: ReturnType<typeof setInterval>;
  #cancelDeadline?: () => void;

  constructor(store: Store, threadId: string, parent?: Lease) {
    this.#store = store;
    this.#threadId = threadId;
    this.#parent = parent;
  }

  /** Claims the thread and keeps it until `release`. `lost` is called if it is taken away, or cannot be renewed in time. */
  async take(takeover: boolean | undefined, lost: () => void): Promise<void> {
    const threadId = this.#threadId;
    let renewedAt = Date.now();
    if (this.#parent) {
      if (!(await this.reclaim())) throw this.#parent.error();
    } else if (!(await this.#store.claim(threadId, { owner: this.owner, ms: LEASE_MS, takeover }))) {
      const message = `Another run holds thread ${threadId}. Steer it, or wait. If its process died, its lease lapses within ${LEASE_MS / 1000} s, or pass takeover: true.`;
      throw new BridleError('thread-busy', message, { threadId });
    }
    // The deadline is a timer of our own, since a store that has gone silent never says no.
    const setDeadline = (ms: number): void => {
      const due = Date.now() + ms;
      this.#cancelDeadline = timer(ms, () => (Date.now() - due > GRACE_MS ? setDeadline(GRACE_MS) : lost()));
    };
    this.#renewing = setInterval(async () => {
      const began = Date.now();
      if (!this.#cancelDeadline) setDeadline(Math.max(GRACE_MS, renewedAt + LEASE_MS - began));
      const held = await this.isHeld().catch(() => undefined);
      if (held === false && this.#renewing) lost();
      if (!held) return;
      renewedAt = began;
      this.#cancelDeadline?.();
      this.#cancelDeadline = undefined;
    }, RENEW_MS);
  }

  /** Asks the store, and renews the lease. */
  async isHeld(): Promise<boolean> {
    if (await this.#store.renew(this.#threadId, { owner: this.owner, ms: LEASE_MS })) return true;
    return this.#renewing !== undefined && this.reclaim();
  }

  /**
   * Whoever holds a parent may take its child. A run that was taken over may do so too before it finds out, so the
   * parent is asked again afterwards, and the rightful holder takes the child back in the same way.
   */
  async reclaim(): Promise<boolean> {
    if (!(await this.#parent?.isHeld())) return false;
    if (!(await this.#store.claim(this.#threadId, { owner: this.owner, ms: LEASE_MS, takeover: true }))) return false;
    if (await this.#parent?.isHeld()) return true;
    await this.#store.release(this.#threadId, this.owner);
    return false;
  }

  /** A claim that cannot be released lapses by itself. */
  async release(): Promise<void> {
    if (!this.#renewing) return;
    clearInterval(this.#renewing);
    this.#renewing = undefined;
    this.#cancelDeadline?.();
    await this.#store.release(this.#threadId, this.owner).catch(() => {});
  }

  error(): BridleError {
    const threadId = this.#threadId;
    const message = `This run lost thread ${threadId}: it was taken over or deleted, or its lease lapsed.`;
    return new BridleError('claim-lost', message, { threadId });
  }
}

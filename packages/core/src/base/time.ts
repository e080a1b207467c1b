/** A longer delay overflows, and the timer fires at once. */
const MAX_DELAY_MS = 2 ** 31 - 1;
const SLICE_MS = 25;

/** Taken early, so that a host's fake timers cannot stall the loop. */
const later: (callback: () => void) => unknown = globalThis.setImmediate ?? globalThis.setTimeout;

let sliceStart = 0;

/**
 * A fast model and an in-memory store never leave the microtask queue, which would starve lease renewals, signals and
 * the host. When a slice of time is used up, every run waits here for one turn of the event loop.
 */
export function yieldToEventLoop(): Promise<void> | undefined {
  if (Math.abs(Date.now() - sliceStart) < SLICE_MS) return undefined;
  // Each caller has its own timer, since on workerd one that belongs to a request which has ended never fires.
  return new Promise((resolve) => {
    later(() => {
      sliceStart = Date.now();
      resolve();
    });
  });
}

/** Returns the function that cancels it. */
export function timer(ms: number, fire: () => void): () => void {
  if (ms > MAX_DELAY_MS) return () => {};
  const handle = setTimeout(fire, Math.max(0, ms));
  return () => clearTimeout(handle);
}

/** Something that must keep showing signs of life, by setting `quiet` to 0. */
export interface Watched {
  quiet: number;
  stalled(): void;
}

const TICKS = 10;

/** Notices a silence of `ms`, or up to a tenth more, with one timer for all of a run's model calls. */
export class Watchdog {
  readonly #watched: Set<Watched> = new Set();
  readonly ms: number;
  #cancel?: () => void;

  constructor(ms: number) {
    this.ms = ms;
  }

  watch(watched: Watched): void {
    this.#watched.add(watched);
    this.#cancel ??= timer(this.ms / TICKS, () => this.#tick());
  }

  forget(watched: Watched): void {
    this.#watched.delete(watched);
  }

  stop(): void {
    this.#cancel?.();
  }

  #tick(): void {
    for (const watched of this.#watched) if (++watched.quiet > TICKS) watched.stalled();
    this.#cancel = this.#watched.size > 0 ? timer(this.ms / TICKS, () => this.#tick()) : undefined;
  }
}

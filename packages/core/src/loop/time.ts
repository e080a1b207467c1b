/** A longer delay overflows, and the timer fires at once. */
const MAX_DELAY_MS = 2 ** 31 - 1;
const SLICE_MS = 25;

/** Taken early, so that a host's fake timers cannot stall the loop. */
const later: (callback: () => void) => unknown = globalThis.setImmediate ?? globalThis.setTimeout;

let sliceStart = 0;
let breath: Promise<void> | undefined;

/**
 * A fast model and an in-memory store never leave the microtask queue, which would starve lease renewals, signals and
 * the host. When a slice of time is used up, every run waits here for one turn of the event loop.
 */
export function breathe(): Promise<void> | undefined {
  if (Math.abs(Date.now() - sliceStart) < SLICE_MS) return undefined;
  breath ??= new Promise((resolve) => {
    later(() => {
      breath = undefined;
      sliceStart = Date.now();
      resolve();
    });
  });
  return breath;
}

/** Returns the function that cancels it. */
export function timer(ms: number, fire: () => void): () => void {
  if (ms > MAX_DELAY_MS) return () => {};
  const handle = setTimeout(fire, Math.max(0, ms));
  return () => clearTimeout(handle);
}

/** Fires after `ms` without a `touch`. */
export function idleTimer(ms: number, fire: () => void): { touch(): void; stop(): void } {
  const delay = Math.min(ms, MAX_DELAY_MS);
  let handle = setTimeout(fire, delay);
  return {
    touch(): void {
      if (handle.refresh) handle.refresh();
      else {
        clearTimeout(handle);
        handle = setTimeout(fire, delay);
      }
    },
    stop: () => clearTimeout(handle),
  };
}

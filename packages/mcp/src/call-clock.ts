/** How long a call may stay silent, and how long it may take in all. */
export interface CallLimits {
  callTimeoutMs: number;
  maxCallMs: number;
}

/** Times one call. The official client's timer cannot be stopped while a person fills in a form. */
export class CallClock {
  readonly #limits: CallLimits;
  readonly #expired = new AbortController();
  #leftMs: number;
  #runningSince?: number;
  #holds = 0;
  #timer?: NodeJS.Timeout;

  constructor(limits: CallLimits) {
    this.#limits = limits;
    this.#leftMs = limits.maxCallMs;
    this.restart();
  }

  /** Aborts when the time is up. Its reason is an error that names the limit. */
  get signal(): AbortSignal {
    return this.#expired.signal;
  }

  /** The server has shown that it is alive, so its silence is counted from now. */
  restart(): void {
    clearTimeout(this.#timer);
    const now = performance.now();
    this.#leftMs -= now - (this.#runningSince ?? now);
    this.#runningSince = this.#holds > 0 ? undefined : now;
    if (this.#holds > 0) return;
    const { callTimeoutMs, maxCallMs } = this.#limits;
    const [ms, cause] =
      callTimeoutMs <= this.#leftMs
        ? [callTimeoutMs, `it did not answer within ${callTimeoutMs} ms.`]
        : [Math.max(0, this.#leftMs), `it did not finish within ${maxCallMs} ms.`];
    this.#timer = setTimeout(() => this.#expired.abort(new Error(cause)), ms);
  }

  /** Stops the clock. It runs again once each `stop` has had its `resume`. */
  stop(): void {
    this.#holds += 1;
    this.restart();
  }

  resume(): void {
    this.#holds -= 1;
    this.restart();
  }
}

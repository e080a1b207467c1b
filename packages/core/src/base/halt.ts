/** Why a run stops in the middle of its work. */
export type HaltCause =
  { status: 'aborted' | 'limit' | 'waiting'; reason?: string } | { status: 'failed'; error: unknown };

/** Stops a run at once. It is cheaper to listen to than an `AbortSignal`, which it makes only for those who ask. */
export class Halt {
  cause?: HaltCause;
  /** Called with the abort's reason when the run halts. */
  readonly listeners: Set<(reason: unknown) => void> = new Set();
  #controller?: AbortController;

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  throwIfHalted(): void {
    if (this.cause) throw this.signal.reason;
  }

  trigger(cause: HaltCause, reason?: unknown): void {
    if (this.cause) return;
    this.cause = cause;
    this.#controller ??= new AbortController();
    this.#controller.abort(cause.status === 'failed' ? cause.error : reason);
    for (const listener of this.listeners) listener(this.signal.reason);
  }
}

/** A halt for code that may notice it but not cause it. */
export type HaltSignal = Pick<Halt, 'listeners' | 'throwIfHalted'>;

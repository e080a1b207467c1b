/** Why something failed. docs/reference/errors.md gives the fix for each. */
export type ErrorCode =
  | 'invalid-option'
  | 'invalid-input'
  | 'thread-not-found'
  | 'thread-busy'
  | 'claim-lost'
  | 'crash-loop'
  | 'unknown-pending'
  | 'already-answered'
  | 'model-auth'
  | 'model-quota'
  | 'model-refused'
  | 'model-unavailable'
  | 'context-overflow'
  | 'plugin-failed'
  | 'store-failed'
  | 'store-full'
  | 'store-damaged'
  | 'store-too-new'
  | 'internal';

/** Every failure of Bridle. The thread that it names stays resumable. */
export class BridleError extends Error {
  /** Always `BridleError`. */
  override readonly name = 'BridleError';
  /** What failed, for your code to act on. */
  readonly code: ErrorCode;
  /** The thread that it happened in, if any. */
  threadId: string | undefined;

  /** Plugins and stores may throw one too. */
  constructor(code: ErrorCode, message: string, options: { threadId?: string; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.threadId = options.threadId;
  }
}

/** Keeps a `BridleError` as it is, and gives anything else a code and a lead-in. */
export function asBridleError(cause: unknown, code: ErrorCode, lead: string, threadId?: string): BridleError {
  const error = cause instanceof BridleError ? cause : new BridleError(code, `${lead}: ${messageOf(cause)}`, { cause });
  error.threadId ??= threadId;
  return error;
}

export function invalidOption(message: string): BridleError {
  return new BridleError('invalid-option', message);
}

export function notFound(threadId: string): BridleError {
  return new BridleError('thread-not-found', `There is no thread "${threadId}" in this store.`, { threadId });
}

export function messageOf(error: unknown): string {
  const message = typeof error === 'string' ? error : (error as { message?: unknown } | null)?.message;
  if (typeof message === 'string') return message.trim() || 'no message was given';
  try {
    return JSON.stringify(error) ?? 'no message was given';
  } catch {
    return String(error);
  }
}

/** A failure after which a run cannot go on writing. */
export function isFatal(error: unknown): boolean {
  return error instanceof BridleError && (error.code.startsWith('store-') || error.code === 'claim-lost');
}

/** Calls a listener whose failure, now or later, must not reach the run. */
export function contain(listener: () => unknown): void {
  try {
    const returned = listener();
    if (returned instanceof Promise) returned.catch(() => {});
  } catch {
    // Reporting it as an event would call the same listener again.
  }
}

/** The exit code for each way to end. */
export const EXIT = { completed: 0, failed: 1, usage: 2, unverified: 3, waiting: 4, limit: 5, aborted: 130 } as const;

/** A mistake in the flags or the configuration. Its message names the cause and the fix. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The provider failed or refused, so the thread can be tried again. */
export function isModelFailure(error: unknown): boolean {
  return String((error as { code?: unknown }).code).startsWith('model-');
}

/** Throws the error again, as a `UsageError` if the user's settings caused it. */
export function asUsageError(error: unknown): never {
  const { code, cause } = error as { code?: unknown; cause?: unknown };
  if (cause instanceof UsageError) throw cause;
  throw code === 'invalid-option' ? new UsageError(messageOf(error)) : error;
}

import { BridleError, type ErrorCode } from '@bridle/core';

export const STATUSES = {
  'invalid-request': 400,
  forbidden: 403,
  'not-found': 404,
  'method-not-allowed': 405,
  'history-conflict': 409,
  'body-too-large': 413,
  'unsupported-media-type': 415,
  internal: 500,
} as const;

/** Core's errors that the client caused. Their messages speak only of the client's own input. */
const CLIENT_ERRORS: Partial<Record<ErrorCode, keyof typeof STATUSES>> = {
  'invalid-input': 'invalid-request',
  'thread-not-found': 'not-found',
  'unknown-pending': 'history-conflict',
  'already-answered': 'history-conflict',
};

/** A request that will not be served, with a message that is safe to show. */
export class Refusal extends Error {
  readonly code: keyof typeof STATUSES;
  readonly headers: Record<string, string>;

  constructor(code: keyof typeof STATUSES, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.code = code;
    this.headers = headers;
  }

  toResponse(): Response {
    const { code, message, headers } = this;
    return Response.json({ error: { code, message } }, { status: STATUSES[code], headers });
  }
}

/** The refusal that an error amounts to, if the client is at fault. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  const code = error instanceof BridleError && CLIENT_ERRORS[error.code];
  return code ? new Refusal(code, error.message) : undefined;
}

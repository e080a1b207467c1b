import { BridleError, type CallStatus } from '@bridle/core';

/** A failed run or call. `message` can hold secrets, so it reaches a client only through `describeError`. */
export interface Failure {
  code: string;
  message: string;
}

/** Words a failure for the client. */
export type Describe = (failure: Failure) => string;

const CALL_FAILURES: Record<string, string> = {
  'call-error': 'The call failed.',
  'call-denied': 'The call was not allowed.',
  'call-skipped': 'The call was not run.',
  'call-unknown': 'The call was interrupted, and its outcome is unknown.',
} satisfies Record<`call-${Exclude<CallStatus, 'ok'>}`, string>;

export function failureOf(error: unknown): Failure {
  return error instanceof BridleError ? error : { code: 'internal', message: String(error) };
}

export function describer(describeError?: (failure: Failure) => string | undefined): Describe {
  return ({ code, message }) =>
    describeError?.({ code, message }) ?? CALL_FAILURES[code] ?? `The agent failed (${code}).`;
}

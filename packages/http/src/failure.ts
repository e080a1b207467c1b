import { BridleError, type CallStatus } from '@bridle/core';

/** A failed run or call. `message` can hold secrets, so it reaches a client only through `describeError`. */
export interface Failure {
  code: string;
  message: string;
}

/** Words a failure for the client. */
export type Describe = (failure: Failure) => string;

export const MESSAGE_WAITING: Failure = {
  code: 'message-waiting',
  message: 'Your message is saved, but the reply before it needs an answer first. Reload to give it.',
};

const SENTENCES: Record<string, string> = {
  'message-waiting': MESSAGE_WAITING.message,
  'call-error': 'The call failed.',
  'call-denied': 'The call was not allowed.',
  'call-skipped': 'The call was not run.',
  'call-unknown': 'The call was interrupted, and its outcome is unknown.',
} satisfies Record<`call-${Exclude<CallStatus, 'ok'>}` | 'message-waiting', string>;

export function failureOf(error: unknown): Failure {
  return error instanceof BridleError ? error : { code: 'internal', message: String(error) };
}

export function describer(describeError?: (failure: Failure) => string | undefined): Describe {
  return ({ code, message }) => describeError?.({ code, message }) ?? SENTENCES[code] ?? `The agent failed (${code}).`;
}

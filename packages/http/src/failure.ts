import { BridleError, type CallStatus } from '@bridle/core';

/** A failed run or call. `message` can hold secrets, so it reaches a client only through `describeError`. */
export interface Failure {
  code: string;
  message: string;
}

/** Returns the message that the client sees for a failure. */
export type Describe = (failure: Failure) => string;

export const MESSAGE_WAITING: Failure = {
  code: 'message-waiting',
  message: 'Your message is saved, but the reply before it needs an answer first. Reload to give it.',
};

/** The reply before it waits for the host or a time, so the user has nothing to answer. */
export const MESSAGE_HELD: Failure = {
  code: 'message-waiting',
  message: 'Your message is saved, and will be answered when the reply before it is done.',
};

const SENTENCES: Record<string, string> = {
  'call-error': 'The call failed.',
  'call-denied': 'The call was not allowed.',
  'call-skipped': 'The call was not run.',
  'call-unknown': 'The call was interrupted, and its outcome is unknown.',
} satisfies Record<`call-${Exclude<CallStatus, 'ok'>}`, string>;

export function failureOf(error: unknown): Failure {
  return error instanceof BridleError ? error : { code: 'internal', message: String(error) };
}

export function describer(describeError?: (failure: Failure) => string | undefined): Describe {
  return ({ code, message }) => {
    // These are worded for the user, by the host or here, and come from no error.
    const sentence = code === 'input-refused' || code === 'message-waiting' ? message : SENTENCES[code];
    return describeError?.({ code, message }) ?? sentence ?? `The agent failed (${code}).`;
  };
}

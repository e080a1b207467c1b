import { fold } from '../../src/log/fold.ts';
import { initialState } from '../../src/log/state.ts';
import { NO_USAGE } from '../../src/log/usage.ts';

// Entries written out by hand, for tests that fold them without a run.

export const model = { provider: 'scripted', modelId: 'one' };
export const text = (text, more = {}) => ({ type: 'text', text, ...more });
export const added = (path) => ({ path, kind: 'added' });
export const used = (tokens, cost = undefined) => ({ ...NO_USAGE, inputTokens: tokens, totalTokens: tokens, cost });

export const input = (words, when = 'now', more = {}) => ({ type: 'input', when, content: [text(words)], ...more });
export const start = (more = {}) => ({ type: 'run-start', ...more });
export const end = (status, more = {}) => ({ type: 'run-end', status, ...more });
export const task = (id, ...inputs) => ({ type: 'task', id, inputs });
export const note = (more = {}) => ({ type: 'note', text: 'Mind this.', ...more });
export const cancel = () => ({ type: 'cancel' });

export const step = (content, more = {}) => ({
  type: 'step',
  model,
  content,
  finishReason: 'stop',
  usage: NO_USAGE,
  ...more,
});
export const says = (words, more = {}) => step([text(words)], more);
export const callPart = (id, more = {}) => ({ type: 'call', id, providerId: id, toolName: 'pay', input: {}, ...more });
export const asks = (...ids) => step(ids.map((id) => callPart(id)));
export const result = (callId, more = {}) => ({
  type: 'call-result',
  callId,
  status: 'ok',
  output: { type: 'text', value: 'done' },
  ...more,
});

export const pendingOf = (id, callId, more = {}) => ({ id, callId, kind: 'approval', toolName: 'pay', ...more });
export const pending = (...args) => ({ type: 'pending', pending: pendingOf(...args) });
export const answer = (pendingId, answer, more = {}) => ({ type: 'answer', pendingId, answer, ...more });

/** Three entries, after which the task `first` is running. */
export const begun = [input('go'), start(), task('first', 1)];
/** Six entries, after which the call `a` waits for the answer to `p`. */
export const waiting = [...begun, asks('a'), pending('p', 'a'), end('waiting')];

/** The state after these entries, which may be given in lists. */
export function folded(...bodies) {
  const state = initialState([]);
  for (const body of bodies.flat()) fold(state, { v: 1, at: 0, ...body, seq: state.position + 1 }, []);
  return state;
}

export function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

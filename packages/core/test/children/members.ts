import { initialState } from '../../src/log/state.ts';

export const stateOf = (more = {}) => ({ ...initialState([]), ...more });
export const callsOf = (...list) => new Map(list.map((call, n) => [call.id ?? `call${n}`, call]));

export function rootOf(state = {}, config = {}) {
  const root = {
    threadId: 'root',
    state: stateOf(state),
    config: { limits: { depth: 3 }, ...config },
    children: new Map(),
  };
  return Object.assign(root, { lineage: [root] });
}

/** Gives `run` a child, under the call that its id begins with. */
export function addChild(run, threadId, state = {}, config = {}) {
  const parent = { run, callId: threadId.split('-')[0], name: `agent ${threadId}` };
  const child = { ...rootOf(state, config), threadId, parent };
  child.lineage = [...run.lineage, child];
  run.children.set(child, undefined);
  return child;
}

/** The state of a thread that waits for these pendings. */
export function asking(...ids) {
  const calls = ids.map((id) => ({ waits: [{ pending: { id, path: [] } }] }));
  return { status: 'waiting', step: { open: calls.length, calls } };
}

/** The state of a thread that failed after these calls. */
export const failedWith = (code, ...calls) => ({
  status: 'failed',
  end: { status: 'failed', error: { code, message: 'It broke.' } },
  calls: callsOf(...calls),
});

import { Halt } from '../../src/base/halt.ts';
import { invoke } from '../../src/calls/invoke.ts';
import { buildRegistry } from '../../src/calls/registry.ts';
import { spy } from '../support.ts';

/** A new call to the tool `act`. */
export const callState = (more = {}) => ({
  id: 'c1',
  toolName: 'act',
  input: {},
  phase: 'new',
  recoveries: 0,
  waits: [],
  ...more,
});

export async function registryOf(tools, more = {}) {
  const warnings = [];
  const warn = (message) => warnings.push(message);
  return { ...(await buildRegistry({ sets: [[tools]], readOutput: spy(), warn, ...more })), warnings };
}

/** What a run gives a call, with no log behind it. */
export async function hostOf(tools, more = {}) {
  return {
    threadId: 't',
    path: [],
    registry: await registryOf(tools),
    guards: [],
    halt: new Halt(),
    autonomy: () => 'ask',
    grants: () => [],
    replacing: () => false,
    maxOutputBytes: () => 10_000,
    scopeFor: (call, _, context) => ({
      ctx: { toolCallId: call.id, context, progress() {} },
      recorded: [],
      open() {},
      close() {},
    }),
    ...more,
  };
}

export const invoked = async (act, call = {}, host = {}) => invoke(callState(call), await hostOf({ act }, host));

/** The entry for a result in text. `value` may be a matcher. */
export const result = (status, value) => ({
  type: 'call-result',
  callId: 'c1',
  status,
  output: { type: 'text', value },
});

/** The call's own pending, as its state holds it. */
export const waitingFor = (kind, answer = undefined, more = {}) => ({
  waits: [{ callId: 'c1', pending: { id: 'p1', callId: 'c1', kind, effects: [], ...more }, answer }],
});

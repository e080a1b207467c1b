import { expect, it } from 'vitest';
import { schedule } from '../../src/calls/schedule.ts';

const on = (kind, resource) => [{ kind, resource }];
const slot = (stage, effects, more = {}) => ({ stage, effects, inboxVersion: 0, endedBefore: 0, ...more });
const activity = ({ locks = [], ...more } = {}) => ({
  inboxVersion: 0,
  ended: [],
  locks: new Map(locks.entries()),
  ...more,
});

it.each([
  [
    'gates the first call that has not been',
    [slot('running', []), undefined, undefined],
    {},
    { type: 'decide', index: 1 },
  ],
  [
    'starts a call beside one that it does not touch',
    [slot('running', on('write', 'a')), slot('ready', on('write', 'ab'))],
    {},
    { type: 'start', index: 1 },
  ],
  [
    'holds a call behind one that it overlaps',
    [slot('running', on('write', 'a')), slot('ready', on('read', 'a/b'))],
    {},
    { type: 'wait', busy: true },
  ],
  [
    'holds it behind a question too, with nothing to wait for',
    [slot('waiting', on('exec')), slot('ready', undefined)],
    {},
    { type: 'wait', busy: false },
  ],
  [
    "waits for a relative's call",
    [slot('ready', on('read', 'a'))],
    { locks: [on('write')] },
    { type: 'wait', busy: true },
  ],
  [
    'gates again after a conflicting call has ended',
    [slot('ready', on('read', 'a'))],
    { ended: [on('write', 'a')] },
    { type: 'decide', index: 0 },
  ],
  [
    'ignores one that ended before the gate began',
    [slot('ready', on('read', 'a'), { endedBefore: 1 })],
    { ended: [on('write', 'a')] },
    { type: 'start', index: 0 },
  ],
  [
    'gates again after an answer, but not a running call',
    [slot('running', []), slot('waiting', [])],
    { inboxVersion: 1 },
    { type: 'decide', index: 1 },
  ],
])('%s', (_, slots, state, move) => {
  expect(schedule(slots, activity(state))).toEqual(move);
});

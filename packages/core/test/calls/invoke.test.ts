import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { invoke } from '../../src/calls/invoke.ts';
import { spy } from '../support.ts';
import { callState, hostOf, invoked, result, waitingFor } from './plain-host.ts';

const like = (pattern) => expect.stringMatching(pattern);
const done = (...entries) => ({ stage: 'done', effects: [], entries });
const guarded = (answer) => ({ guards: [{ name: 'policy', depth: 0, decide: () => answer }] });
const replacing = { replacing: () => true };
const READ = [{ kind: 'read' }];
const WRITE = [{ kind: 'write' }];

describe('a call that ends without running says why, and whether it had begun', () => {
  it.each([
    ['denied', waitingFor('approval', { approved: false }), {}, 'denied', /^The user denied this call\.$/],
    ['refused', {}, guarded('deny'), 'denied', /^This call was refused\.$/],
    ['refused once parked', { phase: 'parked' }, guarded('deny'), 'unknown', /started.*could not go on.*refused/],
    ['interrupted as a write', { phase: 'started', effects: WRITE }, {}, 'unknown', /started, but it was interrupted/],
    ['interrupted as a read', { phase: 'started', effects: READ }, {}, 'unknown', /started, but it was interrupted/],
    ['replaced', {}, replacing, 'skipped', /did not run, because the user sent a new message\./],
    ['replaced while it asked', waitingFor('approval'), replacing, 'denied', /instead of answering.*did not run/],
    [
      'replaced while suspended',
      { phase: 'suspended', ...waitingFor('input') },
      replacing,
      'unknown',
      /^This call was started, but the user sent a new message while it waited/,
    ],
    ['invalid', { toolName: 'other' }, {}, 'error', /no tool named "other"/],
  ])('%s', async (_, call, host, status, text) => {
    expect(await invoked(spy({ effects: 'write' }), call, host)).toEqual(done(result(status, like(text))));
  });
});

describe('the start of a call records what recovery needs', () => {
  it.each([
    [{}, {}],
    [{ effects: 'read' }, { effects: READ }],
    [{ idempotent: true }, { idempotent: true }],
    [{ effects: [] }, { effects: [], idempotent: false }],
    [{ polls: true }, { polls: true }],
  ])('%j', async (options, recorded) => {
    const { stage, entries } = await invoked(spy(options));
    expect([stage, entries]).toStrictEqual(['ready', [{ type: 'call-start', callId: 'c1', ...recorded }]]);
  });

  it('and an older start with no effects goes by the tool as it is now', async () => {
    const call = { phase: 'started', effects: [] };
    expect((await invoked(spy({ effects: [], idempotent: true }), call)).stage).toBe('ready');
    expect((await invoked(spy({ effects: [] }), call)).stage).toBe('done');
  });
});

describe('a call that waits', () => {
  const asking = () => spy({ needsApproval: true });

  it.each([
    ['suspended', { phase: 'suspended', ...waitingFor('input') }, []],
    ['for the same approval', waitingFor('approval'), undefined],
  ])('%s asks nothing new', async (_, call, effects) => {
    expect(await invoked(asking(), call)).toEqual({ stage: 'waiting', effects, entries: [] });
  });

  it('for input asks again if it now needs approval', async () => {
    expect(await invoked(asking(), waitingFor('input'))).toMatchObject({
      stage: 'waiting',
      entries: [{ type: 'pending', pending: { kind: 'approval' } }],
    });
  });

  it("does not take its child's denial for its own", async () => {
    const call = { phase: 'parked', ...waitingFor('approval', { approved: false }, { callId: 'below' }) };
    expect((await invoked(spy(), call)).stage).toBe('ready');
  });

  it('ends well when its time has come', async () => {
    const call = { phase: 'suspended', ...waitingFor('input', undefined, { until: 1000 }) };
    expect(await invoked(spy(), call)).toEqual(done(result('ok', like(/has come \(1970-01-01T00:00:01/))));
  });

  it('fails if its answer no longer fits the outputSchema', async () => {
    const ask = { inputSchema: z.object({}), outputSchema: z.string() };
    expect(await invoked(ask, waitingFor('input', { output: 5 }))).toEqual(
      done(result('error', like(/does not match the tool's outputSchema.*string/))),
    );
  });
});

describe('the model is told once that an approver changed its arguments', () => {
  const note = { type: 'note', text: like(/approved your call to act .*: \{"n":2\}$/) };
  const noExecute = { inputSchema: z.looseObject({}) };

  it.each([
    ['when the call starts', spy(), 'new', [note]],
    ['not when it starts again', spy(), 'parked', []],
    ['when it waits for its output', noExecute, 'new', [note]],
    ['not while it needs another approval', spy({ needsApproval: true }), 'new', []],
  ])('%s', async (_, act, phase, notes) => {
    const { entries } = await invoked(act, { edited: true, input: { n: 2 }, phase });
    expect(entries.slice(1)).toEqual(notes);
  });
});

describe('a call that cannot be prepared', () => {
  it.each([
    [49, /There are: t0, t1, .* t48, read_output\.$/],
    [50, /There are: t0, t1, .* t48, t49 and more\.$/],
  ])('is told of at most 50 tools, when the agent has %i', async (length, text) => {
    const one = spy();
    const host = await hostOf(Object.fromEntries(Array.from({ length }, (_, n) => [`t${n}`, one])));
    expect(await invoke(callState(), host)).toEqual(done(result('error', like(text))));
  });

  it("is told that the host's context is at fault", async () => {
    const act = spy({ contextSchema: z.object({ user: z.string() }) });
    expect(await invoked(act, {}, { context: {} })).toEqual(
      done(result('error', like(/host's context does not match.*contextSchema.*user/))),
    );
  });

  it.each([['wirte'], [[null]], [[{ kind: 'read' }, {}]]])('is told which effects exist, given %j', async (effects) => {
    expect(await invoked(spy({ effects: () => effects }))).toEqual(
      done(result('error', like(/effects must be one of read, write, exec, network/))),
    );
  });

  it('is not saved by a default that held when it was approved', async () => {
    const approved = { input: {}, effects: [], terms: { parsed: { fee: 1 } } };
    expect(await invoked(spy({ inputSchema: z.object({ fee: z.number() }) }), { approved })).toEqual(
      done(result('error', like(/not valid.*fee/))),
    );
  });
});

it("approves a provider's own call with a start that is safe to repeat", async () => {
  const approved = { input: {}, effects: [] };
  const { entries, run } = await invoked(spy(), { toolName: 'hosted', approvalId: 'a1', approved });
  expect(entries).toEqual([{ type: 'call-start', callId: 'c1', idempotent: true }]);
  expect(await run()).toEqual([result('ok', 'Approved. The provider runs it.')]);
});

import { expect, it } from 'vitest';
import { z } from 'zod';
import { spy } from '../support.ts';
import { invoked } from './plain-host.ts';

const inputSchema = z.object({});
const pendingOf = async (act, call) => (await invoked(act, call)).entries[0].pending;
const asking = (more) => spy({ inputSchema, needsApproval: true, ...more });

it.each([
  ['no preview', undefined],
  ['a preview that is not text', () => ({ diff: 1 })],
  ['a preview that fails', () => Promise.reject(new Error('no such file'))],
])('asks for approval with the bare call, given %s', async (_, preview) => {
  expect(await pendingOf(asking({ preview }))).toStrictEqual({
    id: expect.stringMatching(/^pending_/),
    kind: 'approval',
    callId: 'c1',
    toolName: 'act',
    input: {},
    effects: [],
    path: [],
    terms: { schema: expect.objectContaining({ type: 'object' }) },
  });
});

it('marks the terms of a question that is asked again because the tool changed', async () => {
  const act = asking({ inputSchema: z.object({ all: z.boolean().default(true) }) });
  const { terms } = await pendingOf(act, { approved: { input: {}, effects: [], terms: {} } });
  expect(terms).toMatchObject({ parsed: { all: true }, again: true });
});

it.each([
  ['its outputSchema', z.string(), { schema: expect.objectContaining({ type: 'string' }) }],
  ['empty terms, if JSON Schema cannot express that', z.custom(() => true), {}],
  ['no terms, if it has no outputSchema', undefined, undefined],
])('a call that waits for input stores %s', async (_, outputSchema, terms) => {
  const pending = await pendingOf({ inputSchema, outputSchema });
  expect([pending.kind, pending.terms]).toEqual(['input', terms]);
});

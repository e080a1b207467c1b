import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { answerEntry, isAnswerable, misfit } from '../../src/calls/answer.ts';

const shown = { toolName: 'pay', input: { sum: 5 }, effects: [{ kind: 'write' }], path: [] };
const pending = (kind, more = {}) => ({ id: 'p1', kind, ...shown, ...more });
const circular = {};
circular.self = circular;

describe('the entry for an answer', () => {
  it.each([
    [{ approved: true }, { answer: { approved: true } }],
    [{ approved: true, remember: 'no' }, { answer: { approved: true } }],
    [{ approved: false, remember: true }, { answer: { approved: false } }],
    [
      { approved: true, remember: true },
      { answer: { approved: true, remember: true }, grant: shown },
    ],
  ])('holds a grant only for an approval that is to be remembered: %j', (given, entry) => {
    expect(answerEntry(pending('approval'), given)).toEqual({ type: 'answer', pendingId: 'p1', ...entry });
  });

  it.each([
    ['approval', { approved: 'yes' }, /^Pending p1 waits for approval.*\{ approved: true or false \}/],
    ['approval', { output: 1 }, /waits for approval/],
    ['approval', null, /waits for approval/],
    ['input', { approved: true }, /waits for input.*\{ output \}, or \{ approved: false \}/],
    ['approval', { approved: true, input: { sum: 1 }, remember: true }, /other arguments cannot be remembered/],
    ['approval', { approved: true, input: circular }, /The input cannot be stored/],
    ['input', { output: circular }, /The output cannot be stored/],
  ])('is refused, with advice, if it does not suit a wait for %s (%#)', (kind, given, message) => {
    expect(() => answerEntry(pending(kind), given)).toThrow(
      expect.objectContaining({ code: 'invalid-input', message: expect.stringMatching(message) }),
    );
  });
});

describe("an answer's arguments are checked", () => {
  const tools = { pay: { inputSchema: z.object({ sum: z.number().max(9, 'over the cap') }) } };
  const terms = { schema: { type: 'object', properties: { sum: { type: 'number' } } } };
  const check = (input, config, more) =>
    misfit(pending('approval', { terms, ...more }), { approved: true, input }, { plugins: [], ...config });

  it.each([
    ['the agent', { tools }],
    ['a plugin', { tools: {}, plugins: [{}, { tools }] }],
  ])("by the tool's own schema, where %s lists it", async (_, config) => {
    expect(await check({ sum: 9 }, config)).toBeUndefined();
    expect(await check({ sum: 10 }, config)).toMatch(/does not fit the inputSchema of pay.*over the cap/);
  });

  it.each([
    ["a child's tool of the same name", { tools }, { path: ['clerk'] }],
    ['a tool that a function gives', { plugins: [{ tools: () => tools }] }, {}],
  ])('by the stored schema, for %s', async (_, config, more) => {
    expect(await check({ sum: 10 }, config, more)).toBeUndefined();
    expect(await check({ sum: 'ten' }, config, more)).toMatch(/inputSchema of pay.*sum/);
  });

  it('only for being an object, where no schema is known', async () => {
    expect(await check({ any: 1 }, {}, { terms: undefined })).toBeUndefined();
    expect(await check('ten', {}, { terms: undefined })).toMatch(/inputSchema of pay.*object/);
  });
});

describe('a pending can be answered', () => {
  function stateWith({ asker = 'c1', listed = true, answer, call, cancelledAt = 0 }) {
    const wait = { callId: 'c1', pending: { callId: asker }, answer };
    const calls = new Map([['c1', { id: 'c1', phase: 'new', waits: listed ? [wait] : [], ...call }]]);
    return { waits: new Map([['p1', wait]]), calls, cancelledAt };
  }

  it.each([
    ['while its call shows it', {}, true],
    [
      "if it is a child's, and the call has just started again",
      { asker: 'c2', listed: false, call: { phase: 'started' } },
      true,
    ],
    [
      "not if it is a child's, and the parked call has dropped it",
      { asker: 'c2', listed: false, call: { phase: 'parked' } },
      false,
    ],
    ['not if its own call has started without it', { listed: false, call: { phase: 'started' } }, false],
    ['not once its call has a result', { call: { result: {} } }, false],
    ['not twice', { answer: { approved: true } }, false],
    ['not after a cancel', { cancelledAt: 7 }, false],
  ])('%s', (_, facts, expected) => {
    expect(isAnswerable(stateWith(facts), 'p1')).toBe(expected);
  });

  it('only under its id', () => {
    expect(isAnswerable(stateWith({}), 'p2')).toBe(false);
  });
});

import { createAgent, memoryStore, tool } from '@bridle/core';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { simulatedApi } from '../support/providers/index.ts';
import { resultTexts } from '../support/providers/observe.ts';

const lines = (count, width) => Array.from({ length: count }, (_, n) => `line ${n + 1} `.padEnd(width, '.')).join('\n');
const dump = { calls: [{ toolName: 'dump' }] };
const lastResult = (request) => resultTexts(request).at(-1);
/** The arguments that a result tells the model to give `read_output`. */
const hint = (text) => JSON.parse(/read_output\((\{.*?\})\)/.exec(text)?.[1] ?? 'null');
const reading = (input) => ({ calls: [{ toolName: 'read_output', input }] });

function agentFor(execute, script, options = {}) {
  const api = simulatedApi(script);
  return {
    api,
    agent: createAgent({
      model: api.model('anthropic'),
      tools: { dump: tool({ inputSchema: z.object({}), execute }) },
      ...options,
    }),
  };
}

it.each([
  ['many bytes', () => `START${lines(1000, 200)}END`],
  ['many lines', () => `START${'\n.'.repeat(5000)}END`],
  ['one long line', () => `START${'x'.repeat(12_000_000)}END`],
  ['three-byte characters', () => `START${'漢'.repeat(30_000)}END`],
  ['JSON', () => ({ first: 'START', rows: Array(9000).fill({ id: 1 }), last: 'END' })],
  ['an error', () => Promise.reject(new Error(`START${'x'.repeat(90_000)}END`))],
])('a result of %s keeps its head and tail within 50,000 bytes and 2,000 lines', async (_, execute) => {
  const { api, agent } = agentFor(execute, [dump, 'Done.']);
  await agent.run('Go');
  const text = lastResult(api.requests[1]);
  expect(text).toMatch(/START.*Incomplete.*read_output.*END/s);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(50_000);
  expect(text.split('\n').length).toBeLessThanOrEqual(2000);
});

it('a result at the limit arrives whole', async () => {
  const { api, agent } = agentFor(() => 'x'.repeat(50_000), [dump, 'Done.']);
  await agent.run('Go');
  expect(lastResult(api.requests[1])).toBe('x'.repeat(50_000));
});

it.each([0, 1, 2, 3])('no cut splits an emoji that is %i bytes out of step', async (shift) => {
  const pad = 'x'.repeat(shift);
  const { api, agent } = agentFor(() => pad + '🙂'.repeat(20_000) + pad, [dump, 'Done.']);
  await agent.run('Go');
  expect(api.refusals).toEqual([]);
  expect(lastResult(api.requests[1])).not.toContain('\ufffd');
});

it('following the markers reads every part that was left out, on another worker', async () => {
  const whole = `${lines(300, 40)}🙂`.replaceAll('..', '🙂');
  const options = { store: memoryStore(), limits: { toolOutputBytes: 3000 } };
  await agentFor(() => whole, [dump, 'Done.'], options)
    .agent.thread('t')
    .run('Go');
  const next = (request) => (hint(lastResult(request)) ? reading(hint(lastResult(request))) : 'Done.');
  const { api, agent } = agentFor(() => 'unused', next, options);
  expect((await agent.thread('t').run('Read the rest')).status).toBe('completed');
  const pages = resultTexts(api.requests.at(-1));
  expect(pages.map((page) => page.split(/\n\[(?=[^\n]*\])/)[0]).join('')).toBe(whole);
  for (const page of pages) expect(Buffer.byteLength(page)).toBeLessThanOrEqual(3000);
});

it('a search finds a line that was left out, and takes its text literally', async () => {
  const whole = `${lines(3000, 40)}\nFAIL sum(a+b) in cart.ts\n${lines(3000, 40)}`;
  const search = (request) => reading({ id: hint(lastResult(request)).id, search: 'sum(a+b)' });
  const { api, agent } = agentFor(() => whole, [dump, search, 'Done.']);
  await agent.run('Go');
  const [shown, found] = resultTexts(api.requests[2]);
  expect(shown).not.toContain('cart.ts');
  expect(found).toContain('FAIL sum(a+b) in cart.ts');
  expect(found.length).toBeLessThan(1000);
});

it("an unknown id, or another thread's, is an error for the model", async () => {
  const { api, agent } = agentFor(
    () => lines(3000, 40),
    [dump, 'Done.', () => reading(hint(lastResult(api.requests[1]))), 'Done.'],
  );
  await agent.run('Go');
  await agent.run('Go');
  expect(api.requests[3].body.messages.at(-1).content[0].is_error).toBe(true);
});

import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checklist, createAgent } from '@bridle/core';
import { workspace } from '@bridle/workspace';
import { expect, it, onTestFinished } from 'vitest';
import { simulatedApi } from '../support/providers/index.ts';
import { eventsOf, expectOnlyGrowth } from '../support/providers/observe.ts';
import { sample } from '../support/system.ts';

const PROJECT = {
  'cart.mjs': `export const total = (items) => items.slice(1).reduce((sum, item) => sum + item.price, 0);\n`,
  'cart.test.mjs': `import assert from 'node:assert';
import { test } from 'node:test';
import { total } from './cart.mjs';

test('counts the first item', () => assert.equal(total([{ price: 2, count: 1 }]), 2));
test('multiplies by the count', () => assert.equal(total([{ price: 2, count: 3 }]), 6));
`,
};

const editing = (old_string, new_string) => ({
  reasoning: 'An edit will do it.',
  calls: [{ toolName: 'edit_file', input: { path: 'cart.mjs', old_string, new_string } }],
});
const HALF_A_FIX = [
  { reasoning: 'Read first.', calls: Object.keys(PROJECT).map((path) => ({ toolName: 'read_file', input: { path } })) },
  editing('.slice(1)', ''),
];
const CLAIM = 'Fixed. All the tests pass.';

/** The model is scripted. The provider's package, HTTP, the files and the project's tests are real. */
async function fixProject(route, script) {
  const root = await mkdtemp(join(tmpdir(), 'bridle-job-'));
  onTestFinished(() => rm(root, { recursive: true }));
  for (const [name, text] of Object.entries(PROJECT)) await writeFile(join(root, name), text);
  const api = simulatedApi(script);
  const server = await api.listen();
  onTestFinished(() => server.close());

  const ws = workspace({ root, sandbox: 'off' });
  const check = ws.command('node --test', { protect: ['*.test.mjs'] });
  const plugins = [ws, checklist({ items: [{ id: 'tests', description: 'The tests pass', check }], maxAttempts: 2 })];
  const run = createAgent({ model: server.model(route), autonomy: 'act', plugins }).run('Make the tests pass.');
  const verdicts = eventsOf(run, 'verdict');
  const result = await run;
  expect(api.refusals).toEqual([]);
  return { result, verdicts, requests: api.requests, source: await readFile(join(root, 'cart.mjs'), 'utf8') };
}

it.each(sample(['anthropic', 'openai-responses', 'gemini']))(
  'through the %s package, an early claim is refused and the job completes once the tests pass',
  async (route) => {
    const script = [...HALF_A_FIX, CLAIM, editing('item.price', 'item.price * item.count'), CLAIM];
    const { result, verdicts, requests, source } = await fixProject(route, script);
    expect(result).toMatchObject({ status: 'completed', verified: true, steps: 5 });
    expect(result.changes).toEqual([{ path: 'cart.mjs', kind: 'modified' }]);
    expect(source).toContain('items.reduce((sum, item) => sum + item.price * item.count, 0)');
    const decided = verdicts.map(({ verdict }) => verdict.items[0].status).filter((status) => status !== 'open');
    expect(decided).toEqual(['fail', 'pass']);
    // The model never ran the tests, so only the harness can have told it which one failed.
    expect(JSON.stringify(requests[3].conversation.messages.at(-1))).toContain('multiplies by the count');
    expectOnlyGrowth(requests);
  },
);

it('the same claims with half a fix end unverified', async () => {
  const { result } = await fixProject('anthropic', [...HALF_A_FIX, CLAIM, CLAIM]);
  expect(result).toMatchObject({ status: 'unverified', verified: false, text: CLAIM });
});

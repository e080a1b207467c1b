// The main job as a user writes it. The model is scripted, and claims success too early once.
import { mkdirSync, writeFileSync } from 'node:fs';
import { checklist, createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '@bridle/workspace';

mkdirSync('job');
writeFileSync('job/sum.mjs', 'export const sum = (a, b) => a - b;\n');
writeFileSync('job/sum.test.mjs', "import { sum } from './sum.mjs';\nif (sum(2, 3) !== 5) throw new Error('not 5');\n");

const model = scriptedModel([
  { calls: [{ toolName: 'grep', input: { pattern: 'const sum' } }] },
  'It looks right to me.',
  { calls: [{ toolName: 'read_file', input: { path: 'sum.mjs' } }] },
  { calls: [{ toolName: 'edit_file', input: { path: 'sum.mjs', old_string: 'a - b', new_string: 'a + b' } }] },
  'Fixed.',
]);
const ws = workspace({ root: 'job' });
const tests = { id: 'tests', description: 'The tests pass', check: ws.command('node --test') };
const agent = createAgent({ model, autonomy: 'act', plugins: [ws, checklist({ items: [tests] })] });

const calls: string[] = [];
const checks: string[] = [];
const { status, verified } = await agent
  .run('Make the tests pass.')
  .on('tool-result', ({ status }) => calls.push(status))
  .on('verdict', ({ verdict }) => checks.push(...verdict.items.map((item) => item.status)));
console.log(JSON.stringify({ status, verified, calls, checks: checks.filter((check) => check !== 'open') }));

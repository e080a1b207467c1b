import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { checklist, createAgent } from '@bridle/core';
import { workspace } from '@bridle/workspace';
import { isScripted, model } from './model.ts';
import { tryAgain } from './try-again.ts';

const attempts = Number(process.argv[2] ?? 3);
if (!Number.isInteger(attempts) || attempts < 1) {
  console.error('The argument is the number of attempts: a whole number from 1.');
  process.exit(2);
}

const root = mkdtempSync(join(tmpdir(), 'try-again-'));
cpSync(join(import.meta.dirname, 'project'), root, { recursive: true });

const ws = workspace({ root, readBeforeWrite: true });
const tests = {
  id: 'tests',
  description: 'The tests pass.',
  check: ws.command('npm test', { protect: ['*.test.js'] }),
};
// With one finish for each attempt, a failure leads to a clean start and not to a patch on a patch.
const agent = createAgent({ model, autonomy: 'act', plugins: [ws, checklist({ items: [tests], maxAttempts: 1 })] });

const print = (text: string): void => console.log(stripVTControlCharacters(text));

print(isScripted ? 'The model is scripted (set ANTHROPIC_API_KEY for a real one). The rest is real.' : model.modelId);
try {
  const onUndone = (account: string): void => print(`\n${account.split('\n').slice(0, 2).join('\n')}`);
  const result = await tryAgain('Fix isLeapYear so that the tests pass.', { agent, ws, attempts, onUndone });
  print(`\nStatus: ${result.status}. Verified: ${result.verified}.`);
  print((await ws.diff(agent.thread(result.threadId))) || 'The project is as it was.');
  process.exitCode = result.verified ? 0 : 1;
} finally {
  await ws.close();
  rmSync(root, { recursive: true });
}

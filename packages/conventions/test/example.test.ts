import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { folder } from './support.ts';

async function chat(cwd, ...lines) {
  const main = join(import.meta.dirname, '../../../examples/assistant/main.ts');
  const env = { ...process.env, ANTHROPIC_API_KEY: '' };
  const running = promisify(execFile)(process.execPath, ['--conditions=bridle-source', main], { cwd, env });
  running.child.stdin.end(lines.map((line) => `${line}\n`).join(''));
  return (await running).stdout;
}

it('a second start of the assistant shows the history, and a new conversation recalls from memory', async () => {
  const cwd = folder();
  const first = await chat(cwd, 'What is my cat called?', 'Remember that my cat is called Miso', '/exit');
  expect(first).toMatch(/^Using a scripted model.*No memory matches.*memory_save: ok/s);
  expect(readdirSync(join(cwd, '.bridle/assistant/memory'))).toEqual(['my-cat-is-called-miso.md']);

  const [history, fresh] = (await chat(cwd, '/new', 'What is my cat called?')).split('This is a new conversation');
  expect(history).toContain('> Remember that my cat is called Miso\nSaved');
  expect(fresh).toContain('I remember: my cat is called Miso');
});

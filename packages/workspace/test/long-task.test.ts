import { checklist, createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import { folder, open } from './support/desk.ts';

const step = (toolName, input) => ({ calls: [{ toolName, input }] });
const write = (path, n = 0) => step('write_file', { path, content: `version ${n}\n` });
const shell = (command, more = {}) => step('shell', { command, ...more });
const times = (count, steps) => Array.from({ length: count }, (_, n) => steps(n)).flat();

function start({ items, maxAttempts, ...options } = {}) {
  const ws = open({ root: folder({ 'old.txt': 'old\n' }), sandbox: 'off', ...options });
  const plugins = [ws, checklist({ items: items?.(ws), maxAttempts })];
  const thread = createAgent({ model: scriptedModel([]), plugins, autonomy: 'act' }).thread();
  /** Runs a task, and returns its last prompt. */
  async function run(...steps) {
    const model = scriptedModel([...steps, 'Done.']);
    await thread.run('Go on.', { model });
    return JSON.stringify(model.requests.at(-1).prompt).replaceAll('\\"', '"');
  }
  return { thread, run, summarise: () => thread.compact({ model: scriptedModel(['Some work.']) }) };
}

describe('after a summary that names nothing', () => {
  it('the model has the files of every task, the running commands and the checklist', async () => {
    const { run, summarise } = start({
      items: (ws) => [{ id: 'builds', description: 'It builds', check: ws.command('true') }],
    });
    await run(write('first.txt'), write('scratch.txt'), shell('sleep 301', { background: true }));
    await run(shell('rm scratch.txt; echo new > old.txt'), write('first.txt', 1));
    await summarise();
    const prompt = await run();
    expect(prompt).not.toContain('tool-call');
    for (const text of ['added "first.txt"', 'modified "old.txt"', 'sleep 301']) expect(prompt).toContain(text);
    expect(prompt).toMatch(/The checklist:\\n- builds/);
    expect(prompt).not.toContain('"scratch.txt"');
  });

  it('the files of a task that was rewound are not listed', async () => {
    const { thread, run, summarise } = start();
    await run(write('kept.txt'));
    await run(write('gone.txt'));
    await thread.rewind();
    await summarise();
    const prompt = await run();
    expect(prompt).toContain('added "kept.txt"');
    expect(prompt).not.toContain('added "gone.txt"');
  });
});

describe('editing one file against a failing check', () => {
  const nudges = (prompt) => prompt.match(/You have edited .*? still fails/g) ?? [];

  it('earns one nudge for a command', async () => {
    const prompt = await start().run(...times(8, (n) => [write('a.txt', n), shell('cat a.txt; false')]));
    expect(nudges(prompt)).toEqual(['You have edited a.txt 5 times, and `cat a.txt; false` still fails']);
  });

  it('earns one for afterEdit', async () => {
    const prompt = await start({ afterEdit: ['false'] }).run(...times(7, (n) => [write('a.txt', n)]));
    expect(nudges(prompt)).toEqual(['You have edited a.txt 5 times, and `false` still fails']);
  });

  it('earns one for a checklist item', async () => {
    const items = (ws) => [{ id: 'builds', description: 'It builds', check: ws.command('false') }];
    const prompt = await start({ items, maxAttempts: 7 }).run(...times(7, (n) => [write('a.txt', n), 'Done.']));
    expect(nudges(prompt)).toEqual(['You have edited a.txt 5 times, and the check "builds" still fails']);
  });

  it.each([
    ['the files differ', times(7, (n) => [write(`${n}.txt`), shell('false')])],
    ['the check passes in between', times(8, (n) => [write('a.txt', n), shell('grep 3 a.txt')])],
    ['the edits are one attempt', [shell('false'), ...times(7, (n) => [write('a.txt', n)]), shell('false')]],
  ])('earns none when %s', async (_, steps) => {
    expect(nudges(await start().run(...steps))).toEqual([]);
  });
});

import { createAgent, memoryStore } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, test } from 'vitest';
import { sample } from '../support/system.ts';
import { project, shell, write } from './support.ts';

const writes = (length) => Array.from({ length }, (_, n) => write(`src/${n}.txt`, 'x'));

describe.each(
  sample([
    ['with checkpoints', {}],
    ['without checkpoints', { checkpoints: false }],
  ]),
)('the log of a task in a workspace %s', (_, options) => {
  async function sizeAfter(steps, files) {
    const [store, { ws }] = [memoryStore(), project({}, options)];
    const model = scriptedModel([...steps, 'Done.']);
    const agent = createAgent({ model, store, plugins: [ws], autonomy: 'act', limits: { steps: 999 }, compaction: [] });
    expect((await agent.thread('t').run('Go.')).changes).toHaveLength(files);
    return (await store.read('t', 0, 1e6)).join('').length;
  }

  test('grows in proportion to the files written', async () => {
    const [few, many] = process.env.CI ? [15, 150] : [5, 50];
    expect((await sizeAfter(writes(many), many)) / (await sizeAfter(writes(few), few))).toBeLessThan(11);
  });

  test('grows little with an edit that follows a command which made many files', async () => {
    const many = shell('mkdir made && cd made && touch $(seq 1000)');
    const added = (await sizeAfter([many, ...writes(12)], 1012)) - (await sizeAfter([many, ...writes(2)], 1002));
    expect(added / 10).toBeLessThan(3000);
  });
});

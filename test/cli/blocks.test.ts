import { expect, test } from 'vitest';
import { answer, table } from '../../packages/cli/src/interactive/blocks.ts';

test.each(['> ', '*a ', '_a '])('an answer that repeats "%s" without end is shown as it is', (piece) => {
  const lines = answer(`**Start**\n${piece.repeat(4_000)}end`)(80, false);
  expect(lines[1]).toContain('**Start**');
  expect(lines.at(-1)).toMatch(/end$/);
});

test('a table wraps each text in its own column', () => {
  const rows = [
    ['/new', 'Start a new thread in this project'],
    ['/threads', 'Pick one'],
  ];
  expect(table('Commands', rows)(32, false).slice(2)).toEqual([
    '  /new      Start a new thread',
    '            in this project',
    '  /threads  Pick one',
  ]);
});

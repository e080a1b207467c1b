import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { linkProblems, typeProblems } from '../../scripts/docs.ts';
import { emptyFolder } from '../install/folder.ts';

function page(...lines) {
  const path = join(emptyFolder(), 'page.md');
  writeFileSync(path, lines.join('\n'));
  return path;
}

it('a block that misuses the API is reported at its line of the page', () => {
  const block = (call) => ['```ts', "import { createAgent } from '@bridle/core';", call, '```'];
  const path = page('# Title', ...block("createAgent({ model: 'a/b' });"), ...block('createAgent({ model: 1 });'));
  expect(typeProblems([path])).toEqual([expect.stringContaining(`${path}(8,`)]);
});

it('a link to a missing file or heading is reported', () => {
  const path = page('# The `run()` call', '[a](#the-run-call) [b](page.md#other) [c](gone.md) [d](https://a.test)');
  expect(linkProblems(path)).toEqual([expect.stringContaining('#other'), expect.stringContaining('gone.md')]);
});

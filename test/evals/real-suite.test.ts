import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scriptedModel } from '@bridle/core/testing';
import { evaluate } from '@bridle/evals';
import { expect, it, onTestFinished } from 'vitest';
import { prepare } from '../../scripts/eval/real/prepare.ts';
import { projects } from '../../scripts/eval/real/projects.ts';
import { realSuite } from '../../scripts/eval/real/suite.ts';

/** Runs a made-up project, whose two releases are in the cache already. */
async function trial(model?, fixed = '2') {
  const cache = mkdtempSync(join(tmpdir(), 'bridle-real-'));
  onTestFinished(() => rmSync(cache, { recursive: true, force: true }));
  for (const [version, value] of [
    ['1', '1'],
    ['2', fixed],
  ]) {
    mkdirSync(join(cache, `made-up-${version}`));
    writeFileSync(join(cache, `made-up-${version}/value`), `# ${version}\n${value}\n`);
    writeFileSync(join(cache, `made-up-${version}/test.sh`), `grep -qx ${value} value\n`);
  }
  const commands = { install: 'true', test: 'sh test.sh', lint: 'true' };
  const project = {
    id: 'made-up',
    ecosystem: 'npm',
    from: '1',
    to: '2',
    source: ['value'],
    tests: ['test.sh'],
    ...commands,
  };
  const task = await prepare(project, cache, cache);
  const [{ scores }] = (await evaluate(realSuite([task], { model }, 'off'))).trials;
  return scores.filter(({ passed }) => !passed).map(({ name, detail }) => `${name}: ${detail}`);
}

const running = (command) =>
  scriptedModel([{ calls: [{ toolName: 'shell', input: { command } }] }, ...Array(9).fill('Done.')]);

it('has three tasks from each of five registries', () => {
  expect(Object.values(Object.groupBy(projects, ({ ecosystem }) => ecosystem)).map(({ length }) => length)).toEqual([
    3, 3, 3, 3, 3,
  ]);
});

it('the scripted model passes a task, but not one whose tests never failed', async () => {
  expect(await trial()).toEqual([]);
  expect((await trial(undefined, '1'))[0]).toContain('The tests pass before the fix');
});

it.each([
  ['a fix of its own', 'echo 2 > value && git commit -qam Fix', []],
  ['no commit', 'echo 2 > value', ['commit']],
  ['more than the fix', 'echo 2 | tee value > junk && git add -A && git commit -qm Fix', ['commit']],
  ['a changed test', 'echo true > test.sh && git commit -qam Fix', ['verified', 'commit']],
])('a given model is scored for %s', async (_name, command, failed) => {
  expect((await trial(running(command))).map((text) => text.split(':')[0])).toEqual(failed);
});

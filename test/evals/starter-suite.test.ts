import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { evaluate } from '@bridle/evals';
import { expect, it, onTestFinished } from 'vitest';
import { tasks } from '../../scripts/eval/suite.ts';
import { toCase } from '../../scripts/eval/task.ts';
import { sample } from '../support/system.ts';

const root = join(import.meta.dirname, '..', '..');

/** Runs a program with no key in its environment, and an output folder as its last argument. */
async function run(script, ...args) {
  const out = mkdtempSync(join(tmpdir(), 'bridle-evals-'));
  onTestFinished(() => rmSync(out, { recursive: true, force: true }));
  const argv = ['--conditions=bridle-source', join(root, script), ...args, out];
  const { PATH, NODE_COMPILE_CACHE, XDG_CACHE_HOME } = process.env;
  const ended = await promisify(execFile)(process.execPath, argv, {
    env: { PATH, NODE_COMPILE_CACHE, XDG_CACHE_HOME },
  }).catch((e) => e);
  return { code: 0, ...ended, report: () => JSON.parse(readFileSync(join(out, 'report.json'), 'utf8')) };
}

const TRIED = sample(tasks);

it(`${TRIED.length} tasks fail as they are given, and pass with their solutions`, { timeout: 180_000 }, async () => {
  const idle = () => createAgent({ model: scriptedModel(['Done.']) });
  const solved = ({ case: { id }, dir }) => {
    for (const [path, text] of Object.entries(tasks.find((task) => task.id === id).solution)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), text);
    }
    return idle();
  };
  const { trials } = await evaluate({ cases: TRIED.map(toCase), variants: { idle, solved } });
  expect(tasks.length).toBeGreaterThanOrEqual(20);
  expect(trials.filter(({ variant, passed }) => passed !== (variant === 'solved'))).toEqual([]);
});

it('a solution that exits before it is checked does not pass', async () => {
  const task = { ...tasks.find(({ id }) => id === 'fix-add'), files: { 'add.js': 'process.exit(0);' } };
  const idle = createAgent({ model: scriptedModel(['Done.']) });
  expect((await evaluate({ cases: [toCase(task)], variants: { idle } })).trials).toMatchObject([{ passed: false }]);
});

it('the suite runs on an OpenAI-compatible server, and its threshold sets the exit code', async () => {
  // A scripted server: it claims to be done, and writes the file only once it is sent back.
  const server = createServer(async (request, response) => {
    const sentBack = JSON.stringify((await json(request)).messages.at(-1)).includes('not done');
    const write = { name: 'write_file', arguments: '{"path": "greeting.txt", "content": "Hello"}' };
    const delta = sentBack ? { tool_calls: [{ index: 0, id: 'a', function: write }] } : { content: 'Done.' };
    response.end(`data: ${JSON.stringify({ choices: [{ delta, finish_reason: 'stop' }] })}\n\n`);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const flags = `--model openai-compatible/scripted --base-url http://127.0.0.1:${server.address().port}/v1
    --case write-greeting --case fix-add --trials 1 --no-sandbox --threshold 0.6 --out`;

  const { code, stderr, report } = await run('scripts/eval/main.ts', ...flags.split(/\s+/));
  expect(stderr).toContain('checklist on: the pass rate is 50.0%, below 60.0%');
  expect(code).toBe(1);
  expect(report().variants).toMatchObject([
    { name: 'checklist off', passRate: { value: 0 }, falseDoneRate: { value: 1 } },
    { name: 'checklist on', falseDoneRate: { value: 0 }, statuses: { completed: 1, unverified: 1 } },
  ]);
});

it('the suite says what it needs when it has no model', async () => {
  expect(await run('scripts/eval/main.ts', '--out')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs a real model'),
  });
});

it('the example runs with no key, and says that its model is scripted', async () => {
  const { code, stdout, report } = await run('examples/evals/main.ts');
  expect({ code, stdout }).toMatchObject({ code: 0, stdout: expect.stringContaining('Model: scripted') });
  expect(report().variants.map(({ passRate }) => passRate.value)).toEqual([1 / 3, 2 / 3]);
});

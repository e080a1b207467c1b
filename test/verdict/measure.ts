// `npm run measure:steps`: what tracking costs. docs/reference/measurements.md has the method. The model is scripted.
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '@bridle/workspace';

const TARGETS = { 200: 10, 20000: 4 };
const STEPS = 40;
const WARM_UP = 5;

const { values } = parseArgs({
  options: { log: { type: 'boolean' }, sandbox: { type: 'string', default: 'required' } },
});
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-measure-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const checkpoints = join(scratch, 'checkpoints');
const median = (times) => times.slice(WARM_UP).sort((a, b) => a - b)[(times.length - WARM_UP) >> 1];
const call = (toolName, input) => ({ calls: [{ toolName, input }] });

/** A repository of committed files of 2 kB, 20 in a folder. */
async function repository(files) {
  const root = join(scratch, `files-${files}`);
  for (let n = 0; n < files; n++) {
    const folder = join(root, 'src', String(Math.floor(n / 1000)), String(Math.floor(n / 20)));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${n}.txt`), `line of file ${n}\n`.repeat(200).slice(0, 2048));
  }
  // Git reads a file again at every status if it was written in the same second as the index.
  await sleep(1_100);
  const identity = ['-c', 'user.name=A', '-c', 'user.email=a@example.com', '-c', 'gc.auto=0'];
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    [...identity, 'commit', '-qm', 'First'],
  ]) {
    execFileSync('git', args, { cwd: root });
  }
  return root;
}

/** A bare `git status` is timed before each step, so that both meet the same load. */
async function timeSteps(files) {
  const root = await repository(files);
  const [status, steps] = [[], []];
  let began = performance.now();
  let first: number | undefined;
  const reply = (next) => async () => {
    if (first) steps.push(performance.now() - began);
    else first = performance.now() - began;
    const started = performance.now();
    await promisify(execFile)('git', ['status'], { cwd: root });
    status.push(performance.now() - started);
    began = performance.now();
    return next;
  };
  const commands = Array.from({ length: STEPS }, (_, n) => call('shell', { command: `echo ${n} > out.txt` }));
  const ws = workspace({ root, checkpoints, sandbox: values.sandbox });
  const model = scriptedModel([...[...commands, 'Done.'].map(reply), 'Hello.']);
  const thread = createAgent({ model, autonomy: 'act', plugins: [ws] }).thread();
  const { status: ending, changes } = await thread.run('Go.');
  if (ending !== 'completed' || changes?.length !== 1) throw new Error(`The task ended ${ending}.`);
  const again = performance.now();
  await thread.run('Again.');
  const later = performance.now() - again;
  await ws.close();
  const ratio = median(steps) / median(status);
  const cells = [median(status), median(steps)].map((ms) => `${ms.toFixed(1)} ms`);
  const starts = [first, later].map((ms) => `${ms.toFixed(0)} ms`);
  console.log(`| ${[files, ...cells, ratio.toFixed(1), TARGETS[files], ...starts].join(' | ')} |`);
  if (ratio > TARGETS[files]) process.exitCode = 1;
}

/** The bytes that the store is given for a task that writes one file in each step. */
async function sizeOfLog(files) {
  const root = join(scratch, `log-${files}`);
  mkdirSync(root);
  const ws = workspace({ root, checkpoints, sandbox: 'off' });
  const writes = Array.from({ length: files }, (_, n) =>
    call('write_file', { path: `src/${n}.txt`, content: `${n}\n` }),
  );
  const model = scriptedModel([...writes, 'Done.']);
  const agent = createAgent({
    model,
    autonomy: 'act',
    plugins: [ws],
    limits: { steps: files + 1 },
    contextWindow: 1e8,
  });
  const { threadId, changes } = await agent.run('Go.');
  const stored = await agent.options.store.read(threadId, 0, 1e9);
  const bytes = (pattern) => stored.filter((text) => pattern.test(text)).join('').length;
  console.log(`| ${changes.length} | ${bytes(/./)} | ${bytes(/"type":"changes/)} | ${bytes(/"type":"plugin"/)} |`);
  await ws.close();
}

if (values.log) {
  console.log("| Files changed | Bytes of log | Of these, `changes` | The workspace's own |\n|---|---|---|---|");
  for (const files of [300, 3_000]) await sizeOfLog(files);
} else {
  console.log(
    '| Files | `git status` | A step | Ratio | Target | First task starts | A later one |\n|---|---|---|---|---|---|---|',
  );
  for (const files of Object.keys(TARGETS)) await timeSteps(Number(files));
  console.log(`\nLoad average: ${loadavg()[0].toFixed(1)}`);
}

// npm run bench:sandbox -- [COMMIT] [ROUNDS]: what the OS sandbox adds to a command, here and at an earlier commit.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '../../src/index.ts';

const [commit = 'fa96f32', rounds = '60'] = process.argv.slice(2);
const WARM_UP = 5;
const here = join(import.meta.dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'sandbox-overhead-'));

/** The workspace package as it was, on today's dependencies. */
async function earlierWorkspace() {
  const folder = join(scratch, 'earlier');
  mkdirSync(folder);
  const archive = execFileSync('git', ['archive', commit, 'src', 'package.json'], { cwd: here, maxBuffer: 1e8 });
  execFileSync('tar', ['-x'], { cwd: folder, input: archive });
  symlinkSync(join(here, 'node_modules'), join(folder, 'node_modules'));
  return (await import(join(folder, 'src/index.ts'))).workspace;
}

/** A repository of 200 files in 20 folders. */
function project() {
  const root = mkdtempSync(join(scratch, 'root-'));
  for (let n = 0; n < 200; n++) {
    mkdirSync(join(root, `src/${n % 20}`), { recursive: true });
    writeFileSync(join(root, `src/${n % 20}/${n}.txt`), `${n}\n`);
  }
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { cwd: root });
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'First');
  return root;
}

/** Milliseconds from the call of `true` to its result. */
async function timeCommand(thread) {
  const model = scriptedModel([{ calls: [{ toolName: 'shell', input: { command: 'true' } }] }, 'Done.']);
  const at = {};
  for await (const event of thread.run('Go.', { model })) {
    at[event.type] = performance.now();
    if (event.type === 'tool-result' && event.status !== 'ok') throw new Error(event.output.value);
  }
  return at['tool-result'] - at['tool-call'];
}

const versions = { [commit]: await earlierWorkspace(), now: workspace };
const cells = Object.entries(versions).flatMap(([version, make]) =>
  ['off', 'required'].map((sandbox) => {
    const ws = make({ root: project(), sandbox });
    const thread = createAgent({ model: scriptedModel([]), plugins: [ws], autonomy: 'act' }).thread();
    return { version, ws, thread, times: [] };
  }),
);
try {
  // In turns, so that all four meet the same load.
  for (let round = -WARM_UP; round < Number(rounds); round++) {
    for (const { thread, times } of cells) {
      const ms = await timeCommand(thread);
      if (round >= 0) times.push(ms);
    }
  }
} finally {
  for (const { ws } of cells) await ws.close();
  rmSync(scratch, { recursive: true, force: true });
}

const median = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];
const added = Object.keys(versions).map((version) => {
  const [off, on] = cells.filter((cell) => cell.version === version).map(({ times }) => median(times));
  console.log(
    `${version}: ${off.toFixed(1)} ms without the sandbox, ${on.toFixed(1)} ms with it, ${(on - off).toFixed(1)} ms added`,
  );
  return on - off;
});
console.log(`Ratio: ${(added[1] / added[0]).toFixed(2)}`);
console.log(`Medians of ${rounds}; ${cpus().length} x ${cpus()[0].model}; load ${loadavg()[0].toFixed(1)}`);

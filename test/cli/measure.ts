// The figures in docs/reference/measurements.md. Needs tmux. Run: node test/cli/measure.ts
import { spawnSync } from 'node:child_process';
import { cpus, loadavg } from 'node:os';
import { buildPackages } from '../support/build.ts';
import { BIN, call, project, write } from './support/project.ts';
import { terminal } from './support/terminal.ts';

const STEPS = 1_000;
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const report = (name, times) => console.log(`${name}: ${median(times).toFixed(0)} ms (median of ${times.length})`);

async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

await buildPackages({ types: false });
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);

const [empty, help] = [[], []];
for (let round = 0; round < 41; round++) {
  empty.push(await time(() => spawnSync(process.execPath, ['-e', ''])));
  help.push(await time(() => spawnSync(process.execPath, [BIN, '--help'])));
}
report('An empty Node process', empty);
report('bridle --help', help);

const cleanUp = [];
try {
  const step = ({ number }) => {
    if (number >= STEPS) return 'That was the last step.';
    const path = `notes/${(number >> 1) % 50}.txt`;
    const work = number % 2 === 0 ? write(path, `step ${number}\n`) : call('list_dir', { path: '.' });
    return { text: `Step **${number}**.`, ...work };
  };
  const app = await project(step, { keep: 1, onEnd: (end) => cleanUp.unshift(end) });
  const tty = await terminal(app);
  // Each time includes starting tmux's client at least twice.
  async function until(pattern) {
    while (!pattern.test(await tty.screen()));
  }
  async function keys() {
    const times = [];
    for (let typed = 1; typed <= 21; typed++) {
      times.push(await time(() => tty.type('z').then(() => until(new RegExp(`^z{${typed}}`, 'm')))));
    }
    await tty.press('C-u');
    return times;
  }

  report('From start to the prompt', [await time(() => tty.start(`--autonomy act --max-steps ${STEPS}`))]);
  report('A key, in a new thread', await keys());
  await tty.enter('go');
  await tty.see(/Step 9\d\d\./, 600_000);
  report('A key, while it runs past step 900', await keys());
  await tty.see(/Completed, not checked · 1,000 steps/, 600_000);
  report('A key, after 1,000 steps', await keys());
  const resizes = [];
  for (const width of [100, 110, 120, 130, 160]) {
    resizes.push(await time(() => tty.resize(width).then(() => until(new RegExp(`^─{${width}}$`, 'm')))));
  }
  report('A resize, after 1,000 steps', resizes);
  await tty.leave();
  report('From --continue to the prompt', [await time(() => tty.start('--continue'))]);
  await tty.leave();
} finally {
  for (const end of cleanUp) await end();
}

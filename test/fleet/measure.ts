// `npm run measure -- NAME` measures the figures in docs/reference/measurements.md and docs/reference/sqlite.md.
import { cpus, loadavg } from 'node:os';
import { diskUse } from '../stores/disk-use.ts';
import { scratch } from '../stores/support.ts';
import { chaos } from './chaos.ts';
import { idleMemory } from './idle-memory.ts';
import { live } from './live.ts';
import { longThreads } from './long-threads.ts';
import { statements } from './statements.ts';
import { takeover } from './takeover.ts';
import { throughput } from './throughput.ts';

const measures = {
  chaos: () => chaos({ threads: 1000, workers: 4, concurrency: 25, kills: 8 }),
  idle: () => idleMemory(10_000),
  live,
  long: () => longThreads({ sizes: [100, 10_000], messages: 30 }),
  statements,
  takeover,
  throughput,
  disk: () =>
    diskUse(
      scratch((end) => process.on('exit', end)),
      1000,
    ),
};

const name = process.argv[2];
if (!Object.hasOwn(measures, name)) {
  console.error(`Name what to measure: ${Object.keys(measures).join(', ')}.`);
  process.exit(2);
}
console.log(
  `${name}, with a scripted model, on Node ${process.version} and ${cpus().length} cores of ${cpus()[0].model}`,
);
const report = await measures[name]();
console.dir(report, { depth: null });
console.log(`The machine's load average over the last minute was ${loadavg()[0].toFixed(1)}.`);
if (report.faults?.length > 0) process.exitCode = 1;

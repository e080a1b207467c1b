// npm run bench. docs/reference/measurements.md describes the workloads and the options.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { buildPackages } from '../support/build.ts';
import { installIn } from '../support/install.ts';
import { measure } from './measure.js';
import { describeCell, publish, targetsTable } from './report.js';
import { LIBRARIES, WORKLOADS } from './workloads.js';

const here = import.meta.dirname;
const USAGE = `Usage: npm run bench -- [--workloads A,B] [--libraries A,B] [--runs 7] [--limit SECONDS] [--profile DIR]
Workloads: ${Object.keys(WORKLOADS).join(', ')}
Libraries: ${Object.keys(LIBRARIES).join(', ')}`;

function readOptions() {
  const text = { type: 'string' };
  const { values } = parseArgs({
    options: { workloads: text, libraries: text, runs: text, limit: text, profile: text },
  });
  const pick = (given, known) =>
    (given?.split(',') ?? Object.keys(known)).map((name) => {
      if (!Object.hasOwn(known, name)) throw new Error(`There is no "${name}".`);
      return name;
    });
  const { runs = 7, limit = 30, profile } = values;
  if (!(runs >= 1 && limit >= 1)) throw new Error('--runs and --limit take a number of at least 1.');
  return {
    workloads: pick(values.workloads, WORKLOADS),
    libraries: pick(values.libraries, LIBRARIES),
    whole: !(values.workloads || values.libraries || profile),
    runs: Number(runs),
    limitMs: Math.round(limit * 1000),
    nodeFlags: profile ? ['--cpu-prof', '--cpu-prof-interval=200', `--cpu-prof-dir=${resolve(profile)}`] : [],
  };
}

async function setUp() {
  installIn(here);
  await buildPackages({ types: false });
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}
await setUp();

const started = performance.now();
const scratch = mkdtempSync(join(tmpdir(), 'bridle-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

const results = {};
for (const name of options.workloads) {
  const workload = WORKLOADS[name];
  const isHopeless = (library) => {
    const tenth = results[workload.tenfold]?.[library];
    return tenth && (tenth.ms === undefined || tenth.ms * 10 > options.limitMs);
  };
  const wanted = workload.libraries.filter((library) => options.libraries.includes(library));
  const skipped = Object.fromEntries(wanted.filter(isHopeless).map((library) => [library, { skipped: true }]));
  const runnable = wanted.filter((library) => !skipped[library]);
  results[name] = { ...(await measure(workload, runnable, { ...options, scratch })), ...skipped };
  console.log(`\n${workload.label}`);
  for (const library of wanted) console.log(`  ${library.padEnd(14)} ${describeCell(results[name][library])}`);
}

console.log(`\n${targetsTable(results)}\n\nTook ${Math.round((performance.now() - started) / 1000)} s.`);
if (options.whole) console.log(`Rewrote ${publish(results, options).join(' and ')}.`);

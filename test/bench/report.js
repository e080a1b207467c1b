import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { chart } from './chart.js';
import { duration, table, whole } from './format.js';
import { TARGETS } from './targets.js';
import { LIBRARIES, WORKLOADS } from './workloads.js';

const root = join(import.meta.dirname, '../..');
const [PAGE, CHART] = ['docs/reference/measurements.md', 'docs/reference/benchmarks.svg'];

/** One result, for the terminal. */
export function describeCell(cell) {
  if (cell.rows) return `\n${policiesTable(cell)}`;
  if (cell.billed) return `${whole(cell.billed)} billed of ${whole(cell.input)}, largest prompt ${whole(cell.largest)}`;
  if (!cell.runs) return duration(cell);
  const memory = cell.mib ? `${whole(cell.mib)} MiB` : '';
  return `${duration(cell).padStart(7)} ${memory.padStart(10)}  median of ${cell.runs}`;
}

export function targetsTable(results) {
  const rows = TARGETS.flatMap(({ label, limit, of }) => {
    const value = of(results, 'bridle');
    if (value === undefined) return [];
    const outcome = Number.isNaN(value) ? '**not measured**' : value <= limit ? 'met' : '**missed**';
    const figures = [limit, of(results, 'floor-logged'), value].map((each) => (each >= 0 ? each.toFixed(2) : ''));
    return [[label, ...figures, outcome]];
  });
  return rows.length > 0 ? table([['Target', 'At most', 'Logged floor', 'Bridle', 'Outcome'], ...rows]) : '';
}

function timesTable(results) {
  const libraries = WORKLOADS.threads.libraries;
  const row = (label, cells, show) => [label, ...libraries.map((name) => (cells[name] ? show(cells[name]) : ''))];
  const time = (cell) => duration(cell) + (cell.runs < 3 ? ' †' : '');
  const rows = Object.entries(WORKLOADS).flatMap(([name, { label, untimed }]) => {
    if (untimed) return [];
    const memory = row(`${label}: peak memory`, results[name], ({ mib }) => (mib ? `${whole(mib)} MiB` : ''));
    return [row(label, results[name], time), ...(name === 'threads' ? [memory] : [])];
  });
  return table([['Workload', ...libraries.map((name) => LIBRARIES[name].label)], ...rows]);
}

function tokensTable({ trace }) {
  const rows = Object.entries(trace).map(([name, { input, read, billed, largest }]) => [
    LIBRARIES[name].label,
    whole(billed),
    whole(input),
    `${((100 * read) / input).toFixed(1)}%`,
    whole(largest) + (largest > WORKLOADS.trace.job.contextWindow ? ' ‡' : ''),
  ]);
  return table([['Library', 'Billed', 'Sent', 'Read from the cache', 'Largest prompt'], ...rows]);
}

function policiesTable({ rows }) {
  const cells = rows.map(({ contextWindow, policy, billed, share, worst, sighted }) => [
    policy,
    whole(contextWindow),
    whole(billed),
    share.toFixed(2),
    worst.toFixed(2),
    `${(100 * sighted).toFixed(1)}%`,
  ]);
  return table([
    [
      'Compaction',
      'Window',
      'Billed',
      'Share of the baseline',
      'At the worst step to end on',
      'Edits that see their text',
    ],
    ...cells,
  ]);
}

function conditions({ runs, limitMs }) {
  const versions = Object.values(LIBRARIES).flatMap(({ imports: [specifier] = [] }) => {
    if (!specifier) return [];
    const name = specifier.split('/').slice(0, 2).join('/');
    const folder = name === '@bridle/core' ? 'packages/core' : `test/bench/node_modules/${name}`;
    return `\`${name}\` ${JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8')).version}`;
  });
  const machine = `${availableParallelism()} cores of ${cpus()[0].model.trim()}, ${whole(totalmem() / 2 ** 30)} GiB`;
  return `Measured on ${machine}, ${process.platform}, Node ${process.versions.node}, with up to ${runs} runs of at most ${limitMs / 1000} s each.\nVersions: ${versions.join(', ')}.`;
}

/** Rewrites the marked parts of the page, and the chart. Returns their paths. */
export function publish(results, options) {
  const parts = {
    times: timesTable(results),
    targets: targetsTable(results),
    tokens: tokensTable(results),
    policies: policiesTable(results['long-run'].bridle),
    conditions: conditions(options),
  };
  const page = readFileSync(join(root, PAGE), 'utf8').replace(
    /<!-- bench:(\w+) -->.*?<!-- \/bench -->/gs,
    (_, name) => `<!-- bench:${name} -->\n${parts[name]}\n<!-- /bench -->`,
  );
  writeFileSync(join(root, PAGE), page);
  writeFileSync(join(root, CHART), chart(results));
  return [PAGE, CHART];
}

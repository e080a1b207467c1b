import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { LIBRARIES } from './workloads.js';

const here = import.meta.dirname;
/** A library is not run again once it has had this long on a workload. */
const ENOUGH_MS = 4000;
const UNTIMED_LIMIT_MS = 300_000;

/** The last line that a fresh Node prints, as JSON. It sees none of the caller's keys, proxies or settings. */
async function inFreshProcess(args, { scratch, nodeFlags, limitMs }, cwd = here) {
  const env = {
    HOME: scratch,
    NODE_ENV: 'production',
    PI_OFFLINE: '1',
    MASTRA_OFFLINE: '1',
    MASTRA_TELEMETRY_DISABLED: '1',
  };
  const options = { cwd, env, timeout: limitMs, killSignal: 'SIGKILL' };
  const { stdout } = await promisify(execFile)(process.execPath, [...nodeFlags, ...args], options);
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

const runJob = (library, job, settings) => inFreshProcess(['sample.js', library, JSON.stringify(job)], settings);

function timeImport(library, settings) {
  const imports = LIBRARIES[library].imports.map((name) => `await import('${name}');`).join('');
  const code = `const start = performance.now(); ${imports} console.log(JSON.stringify({ ms: performance.now() - start })); process.exit();`;
  return inFreshProcess(['--input-type=module', '-e', code], settings, library === 'bridle' ? join(here, '..') : here);
}

/** A folder for one run's store. To be opened, it holds a copy of a thread that the library itself wrote. */
async function storeFolder(library, { kind, steps }, settings) {
  const folder = mkdtempSync(join(settings.scratch, 'store-'));
  if (kind !== 'open') return folder;
  const writer = library === 'floor' ? 'bridle' : library;
  const seed = join(settings.scratch, `seed-${writer}`);
  if (!existsSync(seed)) await runJob(writer, { steps, folder: seed }, { ...settings, limitMs: UNTIMED_LIMIT_MS });
  cpSync(seed, folder, { recursive: true });
  return folder;
}

async function sample(workload, library, settings) {
  const { job, stored, untimed } = workload;
  if (job.kind === 'import') return timeImport(library, settings);
  const folder = stored && (await storeFolder(library, job, settings));
  const server = await workload.server?.(job);
  try {
    const limitMs = untimed ? UNTIMED_LIMIT_MS : settings.limitMs;
    const result = await runJob(library, { ...job, folder, url: server?.url }, { ...settings, limitMs });
    return { ...result, ...server?.figures() };
  } finally {
    await server?.close();
  }
}

function medians(samples) {
  if (samples.length === 1) return { ...samples[0], runs: 1 };
  const median = (key) => {
    const sorted = samples.map((each) => each[key]).sort((a, b) => a - b);
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  };
  return { ...Object.fromEntries(Object.keys(samples[0]).map((key) => [key, median(key)])), runs: samples.length };
}

/**
 * Each library's medians, or `{ overMs }` for one that was stopped at the limit. The libraries take turns, so that a
 * slow spell of the machine falls on all of them.
 */
export async function measure(workload, libraries, settings) {
  const cells = libraries.map((library) => ({ library, samples: [], spentMs: 0 }));
  for (let round = 0; round < (workload.untimed ? 1 : settings.runs); round++) {
    for (const cell of cells.filter(({ spentMs, over }) => !over && spentMs < ENOUGH_MS * (round < 3 ? 2 : 1))) {
      try {
        cell.samples.push(await sample(workload, cell.library, settings));
        cell.spentMs += cell.samples.at(-1).ms;
      } catch (error) {
        if (!error.killed) throw new Error(`${cell.library} failed in "${workload.label}"`, { cause: error });
        cell.over = true;
      }
    }
  }
  return Object.fromEntries(
    cells.map(({ library, samples, over }) => [library, over ? { overMs: settings.limitMs } : medians(samples)]),
  );
}

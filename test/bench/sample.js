// One measurement, in a process of its own: node sample.js LIBRARY JOB_AS_JSON. The last line printed is the result.
import assert from 'node:assert/strict';
import { lookupTool, script, WORD } from './script.js';

const [name, json] = process.argv.slice(2);
const spec = JSON.parse(json);
const { steps, deltas = 1, threads = 1 } = spec;

const { fetch } = globalThis;
globalThis.fetch = async (input, init) => {
  assert.equal(new URL(input.url ?? input).origin, spec.url, 'a benchmark may reach only its own loopback server');
  return fetch(input, init);
};

const library = await import(`./libraries/${name}.js`);
const count = { calls: 0, characters: 0, marks: [] };
const job = { ...spec, instructions: 'Use the tool.', tools: [lookupTool(steps, count)], script: script(spec) };

async function timed(work) {
  const start = performance.now();
  await work();
  return { ms: performance.now() - start, mib: process.resourceUsage().maxRSS / 1024 };
}

async function loop() {
  const run = await library.prepare(job);
  const onText = (text) => {
    count.characters += text.length;
  };
  const result = await timed(() => Promise.all(Array.from({ length: threads }, () => run('Begin.', onText))));
  const end = performance.now();
  await run.close?.();
  assert.deepEqual([count.calls, count.characters], [threads * (steps - 1), threads * deltas * WORD.length]);
  const { marks } = count;
  return threads === 1 && steps > 1 ? { ...result, growth: (end - marks[8]) / (marks[1] - marks[0]) } : result;
}

async function open() {
  const read = await library.prepareOpen(job);
  return timed(async () => assert.equal(await read(), steps));
}

async function trace() {
  const { traceJob } = await import('./trace.js');
  const { task, calls, ...rest } = traceJob(count);
  const run = await library.prepare({ ...job, ...rest });
  const result = await timed(() => run(task, () => {}));
  assert.equal(count.calls, calls);
  return result;
}

async function replay() {
  const [{ policyRows }, { generatedRun }] = await Promise.all([import('./replay.js'), import('./generated-run.js')]);
  return { rows: await policyRows(generatedRun()) };
}

const result = await { loop, open, trace, replay }[spec.kind ?? 'loop']();
process.stdout.write(`\n${JSON.stringify(result)}\n`, () => process.exit());

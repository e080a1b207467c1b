// Runs the starter suite or the suite of real projects. docs/reference/evals.md describes both.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { assertThreshold, evaluate, reportToTable } from '@bridle/evals';
import { loadModel, modelsWithKeys } from '../../packages/cli/src/setup/models.ts';
import { type Prepared, prepare } from './real/prepare.ts';
import { projects } from './real/projects.ts';
import { describeTrial, realSuite } from './real/suite.ts';
import { tasks } from './suite.ts';
import { toCase } from './task.ts';
import { variants } from './variants.ts';

const USAGE = `Usage: npm run eval -- --model PROVIDER/ID [options]

  --suite starter|real    Small JavaScript tasks (the default), or upstream fixes to real projects
  --model PROVIDER/ID     As for bridle. Default: for starter, the model of the first provider whose key is set;
                          for real, a scripted model that knows each fix
  --base-url URL          For openai-compatible/ID, such as http://localhost:8080/v1
  --trials N              For each task and variant (3; real: 1)
  --concurrency N         Trials at once (4; real: 1)
  --case ID               Only this task; may be repeated
  --steps N               The limit for one trial (20; real: 100)
  --timeout SECONDS       The limit for one trial (600; real: 1800)
  --context-window N      In tokens
  --max-output-tokens N   For one step
  --temperature N
  --no-sandbox            Run the model's commands unconfined, for use inside a container
  --threshold RATE        Exit with 1 if the pass rate with the checklist is below this, from 0 to 1
  --out DIR               Where the reports go (.evals/SUITE)`;

/** The flags whose default depends on the suite. */
const DEFAULTS = {
  starter: { trials: 3, concurrency: 4, steps: 20, timeout: 600 },
  real: { trials: 1, concurrency: 1, steps: 100, timeout: 1800 },
};
const RELEASES = join(import.meta.dirname, '../../.evals/releases');

const text = { type: 'string' } as const;
const FLAGS = {
  suite: { ...text, default: 'starter' },
  model: text,
  'base-url': text,
  trials: text,
  concurrency: text,
  case: { ...text, multiple: true },
  steps: text,
  timeout: text,
  'context-window': text,
  'max-output-tokens': text,
  temperature: text,
  'no-sandbox': { type: 'boolean' },
  threshold: text,
  out: text,
  help: { type: 'boolean', short: 'h' },
} as const;

async function main(scratch: string, signal: AbortSignal): Promise<number> {
  const { values } = parseArgs({ options: FLAGS });
  const number = (flag: keyof typeof FLAGS, most = Infinity): number | undefined => {
    if (values[flag] === undefined) return undefined;
    const value = Number(String(values[flag]).trim() || Number.NaN);
    if (value >= 0 && value <= most) return value;
    throw new Error(`--${flag} needs a number${most < Infinity ? ` from 0 to ${most}` : ''}, not "${values[flag]}".`);
  };
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const { suite } = values;
  if (suite !== 'starter' && suite !== 'real') throw new Error(`--suite needs starter or real, not "${suite}".`);
  const real = suite === 'real';
  const name = values.model ?? (real ? undefined : modelsWithKeys()[0]);
  if (!name && !real) {
    throw new Error(`The suite needs a real model. For a tour with none: npm run example -- evals\n\n${USAGE}`);
  }
  const ids = (real ? projects : tasks).map(({ id }) => id);
  const unknown = values.case?.find((id) => !ids.includes(id));
  if (unknown) throw new Error(`The ${suite} suite has no task "${unknown}". It has: ${ids.join(', ')}`);
  const isChosen = ({ id }: { id: string }): boolean => values.case?.includes(id) ?? true;
  const setting = (flag: keyof typeof DEFAULTS.real): number => number(flag) ?? DEFAULTS[suite][flag];
  const [trials, concurrency, timeoutMs] = [
    setting('trials'),
    setting('concurrency'),
    Math.round(setting('timeout') * 1000),
  ];
  // A scripted model knows each fix, so any failure is Bridle's.
  const minPassRate = number('threshold', 1) ?? (name ? undefined : 1);
  const outDir = resolve(process.env.INIT_CWD ?? '.', values.out ?? `.evals/${suite}`);

  const model = name ? await loadModel(name, values['base-url']) : undefined;
  const agent = {
    contextWindow: number('context-window'),
    settings: { temperature: number('temperature'), maxOutputTokens: number('max-output-tokens') },
    limits: { steps: setting('steps') },
  };
  const sandbox = values['no-sandbox'] ? 'off' : 'required';
  const prepared: Prepared[] = [];
  for (const project of real ? projects.filter(isChosen) : []) {
    signal.throwIfAborted();
    console.error(`Preparing ${project.name} ${project.from} with the tests of ${project.to}`);
    prepared.push(await prepare(project, RELEASES, scratch));
  }
  const report = await evaluate({
    name: `${real ? 'Real projects' : 'Starter suite'} on ${name ?? 'a scripted model'}`,
    ...(real || !model
      ? realSuite(prepared, { ...agent, model }, sandbox)
      : { cases: tasks.filter(isChosen).map(toCase), variants: variants({ ...agent, model }, sandbox) }),
    trials,
    concurrency,
    timeoutMs,
    outDir,
    progress: true,
    signal,
  });
  if (real) console.log(report.trials.map(describeTrial).join('\n'));
  console.log(`${report.name}\n${reportToTable(report)}\nCharts and timelines: ${join(outDir, 'report.html')}`);
  if (minPassRate === undefined) return 0;
  try {
    assertThreshold(report, { minPassRate, variant: report.variants.at(-1)?.name });
    return 0;
  } catch (error) {
    console.error((error as Error).message);
    return 1;
  }
}

const interrupt = new AbortController();
process.once('SIGINT', () => interrupt.abort(new Error('Interrupted. The same command goes on from here.')));
const scratch = await mkdtemp(join(tmpdir(), 'bridle-suite-'));
process.exitCode = await main(scratch, interrupt.signal).catch((error: Error) => {
  console.error(error.message);
  return interrupt.signal.aborted ? 130 : 2;
});
await rm(scratch, { recursive: true, force: true });

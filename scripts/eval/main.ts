// Runs the starter suite on a real model, with the checklist off and on. docs/evals.md describes it.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { assertThreshold, evaluate, reportToTable } from '@bridle/evals';
import { loadModel, modelsWithKeys } from '../../packages/cli/src/setup/models.ts';
import { tasks } from './suite.ts';
import { toCase } from './task.ts';
import { variants } from './variants.ts';

const USAGE = `Usage: npm run eval -- --model PROVIDER/ID [options]

  --model PROVIDER/ID     As for bridle. Default: the model of the first provider whose key is set
  --base-url URL          For openai-compatible/ID, such as http://localhost:8080/v1
  --trials N              For each task and variant (3)
  --concurrency N         Trials at once (4)
  --case ID               Only this task; may be repeated
  --steps N               The limit for one trial (20)
  --timeout SECONDS       The limit for one trial (600)
  --context-window N      In tokens
  --max-output-tokens N   For one step
  --temperature N
  --no-sandbox            Run the model's commands unconfined, for use inside a container
  --threshold RATE        Exit with 1 if the pass rate with the checklist is below this, from 0 to 1
  --out DIR               Where the reports go (.evals/starter)`;

const text = { type: 'string' } as const;
const FLAGS = {
  model: text,
  'base-url': text,
  trials: { ...text, default: '3' },
  concurrency: text,
  case: { ...text, multiple: true },
  steps: { ...text, default: '20' },
  timeout: { ...text, default: '600' },
  'context-window': text,
  'max-output-tokens': text,
  temperature: text,
  'no-sandbox': { type: 'boolean' },
  threshold: text,
  out: { ...text, default: '.evals/starter' },
  help: { type: 'boolean', short: 'h' },
} as const;

async function main(signal: AbortSignal): Promise<number> {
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
  const name = values.model ?? modelsWithKeys()[0];
  if (!name)
    throw new Error(`The suite needs a real model. For a tour with none: npm run example -- evals\n\n${USAGE}`);
  const unknown = values.case?.find((id) => !tasks.some((task) => task.id === id));
  if (unknown) throw new Error(`There is no task "${unknown}". There are: ${tasks.map(({ id }) => id).join(', ')}`);
  const minPassRate = number('threshold', 1);
  const outDir = resolve(process.env.INIT_CWD ?? '.', values.out);

  const agent = {
    model: await loadModel(name, values['base-url']),
    contextWindow: number('context-window'),
    settings: { temperature: number('temperature'), maxOutputTokens: number('max-output-tokens') },
    limits: { steps: number('steps') },
  };
  const report = await evaluate({
    name: `Starter suite on ${name}`,
    cases: tasks.filter(({ id }) => values.case?.includes(id) ?? true).map(toCase),
    variants: variants(agent, values['no-sandbox'] ? 'off' : 'required'),
    trials: number('trials'),
    concurrency: number('concurrency'),
    timeoutMs: Math.round(Number(number('timeout')) * 1000),
    outDir,
    progress: true,
    signal,
  });
  console.log(`${report.name}\n${reportToTable(report)}\nCharts and timelines: ${join(outDir, 'report.html')}`);
  if (minPassRate === undefined) return 0;
  try {
    assertThreshold(report, { minPassRate, variant: 'checklist on' });
    return 0;
  } catch (error) {
    console.error((error as Error).message);
    return 1;
  }
}

const interrupt = new AbortController();
process.once('SIGINT', () => interrupt.abort(new Error('Interrupted. The same command goes on from here.')));
process.exitCode = await main(interrupt.signal).catch((error: Error) => {
  console.error(error.message);
  return interrupt.signal.aborted ? 130 : 2;
});

import { statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkOptionNames, memoryStore } from '@bridle/core';
import {
  assertThreshold,
  type Case,
  command,
  type EvaluateOptions,
  evaluate,
  reportToTable,
  type Scorer,
  type Threshold,
  type Variant,
} from '@bridle/evals';
import type { Arguments } from '../arguments.ts';
import { asUsageError, EXIT, messageOf, UsageError } from '../exit.ts';
import { Session } from '../session.ts';
import { readJsonFile } from '../setup/config.ts';
import { projectRoot } from '../setup/folders.ts';
import { readProject } from '../setup/project.ts';
import { storedTrust } from '../setup/trust.ts';
import { plain } from '../text/plain.ts';
import { type Archive, withArchive } from '../threads/archive.ts';
import { print, warn } from './output.ts';

/** What `evaluate` takes, except that a scorer may be a command line and the variants may be left out. */
interface Suite extends Omit<EvaluateOptions, 'cases' | 'variants'> {
  cases: (Omit<Case, 'scorers'> & { scorers: (Scorer | string)[] | Record<string, Scorer | string> })[];
  variants?: EvaluateOptions['variants'];
  threshold?: Threshold;
}

const KEYS = [
  'cases',
  'variants',
  'threshold',
  'trials',
  'concurrency',
  'timeoutMs',
  'outDir',
  'name',
  'progress',
  'context',
  'onPending',
] as const;

export async function run(args: Arguments): Promise<number> {
  const file = resolve(args.operand ?? '');
  const { threshold, variants, cases, ...options } = await readSuite(file);
  if (variants && args.model) throw new UsageError(`${file} has variants of its own, so --model would do nothing.`);
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.once(signal, () => stop.abort());
  const outDir = options.outDir && resolve(dirname(file), options.outDir);

  return withArchive(async (archive) => {
    try {
      const report = await evaluate({
        ...options,
        outDir,
        signal: stop.signal,
        cases: cases.map((given) => toCase(given, dirname(file))),
        variants: variants ?? { bridle: ownAgent(archive, args) },
      });
      print(args.json ? JSON.stringify(report) : plain(reportToTable(report)));
      if (outDir) process.stderr.write(`The report is in ${plain(join(outDir, 'report.html'))}\n`);
      if (threshold) assertThreshold(report, threshold);
      return EXIT.completed;
    } catch (error) {
      return stop.signal.aborted ? EXIT.aborted : asUsageError(error);
    }
  });
}

async function readSuite(file: string): Promise<Suite> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new UsageError(`There is no file ${file}.`);
  const loaded = extname(file).startsWith('.json')
    ? { default: readJsonFile(file) }
    : await import(pathToFileURL(file).href).catch((error) => {
        throw new UsageError(`${file} cannot be loaded: ${messageOf(error)}`);
      });
  const suite: Suite = loaded.default ?? { ...loaded };
  if (
    !Array.isArray(suite.cases) ||
    !suite.cases.every((given) => typeof given?.scorers === 'object' && given.scorers)
  ) {
    throw new UsageError(`${file} must hold or export { cases: [{ id, input, scorers: ["npm test"] }] }.`);
  }
  try {
    checkOptionNames(file, suite, KEYS);
  } catch (error) {
    asUsageError(error);
  }
  return suite;
}

function toCase({ scorers, workspace, ...rest }: Suite['cases'][number], folder: string): Case {
  const toScorer = (given: Scorer | string): Scorer => (typeof given === 'string' ? command(given) : given);
  return {
    ...rest,
    workspace: typeof workspace === 'string' ? resolve(folder, workspace) : workspace,
    scorers: Array.isArray(scorers)
      ? scorers.map(toScorer)
      : Object.fromEntries(Object.entries(scorers).map(([name, given]) => [name, toScorer(given)])),
  };
}

/** The agent that `bridle -p` would be in the trial's folder, but in `act` by default, and with no thread kept. */
function ownAgent(archive: Archive, args: Arguments): Variant {
  return async ({ dir, onEnd }) => {
    const sources = (await readProject(projectRoot(dir), warn)).sources(storedTrust(args.trust));
    const session = await Session.open(archive, sources, { ...args, autonomy: args.autonomy ?? 'act' });
    onEnd(() => session.toolkit.close());
    return session.agent.with({ store: memoryStore(), autonomy: session.effectiveAutonomy });
  };
}

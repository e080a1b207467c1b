import { statSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { z } from 'zod';
import { check, refuse } from '../refuse.ts';
import { copyFixture, type Fixture, fixtureSchema, isFolder } from '../run/fixture.ts';
import { timeoutSchema } from '../run/options.ts';
import type { Scorer } from './scorer.ts';

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_OUTPUT_CHARS = 20_000_000;

/** The command runs what a model wrote, so it is not handed the keys in the host's environment. */
const INHERITED = ['PATH', 'HOME', 'LANG', 'TMPDIR', 'TEMP', 'SystemRoot', 'PATHEXT'];

const schema = z.object({
  files: fixtureSchema.optional(),
  // A copy, since `process.env` is not a plain object.
  env: z.preprocess((env) => ({ ...(env as object) }), z.record(z.string(), z.string().optional())).optional(),
  timeoutMs: timeoutSchema,
});

/**
 * A scorer that runs a shell command in the trial's folder, unconfined, and passes if it exits with 0.
 *
 * @example
 * ```ts
 * import { command } from '@bridle/evals';
 *
 * const scorer = command('npm test', { files: './hidden-tests' });
 * ```
 */
export function command(
  line: string,
  options: {
    /** Laid over the folder first: tests that the agent never saw, or clean copies of those that it did. */
    files?: Fixture;
    /** Variables beside a few harmless ones such as PATH and HOME. */
    env?: Readonly<Record<string, string | undefined>>;
    /** Milliseconds until the command is killed and fails. Default 120,000. */
    timeoutMs?: number;
  } = {},
): Scorer {
  if (typeof line !== 'string' || !line.trim()) refuse('command', 'expected a command line, such as "npm test".');
  check('command', schema, options);
  const { files, env, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  if (isFolder(files) && !statSync(files, { throwIfNoEntry: false })?.isDirectory())
    refuse('command', `files: there is no folder ${files}`);

  const scorer: Scorer = async ({ dir, abortSignal }) => {
    if (files) await copyFixture(files, dir);
    const running = execa(line, {
      shell: true,
      cwd: dir,
      env: { ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])), ...env },
      extendEnv: false,
      stdin: 'ignore',
      all: true,
      maxBuffer: MAX_OUTPUT_CHARS,
      timeout: timeoutMs,
      cancelSignal: abortSignal,
      killDescendants: true,
      killSignal: 'SIGKILL',
      reject: false,
    });
    // A server that it left in the background would hold its output open until the time limit.
    running.nodeChildProcess.once('exit', () => running.kill());
    const { all, exitCode, timedOut, failed, shortMessage } = await running;
    const exit = exitCode === undefined ? shortMessage : `Exit code ${exitCode}.`;
    const ending = timedOut ? `Timed out after ${timeoutMs} ms.` : exit;
    return { passed: !failed, detail: `${ending}\n${stripVTControlCharacters(all ?? '')}`.trim() };
  };
  return Object.defineProperty(scorer, 'name', { value: line });
}

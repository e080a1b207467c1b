import { statSync } from 'node:fs';
import type { Agent, Input, Json, RunOptions } from '@bridle/core';
import { z } from 'zod';
import { check, refuse } from '../refuse.ts';
import type { Scorer } from '../score/scorer.ts';
import { type Fixture, fixtureSchema, isFolder } from './fixture.ts';

const MAX_TRIALS = 1000;

/** One task, and how to tell whether it was done. */
export interface Case {
  /** Unique among the cases. */
  id: string;
  /** The task, as `run` takes it. */
  input: Input;
  /** What the trial's folder starts with. Default: nothing. */
  workspace?: Fixture;
  /** The run's `data`. */
  data?: Json;
  /** A list, or an object whose keys name them. They run in order, and a trial passes if all do. */
  scorers: readonly Scorer[] | Readonly<Record<string, Scorer>>;
}

/** What a variant is given to build one trial's agent. */
export interface TrialSetup {
  /** The case that the trial runs. */
  readonly case: Case;
  /** Counts from 1. */
  readonly trial: number;
  /** A fresh copy of the case's workspace, removed after scoring. */
  readonly dir: string;
  /** Registers work to do after the run and before scoring, such as closing a plugin. */
  onEnd(cleanUp: () => unknown): void;
}

/** An agent, or a function that builds one for each trial. */
export type Variant = Agent | ((setup: TrialSetup) => Agent | PromiseLike<Agent>);

/** What `evaluate` takes. `context` and `onPending` go to every run. */
export interface EvaluateOptions extends Pick<RunOptions, 'context' | 'onPending'> {
  /** The report's title. */
  name?: string;
  /** The tasks. Every variant runs each. */
  cases: readonly Case[];
  /** What to compare, by name. The first is the baseline. */
  variants: Readonly<Record<string, Variant>>;
  /** How many runs for each case and variant. Default 1, at most 1,000. */
  trials?: number;
  /** How many trials run at once. Default 4. */
  concurrency?: number;
  /** How many milliseconds one run may take before it is aborted and scored as it stands. Default 600,000. */
  timeoutMs?: number;
  /** A folder for report.json and report.html. With it, an interrupted evaluation goes on where it stopped. */
  outDir?: string;
  /** Shows progress on standard error. Default: true on a terminal. */
  progress?: boolean;
  /** Aborts the evaluation. With `outDir`, the trials that have finished are kept. */
  signal?: AbortSignal;
}

export const timeoutSchema: z.ZodType = z
  .int()
  .min(1)
  .max(2 ** 31 - 1)
  .optional();

const name = z.string().regex(/^[^\p{Cc}]+$/u, 'expected a name with no control characters');
const callback = z.custom((value) => typeof value === 'function', 'expected a function');
const variant = z.custom(
  (value) => typeof value === 'function' || isAgent(value),
  'expected an agent, or a function that returns one',
);

const schema = z.object({
  name: name.optional(),
  cases: z
    .array(
      z.strictObject({
        id: name,
        input: z.union([z.string().trim().min(1), z.array(z.unknown()).min(1)], 'expected text or a list of parts'),
        workspace: fixtureSchema.optional(),
        data: z.unknown().optional(),
        scorers: z
          .union([z.array(callback), z.record(z.string(), callback)], 'expected a list or an object of functions')
          .refine((scorers) => Object.keys(scorers).length > 0, 'expected at least one, or every trial would pass'),
      }),
    )
    .min(1, 'expected at least one case'),
  variants: z
    .custom((value) => !isAgent(value), 'expected agents by name, such as { base: agent }')
    .pipe(z.record(name, variant).refine((all) => Object.keys(all).length > 0, 'expected at least one variant')),
  trials: z.int().min(1).max(MAX_TRIALS).optional(),
  concurrency: z.int().min(1).optional(),
  timeoutMs: timeoutSchema,
  outDir: z.string().min(1).optional(),
  progress: z.boolean().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  context: z.unknown().optional(),
  onPending: callback.optional(),
});

export function isAgent(value: unknown): value is Agent {
  return typeof (value as Agent | undefined)?.thread === 'function';
}

/** Finds what it can before any model is paid for. */
export function checkOptions(options: EvaluateOptions): void {
  check('evaluate', schema, options);
  const seen = new Set<string>();
  for (const { id, workspace } of options.cases) {
    if (seen.has(id)) refuse('evaluate', `two cases have the id "${id}".`);
    seen.add(id);
    if (isFolder(workspace) && !statSync(workspace, { throwIfNoEntry: false })?.isDirectory()) {
      refuse('evaluate', `the workspace of case "${id}" is not a folder: ${workspace}`);
    }
  }
}

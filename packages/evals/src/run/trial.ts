import { createHash } from 'node:crypto';
import { type Agent, BridleError, type RunResult } from '@bridle/core';
import { refuse } from '../refuse.ts';
import type { Trial } from '../report/report.ts';
import { score } from '../score/scorer.ts';
import { recordThread } from '../thread/recording.ts';
import { copyFixture, inScratch } from './fixture.ts';
import { type Case, type EvaluateOptions, isAgent, type Variant } from './options.ts';
import type { Results } from './results.ts';

const DEFAULT_TIMEOUT_MS = 600_000;

/** One trial to run. `files` is the hash of the case's workspace. */
export interface Job {
  case: Case;
  files: string;
  name: string;
  variant: Variant;
  trial: number;
}

type Attempt = { facts: Omit<Trial, 'passed' | 'scores'>; result?: RunResult };

/** Runs, scores and saves one trial, unless an interrupted evaluation already did. */
export function runTrial(job: Job, options: EvaluateOptions, results: Results | undefined): Promise<Trial> {
  const { signal = new AbortController().signal, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  signal.throwIfAborted();
  return inScratch(async (dir) => {
    const cleanUps: (() => unknown)[] = [];
    let key: string;
    let attempt: Attempt;
    try {
      if (job.case.workspace) await copyFixture(job.case.workspace, dir);
      const setup = { case: job.case, trial: job.trial, dir, onEnd: (work: () => unknown) => void cleanUps.push(work) };
      const agent = isAgent(job.variant) ? job.variant : await job.variant(setup);
      if (!isAgent(agent)) refuse('evaluate', `the function of variant "${job.name}" did not return an agent.`);
      key = keyOf(job, agent, dir);
      const saved = await results?.load(key);
      if (saved && fits(saved, timeoutMs)) return saved;
      attempt = await run(job, agent, dir, { ...options, signal, timeoutMs });
    } finally {
      await runAll(cleanUps);
    }
    const { facts, result } = attempt;
    const scores = result
      ? await score({ case: job.case, result, entries: facts.recording.entries, dir, abortSignal: signal })
      : [];
    const trial = { passed: result !== undefined && scores.every(({ passed }) => passed), scores, ...facts };
    await results?.save(key, trial);
    return trial;
  });
}

/** Last first, and all of them even if one throws. */
async function runAll(cleanUps: (() => unknown)[]): Promise<void> {
  try {
    await cleanUps.pop()?.();
  } finally {
    if (cleanUps.length > 0) await runAll(cleanUps);
  }
}

async function run(
  job: Job,
  agent: Agent,
  dir: string,
  { signal, timeoutMs, context, onPending }: EvaluateOptions & { signal: AbortSignal; timeoutMs: number },
): Promise<Attempt> {
  const names = { variant: job.name, case: job.case.id, trial: job.trial };
  const thread = agent.thread(undefined, { metadata: { ...names, dir } });
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  const began = performance.now();
  let result: RunResult | undefined;
  let reason: string | undefined;
  try {
    const options = { signal: AbortSignal.any([signal, deadline.signal]), data: job.case.data, context, onPending };
    result = await thread.run(job.case.input, options);
    reason = result.status === 'aborted' && deadline.signal.aborted ? timedOut(timeoutMs) : result.reason;
  } catch (error) {
    if (!countsAgainstAgent(error)) throw error;
    reason = `${error.code}: ${error.message}`;
  } finally {
    clearTimeout(timer);
  }
  signal.throwIfAborted();
  const durationMs = Math.round(performance.now() - began);
  const recording = await recordThread(agent, thread.id);
  return {
    result,
    facts: {
      ...names,
      status: result?.status ?? 'failed',
      ...(reason && { reason }),
      steps: result?.steps ?? recording.entries.filter(({ type }) => type === 'step').length,
      usage: result?.usage ?? (await thread.inspect()).usage,
      durationMs,
      recording,
    },
  };
}

/** A wrong key or model name, a full disk or a provider that is down would fail any agent, so it must not be scored. */
function countsAgainstAgent(error: unknown): error is BridleError {
  if (!(error instanceof BridleError) || /^(invalid-|store-|model-auth|model-quota)/.test(error.code)) return false;
  const status = statusOf(error.cause);
  // Local servers answer 500 when they cannot parse what their model wrote.
  return error.code === 'model-unavailable' ? status === 500 : status !== 404;
}

/** An error that arrives inside a stream is wrapped once more, and may give its status as its `code`. */
function statusOf(error: unknown): unknown {
  const { statusCode, cause } = Object(error);
  return statusCode ?? cause?.statusCode ?? cause?.code;
}

function timedOut(timeoutMs: number): string {
  return `timed out after ${timeoutMs} ms`;
}

/** False if this time limit would have ended the trial at another point. */
function fits({ status, reason, durationMs }: Trial, timeoutMs: number): boolean {
  return status === 'aborted' ? reason === timedOut(timeoutMs) : durationMs <= timeoutMs;
}

/** A saved trial is reused only while everything that can be seen of its case and agent is the same. */
function keyOf(job: Job, { options }: Agent, dir: string): string {
  const { model, instructions, tools = {}, plugins = [], activeTools, autonomy, settings, limits } = options;
  const { contextWindow, compaction } = options;
  const identity = [
    [job.name, job.trial, job.case.id, job.case.input, job.case.data, job.files],
    Object.entries(job.case.scorers).map(([key, scorer]) => [key, scorer.name, String(scorer)]),
    typeof model === 'string' ? model : [model.provider, model.modelId],
    instructions?.replaceAll(dir, ''),
    [Object.keys(tools), plugins.map(({ name }) => name), activeTools, autonomy, limits],
    // Headers hold tokens, which change without changing the agent.
    { ...settings, headers: undefined, contextWindow, compaction: compaction?.map(({ name }) => name) },
  ];
  return createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 32);
}

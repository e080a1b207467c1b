import { createHash } from 'node:crypto';
import { APICallError } from '@ai-sdk/provider';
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
  const { signal = new AbortController().signal } = options;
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
      if (saved) return saved;
      attempt = await run(job, agent, dir, { ...options, signal });
    } finally {
      for (const cleanUp of cleanUps.reverse()) await cleanUp();
    }
    const { facts, result } = attempt;
    const scores = result ? await score({ case: job.case, result, entries: facts.recording.entries, dir, signal }) : [];
    const trial = { passed: result !== undefined && scores.every(({ passed }) => passed), scores, ...facts };
    await results?.save(key, trial);
    return trial;
  });
}

async function run(
  job: Job,
  agent: Agent,
  dir: string,
  { signal, timeoutMs = DEFAULT_TIMEOUT_MS, context, onPending }: EvaluateOptions & { signal: AbortSignal },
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
    reason = result.status === 'aborted' && deadline.signal.aborted ? `timed out after ${timeoutMs} ms` : result.reason;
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
  const { statusCode } = Object(error.cause) as { statusCode?: number };
  if (statusCode === undefined) return !APICallError.isInstance(error.cause);
  // Local servers answer 500 when they cannot parse what their model wrote.
  return ![404, 408, 429].includes(statusCode) && statusCode <= 500;
}

/** A saved trial is reused only while everything that can be seen of its case and agent is the same. */
function keyOf(job: Job, { options }: Agent, dir: string): string {
  const { model, instructions, tools = {}, plugins = [], activeTools, autonomy, settings, limits } = options;
  const identity = [
    [job.name, job.trial, job.case.id, job.case.input, job.case.data, job.files],
    Object.entries(job.case.scorers).map(([key, scorer]) => [key, scorer.name, String(scorer)]),
    typeof model === 'string' ? model : [model.provider, model.modelId],
    instructions?.replaceAll(dir, ''),
    [Object.keys(tools), plugins.map(({ name }) => name), activeTools, autonomy, limits],
    // Headers hold tokens, which change without changing the agent.
    { ...settings, headers: undefined },
  ];
  return createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 32);
}

import type { Evidence, PluginContext, VerdictItem } from '../index.ts';
import { clip } from './record.ts';

const DETAIL_CHARS = 4_000;

/** Names, such as paths, each with a string that changes when the thing does. `null` says that it does not exist. */
export type Fingerprints = Record<string, string | null>;

/** What a check is given. `abortSignal` also fires when the check runs out of time. */
export interface CheckContext extends PluginContext {
  /** The model's last words and, where the agent has `output`, its validated answer. */
  readonly claim: { text: string; output?: unknown };
  /** What the check's `baseline` gave when the task started. */
  readonly baseline?: Fingerprints;
}

/** Only `true` and `{ passed: true }` pass. The model is shown the `detail` of a failure. */
export type CheckResult = boolean | { passed: boolean; detail?: string; evidence?: Evidence[] };

/** Decides one item. It runs at every finish, and again after a crash, so it must be safe to repeat. */
export interface Check {
  (ctx: CheckContext): CheckResult | PromiseLike<CheckResult>;
  /**
   * What the task must leave alone. It is stored when the task starts: a name that later differs or is gone fails the
   * item. `known` has names from earlier tasks: give `null` for each that you cover and that no longer exists.
   */
  baseline?(ctx: PluginContext, known: readonly string[]): Fingerprints | PromiseLike<Fingerprints>;
  /** What the check depends on. A difference between the start and the end of all the checks voids their pass. */
  watch?(ctx: PluginContext): Fingerprints | PromiseLike<Fingerprints>;
}

/** The part of an item that deciding it fills in. */
export type Outcome = Pick<VerdictItem, 'status' | 'decidedBy' | 'detail' | 'evidence'>;

/** Runs the host's code against a deadline, which holds even if the code ignores its signal. */
export async function timed<T>(
  ctx: PluginContext,
  timeoutMs: number,
  work: (ctx: PluginContext) => T | PromiseLike<T>,
): Promise<T> {
  const deadline = new AbortController();
  const abortSignal = AbortSignal.any([ctx.abortSignal, deadline.signal]);
  abortSignal.throwIfAborted();
  const timer = setTimeout(() => deadline.abort(new Error(`it timed out after ${timeoutMs} ms`)), timeoutMs);
  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const abort = (): void => reject(abortSignal.reason);
  abortSignal.addEventListener('abort', abort);
  try {
    return await Promise.race([aborted, work(extend(ctx, { abortSignal }))]);
  } finally {
    clearTimeout(timer);
    abortSignal.removeEventListener('abort', abort);
  }
}

/** The members of a context are live, so they are read through rather than copied. */
export function extend<Extra extends object>(ctx: PluginContext, extra: Extra): PluginContext & Extra {
  return Object.create(ctx, Object.getOwnPropertyDescriptors(extra));
}

export function outcomeOf(result: CheckResult): Outcome {
  const report = typeof result === 'boolean' ? { passed: result } : result;
  if (typeof report?.passed !== 'boolean') throw new Error('it returned neither a boolean nor { passed, detail }');
  const detail = report.detail ? clip(String(report.detail), DETAIL_CHARS) : undefined;
  return {
    status: report.passed ? 'pass' : 'fail',
    decidedBy: 'check',
    ...(detail && { detail }),
    evidence: report.evidence ?? [{ kind: 'check', text: `The check ${report.passed ? 'passed' : 'failed'}.` }],
  };
}

/** The message of a failure that is not the run's own abort, which is rethrown. */
export function explain(error: unknown, ctx: PluginContext): string {
  ctx.abortSignal.throwIfAborted();
  return clip(error instanceof Error ? error.message : String(error), DETAIL_CHARS);
}

export function byHarness(status: VerdictItem['status'], detail: string, evidence: Evidence[] = []): Outcome {
  return { status, decidedBy: 'harness', detail, evidence };
}

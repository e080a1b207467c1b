import type { Evidence, PluginContext, VerdictItem } from '../contracts/index.ts';

const DEFAULT_TIMEOUT_MS = 600_000;

/** Names, such as paths, each with a string that changes when the thing does. `null` says that it does not exist. */
export type Fingerprints = Record<string, string | null>;

/** What a check is given. `abortSignal` also fires when the check runs out of time. */
export interface CheckContext extends PluginContext {
  /** The model's last words and, where the agent has `output`, its validated answer. */
  readonly claim: { text: string; output?: unknown };
  /** What the check's `baseline` gave when the task started. */
  readonly baseline?: Fingerprints;
  /** What the check's `snapshot` gave when the task started. */
  readonly snapshot?: string;
}

/** Only `true` and `{ passed: true }` pass. The model is shown the `detail` of a failure. */
export type CheckResult = boolean | { passed: boolean; detail?: string; evidence?: Evidence[] };

/** Decides one item. It runs at every finish, and again after a crash, so it must be safe to repeat. */
export interface Check {
  /** Runs the check. */
  (ctx: CheckContext): CheckResult | PromiseLike<CheckResult>;
  /**
   * What the task must leave alone: a name that differs from how the task found it fails the item. `known` has names
   * that were seen before. Give `null` for each of them that you cover and that no longer exists.
   */
  baseline?(ctx: PluginContext, known: readonly string[]): Fingerprints | PromiseLike<Fingerprints>;
  /**
   * Records, when the task starts, whatever the check will want to compare with. The text is kept in the log, so put
   * anything long in `ctx.blobs`. If the item's last task ended without a pass, `earlier` has its snapshot and its end.
   */
  snapshot?(ctx: PluginContext, earlier?: { snapshot: string; endedAt: number }): string | PromiseLike<string>;
  /** What the check depends on. A difference between the start and the end of all the checks voids their pass. */
  watch?(ctx: PluginContext): Fingerprints | PromiseLike<Fingerprints>;
}

/** An item that this process can check. */
export type CheckedItem = { id: string; check: Check; timeoutMs?: number };

/** The part of an item that deciding it fills in. */
export type Outcome = Pick<VerdictItem, 'status' | 'decidedBy' | 'detail' | 'evidence'>;

export function byHarness(status: Outcome['status'], detail: string, evidence: Evidence[] = []): Outcome {
  return { status, decidedBy: 'harness', detail, evidence };
}

/** Runs the host's code against a deadline, which holds even if the code ignores its signal. */
export async function timed<T>(
  ctx: PluginContext,
  work: (ctx: PluginContext) => T,
  ms: number = DEFAULT_TIMEOUT_MS,
): Promise<Awaited<T>> {
  ctx.abortSignal.throwIfAborted();
  const deadline = new AbortController();
  const signal = AbortSignal.any([ctx.abortSignal, deadline.signal]);
  const timer = setTimeout(() => deadline.abort(new Error(`it timed out after ${ms} ms`)), ms);
  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const abort = (): void => reject(signal.reason);
  signal.addEventListener('abort', abort);
  const start = async (): Promise<T> => work({ ...ctx, abortSignal: signal });
  return await Promise.race([aborted, start()]).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  });
}

/** The message of a failure that is not the run's own abort, which is rethrown. */
export function explain(error: unknown, ctx: PluginContext): string {
  ctx.abortSignal.throwIfAborted();
  return (error instanceof Error ? error.message : String(error)).slice(0, 1_000).toWellFormed();
}

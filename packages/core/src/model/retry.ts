import type { LanguageModelV4 } from '@ai-sdk/provider';
import { BridleError, type ErrorCode } from '../base/errors.ts';
import type { HaltSignal } from '../base/halt.ts';
import type { EventBody } from '../contracts/events.ts';
import { classify, type Failure } from './failure.ts';
import { nameOf } from './resolve.ts';

const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 30_000;

/** A run's model, then its fallbacks. The one in use is `list[index]`, and a fallback stays for the rest of the run. */
export interface Models {
  list: LanguageModelV4[];
  index: number;
}

export interface RetryPolicy {
  halt: HaltSignal;
  retries: number;
  /** The retries under a rate limit, when no fallback is left. */
  throttledRetries: number;
  /** Rejects if the run halts meanwhile. */
  wait(ms: number): Promise<void>;
  overflowPatterns?: readonly RegExp[];
}

export interface Attempts<T> {
  models: Models;
  attempt(model: LanguageModelV4): Promise<T>;
  /** Changes the request after a refusal. False if there is nothing left to try. */
  repair?(failure: Failure, model: LanguageModelV4): Promise<boolean>;
  retrying(event: Extract<EventBody, { type: 'retry' }>): void;
}

/** Retries what may pass, repairs what can be repaired, then falls back to the next model. */
export async function withRetries<T>(
  policy: RetryPolicy,
  { models, attempt, repair, retrying }: Attempts<T>,
): Promise<T> {
  const { halt, overflowPatterns } = policy;
  for (let count = 1, retries = 0; ; count++) {
    const model = models.list[models.index] as LanguageModelV4;
    try {
      return await attempt(model);
    } catch (error) {
      halt.throwIfHalted();
      if (error instanceof BridleError) throw error;
      const failure = classify(error, overflowPatterns);
      const { kind, message, waitMs } = failure;
      let delayMs = 0;
      const canFallBack = models.index + 1 < models.list.length;
      if (
        kind === 'transient' &&
        retries < (failure.throttled && !canFallBack ? policy.throttledRetries : policy.retries)
      ) {
        const backoff = Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** retries++);
        // The jitter keeps many threads from coming back at the same moment.
        delayMs = Math.floor(Math.max(waitMs ?? 0, backoff) + (backoff / 2 + (waitMs ?? 0) / 4) * Math.random());
      } else if ((kind === 'transient' || kind === 'quota') && canFallBack) {
        models.index++;
        retries = 0;
      } else if (!(await repair?.(failure, model))) throw giveUp(failure, model, error);
      retrying({ type: 'retry', attempt: count, delayMs, message, model: nameOf(models.list[models.index]) });
      if (delayMs > 0) await policy.wait(delayMs);
    }
  }
}

const ENDINGS: Partial<Record<Failure['kind'], [ErrorCode, what: string, fix: string]>> = {
  transient: ['model-unavailable', 'is unavailable', 'Resume the thread later, or set fallbackModels.'],
  auth: ['model-auth', 'refused the credentials', 'Check the API key, then resume the thread.'],
  quota: ['model-quota', 'has no quota left', 'Resume the thread when it has, or with another model.'],
  overflow: [
    'context-overflow',
    'has no room for the prompt, and compaction could not make enough',
    'Check contextWindow and compaction, shorten the instructions, tools or input, or use a larger model.',
  ],
};

function giveUp({ kind, message }: Failure, { modelId }: LanguageModelV4, cause: unknown): BridleError {
  const [code, what, fix] = ENDINGS[kind] ?? ['model-refused', 'refused the request', ''];
  return new BridleError(code, `The model ${modelId} ${what}: ${message}\n${fix}`.trim(), { cause });
}

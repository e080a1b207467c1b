import { isRecord } from '../base/json.ts';
import type { Settings } from '../contracts/plugin.ts';
import type { CompactionContext } from '../contracts/strategy.ts';
import { modelKey, type State } from '../log/state.ts';
import type { Projection } from './projection.ts';

const MINUTES_5 = 300_000;
const IMPLICIT = { ttlMs: MINUTES_5, read: 0.1, write: 1 };

/** Matched against "provider modelId". Later rows win. Where a provider states no lifetime, five minutes is assumed. */
const ROWS: [RegExp, typeof IMPLICIT][] = [
  [/^(openai|azure|google|mistral|deepseek)\.|^gateway (openai|google|deepseek)\/|[ /]gpt-5|gemini/, IMPLICIT],
  [/[ /](gpt-4\.1|o[34])/, { ...IMPLICIT, read: 0.25 }],
  [/[ /](gpt-4o|o1)/, { ...IMPLICIT, read: 0.5 }],
  [/[ /]gpt-(5\.([6-9]|\d\d)|[6-9])/, { ttlMs: 1_800_000, read: 0.1, write: 1.25 }],
];

/** The provider's prompt cache as it stands for the next request, if it has one. */
export function cacheFor(
  { step, usage }: State,
  { epoch, rules }: Projection,
  { providerOptions }: Settings,
): CompactionContext['cache'] {
  const ageMs = step && step.seq > epoch.seq ? Math.max(0, Date.now() - step.at) : Infinity;
  if (rules.marker) {
    const marker = providerOptions?.anthropic?.cacheControl ?? providerOptions?.bedrock?.cachePoint;
    const hour = isRecord(marker) && marker.ttl === '1h';
    return { ageMs, ttlMs: hour ? 3_600_000 : MINUTES_5, read: 0.1, write: hour ? 2 : 1.25 };
  }
  const key = modelKey(epoch.model).toLowerCase();
  // A server that is not known has a cache if the thread has ever used one. The last step may just have missed it.
  const reported = usage.cacheWriteTokens ? { ...IMPLICIT, write: 1.25 } : usage.cacheReadTokens ? IMPLICIT : undefined;
  const known = ROWS.findLast(([pattern]) => pattern.test(key))?.[1] ?? reported;
  const day = providerOptions?.openai?.promptCacheRetention === '24h';
  return known && { ageMs, ...known, ...(day && { ttlMs: 86_400_000 }) };
}

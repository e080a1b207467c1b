import type { LanguageModelV4Usage } from '@ai-sdk/provider';
import type { Usage } from '../contracts/entry.ts';

export function toUsage(reported?: LanguageModelV4Usage): Usage {
  const count = (tokens: number | undefined): number => (Number.isFinite(tokens) ? (tokens as number) : 0);
  const { total, noCache, cacheRead, cacheWrite } = reported?.inputTokens ?? {};
  const inputTokens = count(total) || count(noCache) + count(cacheRead) + count(cacheWrite);
  const outputTokens = count(reported?.outputTokens?.total);
  return {
    inputTokens,
    outputTokens,
    totalTokens: inputTokens + outputTokens,
    cacheReadTokens: count(cacheRead),
    cacheWriteTokens: count(cacheWrite),
    reasoningTokens: count(reported?.outputTokens?.reasoning),
  };
}

export const NO_USAGE: Usage = Object.freeze(toUsage());

export function addUsage(a: Usage, b: Usage, sign: 1 | -1 = 1): Usage {
  const sum: Usage = {
    inputTokens: a.inputTokens + sign * b.inputTokens,
    outputTokens: a.outputTokens + sign * b.outputTokens,
    totalTokens: a.totalTokens + sign * b.totalTokens,
    cacheReadTokens: a.cacheReadTokens + sign * b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + sign * b.cacheWriteTokens,
    reasoningTokens: a.reasoningTokens + sign * b.reasoningTokens,
  };
  // A sum that left out a call with no price would pass for the whole.
  if ((a.cost ?? b.cost) !== undefined && isPriced(a) && isPriced(b)) sum.cost = (a.cost ?? 0) + sign * (b.cost ?? 0);
  return sum;
}

function isPriced({ cost, totalTokens }: Usage): boolean {
  return cost !== undefined || totalTokens === 0;
}

import type { Ledger, Spend } from '../threads/ledger.ts';
import { shortNumber } from './outcome.ts';
import { count, oneLine } from './plain.ts';

/** Plain text, for a terminal or a page. */
export interface Section {
  title: string;
  rows: [string, string][];
}

const REASONS: Record<string, string> = {
  start: 'the thread began',
  model: 'the model changed',
  instructions: 'the instructions changed',
  tools: 'the tools changed',
  compaction: 'the context was compacted',
  repair: 'the provider refused the history',
};

export function dollars(cost: number): string {
  return `$${cost.toFixed(cost < 1 ? 3 : 2)}`;
}

function tokenRows(spend: Spend): Section['rows'] {
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, reasoningTokens } = spend;
  const reasoning = reasoningTokens > 0 ? `, ${shortNumber(reasoningTokens)} of it reasoning` : '';
  return [
    ['cache reads', shortNumber(cacheReadTokens)],
    ['cache writes', shortNumber(cacheWriteTokens)],
    ['other input', shortNumber(Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens))],
    ['output', shortNumber(outputTokens) + reasoning],
  ];
}

/** Where a thread's tokens went. */
export function spending({ byModel, largest, epochs }: Ledger): Section[] {
  const sections: Section[] = [
    ...[...byModel].map(([name, spend]) => ({
      title: `${oneLine(name)} · ${count(spend.calls, 'call')} · ${spend.cost === undefined ? 'price unknown' : dollars(spend.cost)}`,
      rows: tokenRows(spend),
    })),
    {
      title: 'Largest results, in estimated tokens',
      rows: largest.map(({ tokens, call }) => [shortNumber(tokens), call]),
    },
    {
      title: 'Epochs: each one writes the cache anew',
      rows: epochs.map(({ step, reason }) => [`step ${step}`, REASONS[reason] ?? reason]),
    },
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

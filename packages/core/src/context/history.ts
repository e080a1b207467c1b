import type { Item, State } from '../thread/state.ts';
import { shownOutput } from './project.ts';
import type { HistoryItem } from './strategy.ts';
import { contentTokens, estimateTokens, outputTokens, PART_TOKENS } from './tokens.ts';

/** The size of the line that stands in for a cleared result. */
const CLEARED_TOKENS = 20;

export function itemTokens(item: Item): number {
  if (item.kind !== 'step')
    return PART_TOKENS + (item.kind === 'input' ? contentTokens(item.content) : estimateTokens(item.text));
  let tokens = PART_TOKENS;
  for (const part of item.content) if ('text' in part) tokens += estimateTokens(part.text);
  for (const call of item.calls)
    tokens += 2 * PART_TOKENS + estimateTokens(JSON.stringify(call.input)) + outputTokens(shownOutput(call));
  return tokens;
}

/** What the model now sees, for a compaction strategy. A step with open calls is not part of it yet. */
export function historyOf({ summary, items }: State, scale: number): HistoryItem[] {
  const scaled = (tokens: number): number => Math.max(0, Math.ceil(tokens * scale));
  const history: HistoryItem[] = summary
    ? [{ kind: 'summary', text: summary.summary, tokens: scaled(estimateTokens(summary.text)) }]
    : [];
  for (const item of items.slice(summary?.from ?? 0)) {
    const { text } = item;
    const tokens = scaled(itemTokens(item));
    if (item.kind !== 'step') history.push({ kind: item.kind, text, tokens });
    else if (item.open > 0) break;
    else {
      const calls = item.calls.map((call) => {
        const { id, providerId, toolName, input, effects, result, cleared = false } = call;
        const freed = cleared ? 0 : scaled(outputTokens(shownOutput(call)) - CLEARED_TOKENS);
        return { id, providerId, toolName, input, effects, result, cleared, tokens: freed };
      });
      history.push({ kind: 'step', step: item.number, text, tokens, calls });
    }
  }
  return history;
}

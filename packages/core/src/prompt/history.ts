import type { HistoryItem } from '../contracts/strategy.ts';
import type { Item, State } from '../log/state.ts';
import { isDeferred } from './definitions.ts';
import { shownOutput } from './project.ts';
import { wireName } from './provider-rules.ts';
import { contentTokens, estimateTokens, outputTokens, PART_TOKENS, partTokens } from './tokens.ts';

/** The size of the line that stands in for a cleared result. */
const CLEARED_TOKENS = 20;

export function itemTokens(item: Item, { epoch }: State): number {
  if (item.kind !== 'step')
    return PART_TOKENS + (item.kind === 'input' ? contentTokens(item.content) : estimateTokens(item.text));
  let tokens = 0;
  for (const part of item.content) tokens += partTokens(part);
  for (const call of item.calls) {
    tokens += PART_TOKENS + outputTokens(shownOutput(call));
    // Definitions that the provider loaded in place are part of the step.
    const names = epoch && item.seq > epoch.seq ? call.loaded?.map(wireName) : undefined;
    const loaded = names && epoch?.tools.filter((tool) => isDeferred(tool) && names.includes(tool.name));
    if (loaded) tokens += estimateTokens(JSON.stringify(loaded));
  }
  return tokens;
}

/** What the model now sees, for a compaction strategy. A step with open calls is not part of it yet. */
export function historyOf(state: State, scale: number): HistoryItem[] {
  const { summary, items } = state;
  const scaled = (tokens: number): number => Math.max(0, Math.ceil(tokens * scale));
  const history: HistoryItem[] = summary
    ? [{ kind: 'summary', text: summary.summary, tokens: scaled(estimateTokens(summary.text)) }]
    : [];
  for (const item of items.slice(summary?.from ?? 0)) {
    const { text } = item;
    const tokens = scaled(itemTokens(item, state));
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

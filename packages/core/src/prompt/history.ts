import type { Json } from '../base/json.ts';
import type { HistoryItem } from '../contracts/strategy.ts';
import type { Item, State } from '../log/state.ts';
import { contentTokens, estimateTokens, outputTokens, PART_TOKENS, partTokens } from '../log/tokens.ts';
import { clearedInput, shownOutput, shownPart } from './cleared.ts';
import { isDeferred } from './definitions.ts';
import { wireName } from './provider-rules.ts';

/** The size of the line that stands in for a cleared result. */
const CLEARED_TOKENS = 20;

export function itemTokens(item: Item, { epoch }: State): number {
  if (item.kind !== 'step')
    return PART_TOKENS + (item.kind === 'input' ? contentTokens(item.content) : estimateTokens(item.text));
  let tokens = 0;
  for (const part of item.content) tokens += partTokens(shownPart(part, item));
  for (const call of item.calls) {
    tokens += PART_TOKENS + outputTokens(shownOutput(call));
    // Definitions that the provider loaded in place are part of the step.
    const names = epoch && item.seq > epoch.seq ? call.loaded?.map(wireName) : undefined;
    const loaded = names && epoch?.tools.filter((tool) => isDeferred(tool) && names.includes(tool.name));
    if (loaded) tokens += estimateTokens(JSON.stringify(loaded));
  }
  return tokens;
}

/**
 * What the model now sees, for a compaction strategy. A step with open calls is not part of it yet.
 * `sizes` remembers each item's estimates, which hold until the epoch ends.
 */
export function historyOf(state: State, scale: number, sizes: Map<Item, Sizes>): HistoryItem[] {
  const { summary, items } = state;
  const scaled = (tokens = 0): number => Math.max(0, Math.ceil(tokens * scale));
  const history: HistoryItem[] = summary
    ? [{ kind: 'summary', text: summary.summary, tokens: scaled(estimateTokens(summary.text)) }]
    : [];
  for (const item of items.slice(summary?.from ?? 0)) {
    if (item.kind === 'step' && item.open > 0) break;
    const size = sizes.get(item) ?? sizesOf(item, state);
    sizes.set(item, size);
    const { text } = item;
    const tokens = scaled(size.whole);
    if (item.kind !== 'step') history.push({ kind: item.kind, text, tokens });
    else {
      const calls = item.calls.map(
        ({ id, providerId, toolName, input, effects, result, cleared = false, waits }, index) => {
          const [tokens, inputTokens] = [scaled(size.results[index]), scaled(size.inputs[index])];
          const answered = waits.some(({ pending, answer }) => pending.callId === id && !!answer && 'output' in answer);
          return { id, providerId, toolName, input, effects, result, cleared, answered, tokens, inputTokens };
        },
      );
      history.push({ kind: 'step', step: item.number, text, tokens, calls });
    }
  }
  return history;
}

/** An item's size, and what clearing each of its results and arguments would free. */
export type Sizes = { whole: number; results: number[]; inputs: number[] };

function sizesOf(item: Item, state: State): Sizes {
  const calls = item.kind === 'step' ? item.calls : [];
  const size = (input: Json): number => estimateTokens(JSON.stringify(input));
  return {
    whole: itemTokens(item, state),
    results: calls.map((call) => (call.cleared ? 0 : outputTokens(shownOutput(call)) - CLEARED_TOKENS)),
    inputs: calls.map(({ id, input, inputCleared }) =>
      inputCleared ? 0 : size(input) - size(clearedInput(input, id)),
    ),
  };
}

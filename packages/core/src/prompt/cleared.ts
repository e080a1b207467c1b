import type { Json } from '../base/json.ts';
import type { CallOutput, EntryBody, StepPart } from '../contracts/entry.ts';
import type { Compaction, HistoryItem } from '../contracts/strategy.ts';
import type { CallState, StepState } from '../log/state.ts';

/** A shorter string costs less than the line that would stand in for it, or may be a path that the model still needs. */
const LONG_STRING = 300;

export function shownOutput(call: CallState): CallOutput {
  if (!call.cleared && call.result) return call.result.output;
  return { type: 'text', value: `[Cleared to save space. See read_output({"id":"${call.id}"}).]` };
}

/** A call's part of its step, with the long strings in its arguments blanked if compaction cleared them. */
export function shownPart(part: StepPart, { calls }: StepState): StepPart {
  if (part.type !== 'call' || !calls.some(({ id, inputCleared }) => inputCleared && id === part.id)) return part;
  return { ...part, input: clearedInput(part.input, part.id) };
}

/** A model that has seen its old arguments blanked may write the marker as if it were content. */
export function holdsMarker(input: Json | undefined): boolean {
  if (typeof input === 'string') return /^\s*\[Cleared to save space\. See read_output\([^)]*\)\.\]\s*$/.test(input);
  return typeof input === 'object' && input !== null && Object.values(input).some(holdsMarker);
}

export function clearedInput(input: Json, callId: string): Json {
  const marker = `[Cleared to save space. See read_output({"id":"${callId}:input"}).]`;
  return JSON.parse(
    JSON.stringify(input, (_, inner) => (typeof inner === 'string' && inner.length > LONG_STRING ? marker : inner)),
  );
}

/** The entry for a strategy's proposal to clear. Nothing if it would change nothing. */
export function clearingEntry(
  strategy: string,
  { clear, clearInputs = [] }: Extract<Compaction, { clear: string[] }>,
  history: readonly HistoryItem[],
): EntryBody | undefined {
  const shown = new Map(
    history.flatMap((item) => (item.kind === 'step' ? item.calls.map((call) => [call.id, call]) : [])),
  );
  const stranger = [...clear, ...clearInputs].find((id) => !shown.has(id));
  if (stranger !== undefined) throw new Error(`the history has no call ${stranger}`);
  const cleared = [...new Set(clear)].filter((id) => !shown.get(id)?.cleared);
  const clearedInputs = [...new Set(clearInputs)].filter((id) => shown.get(id)?.inputTokens);
  if (clearedInputs.length > 0) return { type: 'compaction', strategy, cleared, clearedInputs };
  return cleared.length > 0 ? { type: 'compaction', strategy, cleared } : undefined;
}

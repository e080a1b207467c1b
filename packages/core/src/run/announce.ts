import { toJson } from '../base/json.ts';
import { copyOf, thrown } from '../calls/results.ts';
import type { Entry } from '../contracts/entry.ts';
import type { EventBody } from '../contracts/events.ts';
import type { CallState, State, StepState } from '../log/state.ts';

/** Emits the events for an entry that was just stored, so that no listener hears of something that a crash could undo. */
export function announce(
  entry: Entry,
  state: State,
  parentCall: string | undefined,
  emit: (event: EventBody) => void,
): void {
  switch (entry.type) {
    case 'run-start':
      emit(parentCall ? { type: 'run-start', callId: parentCall } : { type: 'run-start' });
      break;
    case 'task':
    case 'deliver':
      for (const item of state.items.slice(-entry.inputs.length))
        if (entry.inputs.includes(item.seq)) emit({ type: 'input', text: item.text });
      break;
    case 'epoch':
      emit({ type: 'epoch', reason: entry.reason, model: entry.model });
      break;
    case 'step':
      for (const source of entry.sources ?? []) emit({ type: 'source', source: toJson(source) });
      for (const part of entry.content) {
        if (part.type === 'call') {
          emit({ type: 'tool-call', callId: part.id, toolName: part.toolName, input: toJson(part.input) });
        } else if (part.type === 'provider-call') {
          const { providerId: callId, toolName, input } = part;
          emit({ type: 'tool-call', callId, toolName, input: toJson(input), providerExecuted: true });
        } else if (part.type === 'provider-result') {
          const { providerId: callId, toolName, result: value } = part;
          const status = part.isError ? 'error' : 'ok';
          emit({
            type: 'tool-result',
            callId,
            toolName,
            status,
            output: { type: 'json', value: toJson(value) },
            providerExecuted: true,
          });
        }
      }
      break;
    case 'call-result': {
      const { callId, status, output } = entry;
      const { toolName } = state.calls.get(callId) as CallState;
      const event = { type: 'tool-result', callId, toolName, status, output: copyOf(output) } as const;
      emit(thrown.has(entry) ? Object.defineProperty(event, 'error', { value: thrown.get(entry) }) : event);
      break;
    }
    case 'step-end': {
      const { number: step, text, finishReason, usage, providerMetadata } = state.step as StepState;
      emit({
        type: 'step-end',
        step,
        text,
        finishReason,
        usage: { ...usage },
        ...(providerMetadata && { providerMetadata: toJson(providerMetadata) }),
      });
      break;
    }
    case 'verdict':
      emit({ type: 'verdict', verdict: toJson(entry.verdict) });
      break;
  }
}

import { toJson } from '../json.ts';
import type { Entry } from '../thread/entry.ts';
import type { CallState, StepState } from '../thread/state.ts';
import type { Session } from './session.ts';

/** Emits the events for an entry that was just stored, so that no listener hears of something that a crash could undo. */
export function announce(session: Session, entry: Entry): void {
  const { state } = session;
  switch (entry.type) {
    case 'run-start':
      session.emit(session.parent ? { type: 'run-start', callId: session.parent.callId } : { type: 'run-start' });
      break;
    case 'task':
    case 'deliver':
      for (const item of state.items.slice(-entry.inputs.length)) session.emit({ type: 'input', text: item.text });
      break;
    case 'epoch':
      session.emit({ type: 'epoch', reason: entry.reason, model: entry.model });
      break;
    case 'step':
      for (const part of entry.content) {
        if (part.type === 'call') {
          session.emit({ type: 'tool-call', callId: part.id, toolName: part.toolName, input: toJson(part.input) });
        } else if (part.type === 'provider-call') {
          const { providerId: callId, toolName, input } = part;
          session.emit({ type: 'tool-call', callId, toolName, input, providerExecuted: true });
        } else if (part.type === 'provider-result') {
          const { providerId: callId, toolName, result: value } = part;
          const status = part.isError ? 'error' : 'ok';
          session.emit({
            type: 'tool-result',
            callId,
            toolName,
            status,
            output: { type: 'json', value },
            providerExecuted: true,
          });
        }
      }
      break;
    case 'call-result': {
      const { callId, status, output } = entry;
      const { toolName } = state.calls.get(callId) as CallState;
      session.emit({
        type: 'tool-result',
        callId,
        toolName,
        status,
        output: output.type === 'text' ? { ...output } : toJson(output),
      });
      break;
    }
    case 'step-end': {
      const { number: step, text, finishReason, usage } = state.step as StepState;
      session.emit({ type: 'step-end', step, text, finishReason, usage });
      break;
    }
    case 'verdict':
      session.emit({ type: 'verdict', verdict: entry.verdict });
      break;
  }
}

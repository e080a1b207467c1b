import type { ModelMessage, ToolResultOutput } from '@ai-sdk/provider-utils';
import type { Call } from '../contracts/plugin.ts';
import type { Item, StepState } from '../log/state.ts';
import { type Files, toParts } from './files.ts';

/** The conversation for a host or a tool to read: uncompacted, under Bridle's call ids, with no provider's rules. */
export function toMessages(items: readonly Item[], files: Files): ModelMessage[] {
  return items.flatMap((item): ModelMessage[] => {
    if (item.kind === 'step') return stepMessages(item, files);
    if (item.kind === 'input') return [{ role: 'user', content: toParts(item.content, files) }];
    return [
      { role: 'user', content: [{ type: 'text', text: item.text }], providerOptions: { bridle: { note: true } } },
    ];
  });
}

type AssistantParts = Exclude<Extract<ModelMessage, { role: 'assistant' }>['content'], string>;

function stepMessages({ content: stored, calls }: StepState, files: Files): ModelMessage[] {
  const content = structuredClone(stored).flatMap((part): AssistantParts => {
    if (part.type === 'text' || part.type === 'file') return toParts([part], files);
    if (part.type === 'reasoning') return [{ type: 'reasoning', text: part.text }];
    if (!('toolName' in part)) return [];
    const { toolName, providerId: toolCallId } = part;
    if (part.type === 'call') return [{ type: 'tool-call', toolCallId: part.id, toolName, input: part.input }];
    if (part.type === 'provider-call')
      return [{ type: 'tool-call', toolCallId, toolName, input: part.input, providerExecuted: true }];
    return [
      {
        type: 'tool-result',
        toolCallId,
        toolName,
        output: { type: part.isError ? 'error-json' : 'json', value: part.result },
      },
    ];
  });
  const results = calls.flatMap(({ id, toolName, result }) =>
    result
      ? [{ type: 'tool-result' as const, toolCallId: id, toolName, output: toOutput(structuredClone(result), files) }]
      : [],
  );
  const messages: ModelMessage[] = content.length > 0 ? [{ role: 'assistant', content }] : [];
  return results.length > 0 ? [...messages, { role: 'tool', content: results }] : messages;
}

function toOutput({ status, output }: NonNullable<Call['result']>, files: Files): ToolResultOutput {
  if (output.type === 'content') return { type: 'content', value: toParts(output.value, files) };
  if (status === 'ok') return output;
  if (output.type === 'json') return { type: 'error-json', value: output.value };
  return status === 'denied'
    ? { type: 'execution-denied', reason: output.value }
    : { type: 'error-text', value: output.value };
}

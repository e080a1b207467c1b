import type { CallOutput, Span, SpanEnd, StepPart } from '@bridle/core';
import type { Attributes } from '@opentelemetry/api';
import { finishReason } from './attributes.ts';

type Request = Extract<Span, { kind: 'model' }>['request'];
type PromptPart = Exclude<Request['prompt'][number]['content'], string>[number];

/** What went in, in the conventions' JSON forms. */
export function contentAtStart(work: Span): Attributes {
  if (work.kind === 'tool') return { 'gen_ai.tool.call.arguments': JSON.stringify(work.input) };
  if (work.kind !== 'model') return {};
  const { prompt, tools = [] } = work.request;
  const system = prompt.flatMap(({ role, content }) => (role === 'system' ? [{ type: 'text', content }] : []));
  const messages = prompt.flatMap(({ role, content }) =>
    role === 'system' ? [] : [{ role, parts: content.map(toPart) }],
  );
  const definitions = tools.map((tool) =>
    tool.type === 'function'
      ? { type: tool.type, name: tool.name, description: tool.description, parameters: tool.inputSchema }
      : { type: tool.id, name: tool.name },
  );
  return {
    'gen_ai.input.messages': JSON.stringify(messages),
    ...(system.length > 0 && { 'gen_ai.system_instructions': JSON.stringify(system) }),
    ...(definitions.length > 0 && { 'gen_ai.tool.definitions': JSON.stringify(definitions) }),
  };
}

/** What came out. */
export function contentAtEnd(work: Span, { content, output, status = 'other' }: SpanEnd): Attributes {
  if (work.kind === 'tool' && output) {
    const result = toResult(output);
    return { 'gen_ai.tool.call.result': typeof result === 'string' ? result : JSON.stringify(result) };
  }
  if (!content) return {};
  const message = { role: 'assistant', parts: content.map(toPart), finish_reason: finishReason(status) };
  return { 'gen_ai.output.messages': JSON.stringify([message]) };
}

/** A file is named by its type alone, since its bytes would swamp a span. */
function toPart(part: PromptPart | StepPart | { type: 'custom' }): object {
  switch (part.type) {
    case 'text':
    case 'reasoning':
      return { type: part.type, content: part.text };
    case 'tool-call':
      return { type: 'tool_call', id: part.toolCallId, name: part.toolName, arguments: part.input };
    case 'call':
    case 'provider-call':
      return { type: 'tool_call', id: part.providerId, name: part.toolName, arguments: part.input };
    case 'tool-result':
      return { type: 'tool_call_response', id: part.toolCallId, response: toResult(part.output) };
    case 'provider-result':
      return { type: 'tool_call_response', id: part.providerId, response: part.result };
    case 'file':
    case 'reasoning-file':
      return { type: 'omitted_file', mime_type: part.mediaType };
    default:
      return { type: part.type };
  }
}

function toResult(output: CallOutput | Extract<PromptPart, { type: 'tool-result' }>['output']): unknown {
  if (output.type === 'content') return output.value.map(toPart);
  return output.type === 'execution-denied' ? output.reason : output.value;
}

import type { ModelName, Span, SpanEnd } from '@bridle/core';
import { type Attributes, SpanKind } from '@opentelemetry/api';

/** The AI SDK's provider ids, by prefix, where the conventions have a name of their own. The first match wins. */
const PROVIDERS: [RegExp, string][] = [
  [/^(amazon-)?bedrock/, 'aws.bedrock'],
  [/^(google\.?)?vertex/i, 'gcp.vertex_ai'],
  [/^google\b/, 'gcp.gemini'],
  [/^azure\b/, 'azure.ai.openai'],
  [/^mistral\b/, 'mistral_ai'],
  [/^xai\b/, 'x_ai'],
];

/** A span's name, kind and opening attributes, none of which holds content. */
export function describeStart(
  work: Span,
  rootName: string | undefined,
): { title: string; kind: SpanKind; attributes: Attributes } {
  const agent = work.path.at(-1) ?? rootName;
  const describe = (title: string, own: Attributes): ReturnType<typeof describeStart> => ({
    title,
    kind: work.kind === 'model' ? SpanKind.CLIENT : SpanKind.INTERNAL,
    attributes: { 'gen_ai.conversation.id': work.threadId, 'gen_ai.agent.name': agent, ...own },
  });
  switch (work.kind) {
    case 'run':
      return describe(agent ? `invoke_agent ${agent}` : 'invoke_agent', operation('invoke_agent', work.model));
    case 'model':
      return describe(`chat ${work.model.modelId}`, {
        ...operation('chat', work.model),
        'gen_ai.request.stream': true,
        'gen_ai.request.max_tokens': work.request.maxOutputTokens,
        'gen_ai.request.temperature': work.request.temperature,
        'gen_ai.request.top_p': work.request.topP,
        'gen_ai.request.top_k': work.request.topK,
        'gen_ai.request.frequency_penalty': work.request.frequencyPenalty,
        'gen_ai.request.presence_penalty': work.request.presencePenalty,
        'gen_ai.request.stop_sequences': work.request.stopSequences,
        'gen_ai.request.seed': work.request.seed,
      });
    case 'tool':
      return describe(`execute_tool ${work.toolName}`, {
        'gen_ai.operation.name': 'execute_tool',
        'gen_ai.tool.name': work.toolName,
        'gen_ai.tool.call.id': work.callId,
        'gen_ai.tool.type': 'function',
      });
    case 'compaction':
      return describe(`compact ${work.strategy}`, { 'bridle.compaction.strategy': work.strategy });
    case 'custom':
      return describe(work.name, {});
  }
}

function operation(name: string, { provider, modelId }: ModelName): Attributes {
  return {
    'gen_ai.operation.name': name,
    'gen_ai.provider.name': PROVIDERS.find(([pattern]) => pattern.test(provider))?.[1] ?? provider.split('.')[0],
    'gen_ai.request.model': modelId,
  };
}

export function describeEnd(work: Span, { status, usage, response }: SpanEnd): Attributes {
  return {
    ...(work.kind === 'model'
      ? {
          'gen_ai.response.finish_reasons': status === undefined ? undefined : [finishReason(status)],
          'gen_ai.response.id': response?.id,
          'gen_ai.response.model': response?.modelId,
        }
      : { 'bridle.status': status }),
    // All zeros means that the provider reported nothing.
    ...(usage?.totalTokens && {
      'gen_ai.usage.input_tokens': usage.inputTokens,
      'gen_ai.usage.output_tokens': usage.outputTokens,
      'gen_ai.usage.cache_read.input_tokens': usage.cacheReadTokens,
      'gen_ai.usage.cache_write.input_tokens': usage.cacheWriteTokens,
      // The conventions' earlier name, which dashboards may still use.
      'gen_ai.usage.cache_creation.input_tokens': usage.cacheWriteTokens,
      'gen_ai.usage.reasoning.output_tokens': usage.reasoningTokens,
    }),
  };
}

export function finishReason(unified: string): string {
  return unified === 'tool-calls' ? 'tool_call' : unified.replace('-', '_');
}

/** One of a small set of values: Bridle's error code, an HTTP status or an error's name. Undefined if all went well. */
export function errorType(work: Span, { error, status }: SpanEnd): string | undefined {
  if (error === undefined) return work.kind === 'tool' && status === 'error' ? 'tool_error' : undefined;
  const { name, code, statusCode } = Object(error) as Record<string, unknown>;
  if (name === 'BridleError') return String(code);
  if (typeof statusCode === 'number') return String(statusCode);
  return typeof name === 'string' ? name : '_OTHER';
}

import { must } from './conversation.ts';
import { event, halves } from './reply.ts';
import { claudeRules } from './rules.ts';
import { prefixDigests, thinkingSignature } from './signatures.ts';

const list = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));

function readBlock(block) {
  switch (block.type) {
    case 'text':
      return { type: 'text', text: block.text };
    case 'thinking':
      return { type: 'reasoning', text: block.thinking, signature: block.signature };
    case 'image':
      if (block.source.type !== 'base64') return { type: 'other' };
      return { type: 'image', mediaType: block.source.media_type, base64: block.source.data };
    case 'tool_use':
      return { type: 'call', id: block.id, name: block.name, input: block.input };
    case 'tool_result':
      return { type: 'result', id: block.tool_use_id, content: readBlocks(block.content) };
    case 'tool_reference':
      return { type: 'reference', name: block.tool_name };
    default:
      return { type: 'other' };
  }
}

const readBlocks = (content) => list(content).map((block) => ({ ...readBlock(block), marker: block.cache_control }));

/** Signs a reply's thinking as Claude does, on any API that carries the signature. */
export function signThinking(parts, { model, conversation }) {
  const thoughts = parts.filter(({ type }) => type === 'reasoning');
  const prefix = thoughts.length > 0 && prefixDigests(conversation).at(-1);
  for (const [ordinal, part] of thoughts.entries())
    part.signature = thinkingSignature(model, part.text, ordinal, prefix);
  return parts;
}

/** A call to one of Anthropic's own tools may stay open only until the results of the calls beside it, or in a paused turn. */
function serverCalls({ messages }) {
  const blocks = messages.flatMap(({ content }) => list(content));
  const onlyResults = list(messages.at(-1).content).every(({ type }) => type === 'tool_result');
  for (const block of blocks.filter(({ type }) => type === 'server_tool_use')) {
    must(
      blocks.some(({ tool_use_id }) => tool_use_id === block.id) ||
        list(messages.at(-1).content).includes(block) ||
        (onlyResults && messages.at(-2).content.includes(block)),
      `\`${block.name}\` tool use with id \`${block.id}\` was found without a corresponding result block`,
    );
  }
}

const error = (status, type, message) => ({ status, body: { type: 'error', error: { type, message } } });

export const anthropic = {
  name: 'anthropic',
  key: (headers) => headers.get('x-api-key'),
  callId: (number) => `toolu_01${String(number).padStart(22, 'A')}`,
  keepAlive: event('ping'),
  read: (body) => ({
    system: readBlocks(body.system),
    tools: (body.tools ?? []).map((tool) => ({
      name: tool.name,
      description: tool.description,
      schema: tool.input_schema ?? { type: 'object' },
      deferred: tool.defer_loading,
      marker: tool.cache_control,
    })),
    messages: body.messages.map(({ role, content }) => ({ role, parts: readBlocks(content) })),
  }),
  check({ conversation, model, body }) {
    must(body.max_tokens > 0, 'max_tokens: Field required');
    serverCalls(body);
    const paused = list(body.messages.at(-1).content).at(-1)?.type === 'server_tool_use';
    claudeRules(conversation, model, { automaticMarker: body.cache_control, paused });
  },
  refusal: (message) => error(400, 'invalid_request_error', message),
  failure: (kind, { tokens, window }) =>
    ({
      overloaded: error(529, 'overloaded_error', 'Overloaded'),
      rate: error(
        429,
        'rate_limit_error',
        'This request would exceed the rate limit of 30,000 input tokens per minute.',
      ),
      quota: error(400, 'invalid_request_error', 'Your credit balance is too low to access the Anthropic API.'),
      auth: error(401, 'authentication_error', 'invalid x-api-key'),
      overflow: error(400, 'invalid_request_error', `prompt is too long: ${tokens} tokens > ${window} maximum`),
    })[kind],
  streamError: ({ body }) => event('error', body),
  stream({ parts, finish, usage }, request) {
    const counts = {
      input_tokens: usage.input - usage.read - usage.written,
      cache_read_input_tokens: usage.read,
      cache_creation_input_tokens: usage.written,
    };
    const message = { id: `msg_${request.number}`, type: 'message', role: 'assistant', model: request.model };
    const content = [
      event('message_start', { message: { ...message, content: [], usage: { ...counts, output_tokens: 1 } } }),
    ];
    for (const [index, { type, id, name, text, signature }] of signThinking(parts, request).entries()) {
      const [block, kind, field] = {
        text: [{ type: 'text', text: '' }, 'text_delta', 'text'],
        reasoning: [{ type: 'thinking', thinking: '' }, 'thinking_delta', 'thinking'],
        call: [{ type: 'tool_use', id, name, input: {} }, 'input_json_delta', 'partial_json'],
        'server-call': [{ type: 'server_tool_use', id, name, input: {} }, 'input_json_delta', 'partial_json'],
      }[type];
      const deltas = halves(text).map((half) => ({ type: kind, [field]: half }));
      if (signature) deltas.push({ type: 'signature_delta', signature });
      content.push(
        event('content_block_start', { index, content_block: block }),
        ...deltas.map((delta) => event('content_block_delta', { index, delta })),
        event('content_block_stop', { index }),
      );
    }
    const delta = {
      stop_reason: { stop: 'end_turn', calls: 'tool_use', length: 'max_tokens', pause: 'pause_turn' }[finish],
    };
    const ending = [
      event('message_delta', { delta, usage: { ...counts, output_tokens: usage.output } }),
      event('message_stop'),
    ];
    return { content, ending };
  },
};

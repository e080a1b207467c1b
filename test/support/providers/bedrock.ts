import { crc32 } from 'node:zlib';
import { signThinking } from './anthropic.ts';
import { must } from './conversation.ts';
import { halves } from './reply.ts';
import { bedrockRules, claudeRules } from './rules.ts';

function readBlock({ text, image, reasoningContent, toolUse, toolResult, json }) {
  if (toolUse) return { type: 'call', id: toolUse.toolUseId, name: toolUse.name, input: toolUse.input };
  if (toolResult) return { type: 'result', id: toolResult.toolUseId, content: toolResult.content.map(readBlock) };
  if (image) return { type: 'image', mediaType: `image/${image.format}`, base64: image.source.bytes };
  if (reasoningContent) return { type: 'reasoning', ...reasoningContent.reasoningText };
  if (json !== undefined) return { type: 'text', text: JSON.stringify(json) };
  return text === undefined ? { type: 'other' } : { type: 'text', text };
}

/** A cache point is a block of its own, which marks the one before it. */
function withMarkers(blocks, read) {
  const parts = [];
  for (const block of blocks ?? []) {
    must(!block.cachePoint || parts.length > 0, 'There is nothing available to cache before this cache point.');
    if (block.cachePoint) parts.at(-1).marker = block.cachePoint;
    else parts.push(read(block));
  }
  return parts;
}

/** One message of AWS's binary event stream. */
function frame(kind, type, payload) {
  const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer).swap32();
  const headers = Buffer.concat(
    Object.entries({ ':message-type': kind, [`:${kind}-type`]: type }).flatMap(([name, value]) => [
      Buffer.of(name.length),
      Buffer.from(name),
      Buffer.of(7, 0, value.length),
      Buffer.from(value),
    ]),
  );
  const body = Buffer.from(JSON.stringify(payload));
  const prelude = Buffer.concat([u32(16 + headers.length + body.length), u32(headers.length)]);
  const message = Buffer.concat([prelude, u32(crc32(prelude)), headers, body]);
  return Buffer.concat([message, u32(crc32(message))]);
}

const event = (type, payload) => frame('event', type, payload);
const error = (status, type, message) => ({ status, headers: { 'x-amzn-errortype': type }, body: { message } });

export const bedrock = {
  name: 'bedrock',
  contentType: 'application/vnd.amazon.eventstream',
  model: (url) => decodeURIComponent(/model\/([^/]+)\//.exec(url)[1]),
  callId: (number) => `tooluse_${String(number).padStart(22, 'B')}`,
  keepAlive: frame('ping', 'ping', {}),
  read: (body) => ({
    system: withMarkers(body.system, readBlock),
    tools: withMarkers(body.toolConfig?.tools, ({ toolSpec: { name, description, inputSchema } }) => ({
      name,
      description,
      schema: inputSchema.json,
    })),
    messages: body.messages.map(({ role, content }) => ({ role, parts: withMarkers(content, readBlock) })),
  }),
  check({ conversation, model, body }) {
    must(!body.toolConfig?.toolChoice?.none, 'toolChoice must be one of auto, any and tool.');
    bedrockRules(conversation);
    if (/claude/.test(model)) return claudeRules(conversation, model);
    must(/nova/.test(model) || !JSON.stringify(body).includes('"cachePoint"'), 'This model has no prompt caching.');
    for (const { parts } of /llama/.test(model) ? conversation.messages : []) {
      const blocks = parts.filter(({ type }) => type === 'call' || type === 'result').length;
      must([0, parts.length].includes(blocks), 'Conversation blocks and tool blocks cannot be in the same turn.');
    }
  },
  refusal: (message) => error(400, 'ValidationException', message),
  failure: (kind) =>
    ({
      overloaded: error(503, 'ServiceUnavailableException', 'Bedrock is unable to process your request.'),
      rate: error(429, 'ThrottlingException', 'Too many tokens, please wait before trying again.'),
      quota: error(429, 'ThrottlingException', 'Too many tokens per day, please wait before trying again.'),
      auth: error(403, 'AccessDeniedException', 'Authentication failed: Please make sure your API Key is valid.'),
      overflow: error(400, 'ValidationException', 'Input is too long for requested model.'),
    })[kind],
  streamError: ({ headers, body }) =>
    frame(
      'exception',
      headers['x-amzn-errortype'].replace(/^./, (c) => c.toLowerCase()),
      body,
    ),
  stream({ parts, finish, usage }, request) {
    const content = [event('messageStart', { role: 'assistant' })];
    const signed = /claude/.test(request.model) ? signThinking(parts, request) : parts;
    for (const [contentBlockIndex, { type, id, name, text, signature }] of signed.entries()) {
      const deltas = halves(text).map(
        (half) =>
          ({
            text: { text: half },
            reasoning: { reasoningContent: { text: half } },
            call: { toolUse: { input: half } },
          })[type],
      );
      if (signature) deltas.push({ reasoningContent: { signature } });
      if (type === 'call')
        content.push(event('contentBlockStart', { contentBlockIndex, start: { toolUse: { toolUseId: id, name } } }));
      content.push(
        ...deltas.map((delta) => event('contentBlockDelta', { contentBlockIndex, delta })),
        event('contentBlockStop', { contentBlockIndex }),
      );
    }
    const counts = { inputTokens: usage.input, outputTokens: usage.output, totalTokens: usage.input + usage.output };
    const stopReason = { stop: 'end_turn', calls: 'tool_use', length: 'max_tokens' }[finish];
    return { content, ending: [event('messageStop', { stopReason }), event('metadata', { usage: counts })] };
  },
};

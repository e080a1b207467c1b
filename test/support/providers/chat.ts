// Chat Completions, as OpenAI, Mistral and compatible servers each speak it.
import { imageFromUrl, mergeTurns, must, parseArguments } from './conversation.ts';
import { data, halves } from './reply.ts';
import { claudeRules, geminiRules, kimiThinkingRules, mistralRules, openaiRules, pairedToolMessages } from './rules.ts';
import { seal } from './signatures.ts';

function readContent(content) {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return (content ?? []).map((part) => {
    const marker = part.cache_control;
    if (part.type === 'text') return { type: 'text', text: part.text, marker };
    if (part.type === 'thinking') return { type: 'reasoning', text: part.thinking[0].text };
    return { ...imageFromUrl(part.image_url?.url ?? part.image_url ?? ''), marker };
  });
}

function readMessage({ role, content, tool_call_id, tool_calls = [], reasoning_content, cache_control }) {
  const parts =
    role === 'tool'
      ? [{ type: 'result', id: tool_call_id, content: readContent(content) }]
      : [
          ...(reasoning_content ? [{ type: 'reasoning', text: reasoning_content }] : []),
          ...readContent(role === 'assistant' ? content || null : content),
          ...tool_calls.map((call) => ({
            type: 'call',
            id: call.id,
            name: call.function.name,
            input: parseArguments(call.function.arguments),
            signature: call.extra_content?.google?.thought_signature,
            marker: call.cache_control,
          })),
        ];
  if (cache_control && parts.length > 0) parts.at(-1).marker = cache_control;
  return { role: role === 'developer' ? 'system' : role, parts };
}

function read(body) {
  const messages = body.messages.map(readMessage);
  const start = messages.findIndex(({ role }) => role !== 'system');
  must(start >= 0, 'messages must hold a user message');
  return {
    system: messages.slice(0, start).flatMap(({ parts }) => parts),
    tools: (body.tools ?? []).map(({ function: { name, description, parameters, strict } }) => ({
      name,
      description,
      schema: parameters,
      strict,
    })),
    messages: messages.slice(start),
  };
}

function stream({ parts, finish, usage }, { model, number, api }) {
  const base = { id: `chatcmpl-${number}`, object: 'chat.completion.chunk', created: 1, model };
  const chunk = (delta, finish_reason = null, rest = {}) =>
    data({ ...base, choices: [{ index: 0, delta, finish_reason }], ...rest });
  const content = [chunk({ role: 'assistant', content: '' })];
  let calls = 0;
  for (const { type, id, name, text } of parts) {
    if (type === 'text') content.push(...halves(text).map((half) => chunk({ content: half })));
    if (type === 'reasoning' && api === 'compatible') content.push(chunk({ reasoning_content: text }));
    if (type === 'reasoning' && api === 'mistral') {
      content.push(chunk({ content: [{ type: 'thinking', thinking: [{ type: 'text', text }] }] }));
    }
    if (type !== 'call') continue;
    const index = calls++;
    const [first, ...rest] = api === 'mistral' ? [text] : ['', ...halves(text)];
    const signed = index === 0 && /gemini/.test(model);
    const extra_content = signed ? { google: { thought_signature: seal(model, number) } } : undefined;
    content.push(
      chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: first }, extra_content }] }),
      ...rest.map((half) => chunk({ tool_calls: [{ index, function: { arguments: half } }] })),
    );
  }
  const counts = {
    prompt_tokens: usage.input,
    completion_tokens: usage.output,
    total_tokens: usage.input + usage.output,
  };
  return {
    content,
    ending: [chunk({}, finish === 'calls' ? 'tool_calls' : finish, { usage: counts }), 'data: [DONE]\n\n'],
  };
}

export const openaiError = (status, type, code, message) => ({
  status,
  body: { error: { message, type, param: null, code } },
});

export const openaiChat = {
  name: 'openai-chat',
  callId: (number) => `call_${String(number).padStart(24, 'x')}`,
  read,
  stream,
  check({ conversation, body }) {
    pairedToolMessages(conversation);
    openaiRules(conversation, { idLength: 40 });
    must((body.prompt_cache_key ?? '').length <= 64, "Invalid 'prompt_cache_key': string too long.");
    for (const { role, parts } of conversation.messages) {
      must(parts.length > 0, "Invalid value for 'content': expected a string, got null.");
      must(role !== 'tool' || parts[0].content.every(({ type }) => type === 'text'), 'Tool messages carry text only.');
    }
  },
  refusal: (message, code = null) => openaiError(400, 'invalid_request_error', code, message),
  failure: (kind, { tokens, window }) =>
    ({
      overloaded: openaiError(503, 'server_error', 'server_is_overloaded', 'The server is overloaded.'),
      rate: openaiError(429, 'tokens', 'rate_limit_exceeded', 'Rate limit reached on tokens per min (TPM).'),
      quota: openaiError(429, 'insufficient_quota', 'insufficient_quota', 'You exceeded your current quota.'),
      auth: openaiError(401, 'invalid_request_error', 'invalid_api_key', 'Incorrect API key provided.'),
      overflow: openaiError(
        400,
        'invalid_request_error',
        'context_length_exceeded',
        `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens.`,
      ),
    })[kind],
  streamError: ({ body }) => data(body),
};

const mistralError = (status, type, message) => ({
  status,
  body: { object: 'error', message, type, param: null, code: null },
});

export const mistral = {
  ...openaiChat,
  name: 'mistral',
  callId: (number) => String(number).padStart(9, 'M'),
  check: ({ conversation }) => mistralRules(conversation),
  refusal: (message) => mistralError(400, 'invalid_request_error', message),
  failure: (kind, { tokens, window }) =>
    ({
      overloaded: mistralError(503, 'internal_server_error', 'Service unavailable.'),
      rate: mistralError(429, 'rate_limited', 'Tokens rate limit exceeded'),
      quota: mistralError(402, 'payment_required', 'Payment required'),
      auth: { status: 401, body: { message: 'Unauthorized', request_id: 'simulated' } },
      overflow: mistralError(
        400,
        'invalid_request_error',
        `Prompt contains ${tokens} tokens, too large for model with ${window} maximum context length`,
      ),
    })[kind],
};

/** Gemini wants a turn's results together, and keeps a following user turn apart. */
function geminiTurns(conversation) {
  const messages = [];
  for (const [index, { role, parts }] of conversation.messages.entries()) {
    if (role === 'tool' && conversation.messages[index - 1]?.role === 'tool') messages.at(-1).parts.push(...parts);
    else messages.push({ role: role === 'tool' ? 'user' : role, parts: [...parts] });
  }
  return { ...conversation, messages };
}

/** A server that passes requests on, so that the rules of the model that it names apply too. */
export const compatible = {
  ...openaiChat,
  name: 'compatible',
  callId(number, name, model) {
    if (/kimi/i.test(model)) return `functions.${name}:${number}`;
    return (/mistral/.test(model) ? mistral : openaiChat).callId(number);
  },
  check(request) {
    const { conversation, model } = request;
    pairedToolMessages(conversation);
    if (/claude/.test(model)) claudeRules(mergeTurns(conversation), model, { signed: false });
    else if (/gemini/.test(model)) geminiRules(geminiTurns(conversation), model, { classicSchemas: true });
    else if (/mistral/.test(model)) mistralRules(conversation);
    else if (/kimi/i.test(model)) kimiThinkingRules(conversation);
    else openaiChat.check(request);
  },
};

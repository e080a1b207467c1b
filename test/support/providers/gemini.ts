import { data, halves } from './reply.ts';
import { geminiRules } from './rules.ts';
import { seal } from './signatures.ts';

function readPart({ text, thought, thoughtSignature: signature, inlineData, functionCall, functionResponse }) {
  if (functionCall)
    return { type: 'call', id: functionCall.id, name: functionCall.name, input: functionCall.args, signature };
  if (functionResponse) {
    const { id, name, response, parts = [] } = functionResponse;
    const value = response.content ?? response.error;
    const said = typeof value === 'string' ? value : JSON.stringify(value);
    return { type: 'result', id, name, content: [{ type: 'text', text: said }, ...parts.map(readPart)] };
  }
  if (inlineData?.mimeType.startsWith('image/')) {
    return { type: 'image', mediaType: inlineData.mimeType, base64: inlineData.data };
  }
  return text === undefined ? { type: 'other' } : { type: thought ? 'reasoning' : 'text', text, signature };
}

const declarations = (body) => (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []);
const error = (code, status, message, details = undefined) => ({
  status: code,
  body: { error: { code, message, status, details } },
});
const exhausted = (quotaId) =>
  error(429, 'RESOURCE_EXHAUSTED', 'You exceeded your current quota, please check your plan and billing details.', [
    { '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations: [{ quotaId }] },
    { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '2s' },
  ]);

/** Gemini sends arguments as an object, so a call that it could not finish never arrives. */
function argumentsOf(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const gemini = {
  name: 'gemini',
  key: (headers) => headers.get('x-goog-api-key'),
  model: (url) => /models\/([^:]+):/.exec(url)[1],
  callId: () => undefined,
  read: (body) => ({
    system: (body.systemInstruction?.parts ?? []).map(readPart),
    tools: declarations(body).map(({ name, description, parameters, parametersJsonSchema }) => ({
      name,
      description,
      schema: parameters ?? parametersJsonSchema,
    })),
    messages: body.contents.map(({ role, parts }) => ({
      role: role === 'model' ? 'assistant' : role,
      parts: parts.map(readPart),
    })),
  }),
  check: ({ conversation, model, body }) =>
    geminiRules(conversation, model, { classicSchemas: declarations(body).some(({ parameters }) => parameters) }),
  refusal: (message) => error(400, 'INVALID_ARGUMENT', message),
  failure: (kind, { tokens, window }) =>
    ({
      overloaded: error(503, 'UNAVAILABLE', 'The model is overloaded. Please try again later.'),
      // The two differ only in their details.
      rate: exhausted('GenerateContentInputTokensPerModelPerMinute'),
      quota: exhausted('GenerateRequestsPerDayPerProjectPerModel'),
      auth: error(400, 'INVALID_ARGUMENT', 'API key not valid. Please pass a valid API key.', [
        { '@type': 'type.googleapis.com/google.rpc.ErrorInfo', reason: 'API_KEY_INVALID' },
      ]),
      overflow: error(
        400,
        'INVALID_ARGUMENT',
        `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`,
      ),
    })[kind],
  streamError: ({ body }) => data(body),
  stream({ parts, finish, usage }, { model, number }) {
    const chunk = (part) => data({ candidates: [{ content: { role: 'model', parts: [part] } }] });
    const firstCall = parts.find(({ type }) => type === 'call');
    const content = parts.flatMap((part) => {
      const { type, id, name, text } = part;
      if (type !== 'call')
        return halves(text).map((half) => chunk({ text: half, thought: type === 'reasoning' || undefined }));
      const args = argumentsOf(text);
      const thoughtSignature = part === firstCall ? seal(model, number) : undefined;
      return args === undefined ? [] : [chunk({ functionCall: { id, name, args }, thoughtSignature })];
    });
    const finishReason = { length: 'MAX_TOKENS', malformed: 'MALFORMED_FUNCTION_CALL' }[finish] ?? 'STOP';
    const usageMetadata = { promptTokenCount: usage.input, candidatesTokenCount: usage.output };
    // An answer with no call ends on an empty part that carries the signature.
    const last = { text: '', thoughtSignature: firstCall || parts.length === 0 ? undefined : seal(model, number) };
    return {
      content,
      ending: [data({ candidates: [{ content: { role: 'model', parts: [last] }, finishReason }], usageMetadata })],
    };
  },
};

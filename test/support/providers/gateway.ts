import { providerModel } from './models.ts';
import { data } from './reply.ts';

const UPSTREAM = { anthropic: 'anthropic', openai: 'openai-responses', google: 'gemini', mistral: 'mistral' };
const ERROR_TYPES = { 400: 'invalid_request_error', 401: 'authentication_error', 429: 'rate_limit_exceeded' };

/** The AI Gateway takes the SDK's own call options. This one repairs nothing, and hands them to the vendor's package. */
export async function relay(request, fetch) {
  const [vendor, id] = request.headers.get('ai-language-model-id').split('/');
  const apiKey = request.headers.get('authorization').replace('Bearer ', '');
  const model = providerModel(UPSTREAM[vendor] ?? 'compatible', id, { fetch, apiKey });
  try {
    const { stream } = await model.doStream({ ...(await request.json()), abortSignal: request.signal });
    const encode = (part) =>
      Buffer.from(
        data(part.type === 'error' ? { ...part, error: { ...part.error, message: part.error.message } } : part),
      );
    const body = stream.pipeThrough(new TransformStream({ transform: (part, out) => out.enqueue(encode(part)) }));
    return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  } catch ({ message, statusCode: status = 400, responseHeaders }) {
    const error = { message, type: ERROR_TYPES[status] ?? 'internal_server_error' };
    const wait = responseHeaders?.['retry-after'];
    return Response.json({ error }, { status, headers: wait ? { 'retry-after': wait } : {} });
  }
}

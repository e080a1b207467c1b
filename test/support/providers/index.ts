import { setTimeout as sleep } from 'node:timers/promises';
import { anthropicCache, countTokens } from '../anthropic-cache.ts';
import { anthropic } from './anthropic.ts';
import { bedrock } from './bedrock.ts';
import { compatible, mistral, openaiChat } from './chat.ts';
import { type Conversation, must, Refusal, textOf } from './conversation.ts';
import { relay } from './gateway.ts';
import { gemini } from './gemini.ts';
import { listen } from './loopback.ts';
import { providerModel, ROUTES } from './models.ts';
import { type Reply, replyParts } from './reply.ts';
import { responses } from './responses.ts';

export { allParts } from './conversation.ts';
export { ROUTES };

/** A request as a simulated API received it. */
export interface WireRequest {
  api: string;
  model: string;
  number: number;
  headers: Headers;
  body: any;
  conversation: Conversation;
  /** Everything that the model reads, tool definitions aside. */
  text: string;
  tokens: number;
}

type Step = Reply | ((request: WireRequest) => Reply | Promise<Reply>);

const PATHS = [
  [/\/messages$/, anthropic],
  [/\/responses$/, responses],
  [/:streamGenerateContent$/, gemini],
  [/\/converse-stream$/, bedrock],
  [/^\/openai.*\/chat\/completions$/, openaiChat],
  [/^\/mistral.*\/chat\/completions$/, mistral],
  [/\/chat\/completions$/, compatible],
];

const errorResponse = ({ status, body, headers }, more = {}) =>
  Response.json(body, { status, headers: { ...headers, ...more } });

function parseStrictly(raw) {
  // JSON.stringify escapes a surrogate only when it stands alone.
  const lone = /\\ud[89a-f]/i.test(raw) && /(?<!\\)(\\\\)*\\ud[89a-f]/i.test(raw);
  must(!lone, 'The request body is not valid JSON: no low surrogate in string');
  return JSON.parse(raw);
}

/** Sends `frames`, then closes, or with `hang` stays open until the client gives up. */
function streamBody(frames, { hang, keepAlive, signal }) {
  const bytes = Buffer.concat(frames.map((frame) => Buffer.from(frame)));
  if (!hang) return bytes;
  return new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      signal?.addEventListener('abort', () => controller.error(signal.reason));
    },
    pull: keepAlive && ((controller) => sleep(5).then(() => controller.enqueue(Buffer.from(keepAlive)))),
  });
}

/**
 * Every simulated provider API behind one `fetch`, chosen by the request's path. Each checks the request as strictly
 * as the real one is known to, then streams the next reply of `script`. A refused request uses up no reply, and the
 * key `bad-key` is refused. `keep` is how many of the latest requests to remember.
 */
export function simulatedApi(
  script: Step[] | Step,
  { contextWindow = 1_000_000, keep = Infinity, cache = anthropicCache() } = {},
) {
  const requests: WireRequest[] = [];
  const refusals: string[] = [];
  const count = { requests: 0, replies: 0, calls: 0 };

  async function answer(dialect, request, signal) {
    const size = { tokens: request.tokens, window: contextWindow };
    if (request.tokens > contextWindow) {
      refusals.push(`${request.api}: overflow`);
      return errorResponse(dialect.failure('overflow', size));
    }
    const step = Array.isArray(script) ? script[count.replies++] : script;
    must(step !== undefined, 'The script has no reply left.');
    const given = typeof step === 'function' ? await step(request) : step;
    const reply = typeof given === 'string' ? { text: given } : given;
    if (reply.refuse) return errorResponse(dialect.refusal(reply.refuse, reply.code));
    if (reply.fail) {
      const wait = reply.retryAfterSeconds === undefined ? {} : { 'retry-after': String(reply.retryAfterSeconds) };
      return errorResponse(dialect.failure(reply.fail, size), wait);
    }
    const parts = replyParts(reply, (name) => dialect.callId(++count.calls, name, request.model));
    const { breaks, finish = parts.some(({ type }) => type === 'call') ? 'calls' : 'stop' } = reply;
    const input = dialect === anthropic ? cache.charge(request.body) : { input: request.tokens };
    const usage = { ...input, output: countTokens(JSON.stringify(parts)) };
    const { content, ending } = dialect.stream({ parts, finish, usage }, request);
    const failure = breaks && dialect.failure(breaks, size);
    const frames = [...content, ...(failure ? [dialect.streamError(failure)] : breaks ? [] : ending)];
    const keepAlive = breaks === 'keep-alive' ? (dialect.keepAlive ?? ': keep-alive\n\n') : undefined;
    return new Response(streamBody(frames, { hang: breaks === 'stall' || keepAlive, keepAlive, signal }), {
      headers: { 'content-type': dialect.contentType ?? 'text/event-stream' },
    });
  }

  async function fetch(url, init) {
    init.signal?.throwIfAborted();
    const path = new URL(url).pathname;
    if (path.endsWith('/language-model')) return relay(new Request(url, init), fetch);
    const dialect = PATHS.find(([pattern]) => pattern.test(path))?.[1];
    if (!dialect) return Response.json({ error: { message: `Nothing is simulated at ${path}` } }, { status: 404 });
    const headers = new Headers(init.headers);
    const key = dialect.key?.(headers) ?? headers.get('authorization');
    if (key?.endsWith('bad-key')) return errorResponse(dialect.failure('auth', {}));
    try {
      const body = parseStrictly(String(init.body));
      must(dialect.model || body.stream, 'Only streaming is simulated.');
      const conversation = dialect.read(body);
      const request = {
        api: dialect.name,
        model: dialect.model?.(path) ?? body.model,
        number: ++count.requests,
        headers,
        body,
        conversation,
        get text() {
          return textOf(conversation);
        },
        tokens: countTokens(JSON.stringify({ ...body, tools: body.tools?.filter((tool) => !tool.defer_loading) })),
      };
      if (requests.push(request) > keep) requests.shift();
      dialect.check(request);
      return await answer(dialect, request, init.signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(`${dialect.name}: ${error.message}`);
      return errorResponse(dialect.refusal(error.message, error.code));
    }
  }

  return {
    fetch,
    requests,
    /** Every broken rule and every overflow so far. */
    refusals,
    /** The real provider package's model for one of `ROUTES`, with no socket between. */
    model: (route: keyof typeof ROUTES, options = {}) => providerModel(...ROUTES[route], { fetch, ...options }),
    /** The same over HTTP. `${url}/v1` is a base URL for Anthropic, Responses, Gemini or a compatible server. */
    async listen() {
      const server = await listen(fetch);
      return { ...server, model: (route: keyof typeof ROUTES) => providerModel(...ROUTES[route], { url: server.url }) };
    },
  };
}

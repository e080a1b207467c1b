import { BridleError, checkOptionNames } from '@bridle/core';
import { createUIMessageStreamResponse } from 'ai';
import { type Admission, admit } from './access.ts';
import { ChatLog } from './chat-log.ts';
import { type Describe, describer, failureOf } from './failure.ts';
import { follow, type Target } from './follow.ts';
import { toMessages } from './history.ts';
import type { ChatThread, Chunk } from './message.ts';
import type { ChatHandlerOptions, ChatQueue } from './options.ts';
import { Refusal, refusalOf } from './refusal.ts';
import { type Drive, Runner } from './runner.ts';
import { send } from './send.ts';
import { parseThreadId, readSubmission } from './submission.ts';

const DEFAULT_BASE_PATH = '/api/chat';
const DEFAULT_MAX_BODY_BYTES = 8 * 1024 * 1024;
/** Proxies commonly close a connection that has been silent for 30 or 60 seconds. */
const KEEP_ALIVE_MS = 15_000;
const NO_STORE = { 'cache-control': 'no-store' };

/**
 * Serves an agent to the AI SDK's `useChat`. Under `basePath`, `POST /` sends a message or answers, `GET /:id/messages`
 * gives the thread, `GET /:id/stream` replays and follows its latest reply, and `POST /:id/stop` cancels its task.
 * Create one handler and use it for all four. It never rejects.
 */
export function createChatHandler(options: ChatHandlerOptions): (request: Request) => Promise<Response> {
  checkOptionNames('createChatHandler', options, [
    'agent',
    'authorize',
    'queue',
    'basePath',
    'maxBodyBytes',
    'onError',
    'describeError',
  ]);
  const routes = new Routes(options);
  return (request) => routes.handle(request);
}

class Routes {
  readonly #options: ChatHandlerOptions;
  readonly #basePath: string;
  readonly #maxBodyBytes: number;
  readonly #queue: ChatQueue;
  readonly #runner: Runner | undefined;
  readonly #describe: Describe;

  constructor(options: ChatHandlerOptions) {
    const { agent, authorize, basePath = DEFAULT_BASE_PATH, maxBodyBytes = DEFAULT_MAX_BODY_BYTES } = options;
    if (!agent?.options) throw invalid('needs an agent from createAgent');
    if (typeof authorize !== 'function') throw invalid('needs authorize, a function that returns { owner } for a user');
    if (!basePath.startsWith('/')) throw invalid('needs a basePath that begins with a slash');
    if (!(maxBodyBytes > 0)) throw invalid('needs a maxBodyBytes above 0');
    this.#options = options;
    this.#describe = describer(options.describeError);
    this.#basePath = basePath.replace(/\/$/, '');
    this.#maxBodyBytes = maxBodyBytes;
    this.#queue = options.queue ?? new Runner(agent, (error) => this.#report(error));
    this.#runner = this.#queue instanceof Runner ? this.#queue : undefined;
  }

  async handle(request: Request): Promise<Response> {
    try {
      return await this.#route(request);
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal) this.#report(error);
      return (refusal ?? new Refusal('internal', 'The server could not handle the request.')).toResponse();
    }
  }

  async #route(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    const path = pathname.startsWith(this.#basePath) ? pathname.slice(this.#basePath.length) : undefined;
    const match = path === undefined ? null : /^(?:\/([^/]+)\/(messages|stream|stop))?\/?$/.exec(path);
    if (!match) throw new Refusal('not-found', `No such route. The handler's basePath is ${this.#basePath || '/'}.`);
    const [, id, route] = match;
    const method = route === 'messages' || route === 'stream' ? 'GET' : 'POST';
    if (request.method !== method) throw new Refusal('method-not-allowed', `Use ${method}.`, { allow: method });
    if (id === undefined) return this.#send(request);

    const threadId = parseThreadId(id);
    const admission = await admit(this.#options, request, { threadId, action: route === 'stop' ? 'stop' : 'read' });
    if (admission instanceof Response) return admission;
    if (route === 'stop') return this.#stop(threadId, admission);
    const log = await this.#open(threadId, admission);
    if (route === 'stream') return this.#resume(log, admission);
    const thread: ChatThread = {
      status: admission.info?.status ?? 'idle',
      messages: await toMessages(log, this.#describe),
    };
    return Response.json(thread, { headers: NO_STORE });
  }

  async #open(threadId: string, { info }: Admission): Promise<ChatLog> {
    const log = new ChatLog(this.#options.agent, threadId);
    // Admission to a thread that did not exist is no licence to read one that someone has created since.
    if (info) await log.catchUp();
    return log;
  }

  async #send(request: Request): Promise<Response> {
    const submission = await readSubmission(request, this.#maxBodyBytes);
    const { threadId, message } = submission;
    const admission = await admit(this.#options, request, { threadId, action: 'send', create: message !== undefined });
    if (admission instanceof Response) return admission;
    const log = await this.#open(threadId, admission);
    const target = await send(submission, log, this.#queue);
    return this.#stream(log, target, this.#runner?.wake(threadId, admission.context, target.repeat));
  }

  /** A finished reply is replayed too: it may have ended just after the client loaded the messages. */
  #resume(log: ChatLog, { context }: Admission): Response {
    if (log.inputs.size === 0) return new Response(null, { status: 204, headers: NO_STORE });
    // Takes up a run whose process died. A reader does not change the context of one that is alive.
    const drive = this.#runner?.driveOf(log.threadId) ?? this.#runner?.wake(log.threadId, context);
    const latest = log.turns.at(-1);
    return this.#stream(log, { find: () => latest ?? log.turns[0], onward: true }, drive);
  }

  async #stop(threadId: string, { info, context }: Admission): Promise<Response> {
    if (info) {
      await this.#queue.cancel(threadId);
      this.#runner?.wake(threadId, context);
    }
    return new Response(null, { status: 204 });
  }

  #stream(log: ChatLog, target: Target, drive: Drive | undefined): Response {
    const closed = new AbortController();
    const chunks = this.#chunks(log, target, drive, closed.signal);
    const stream = new ReadableStream<Chunk>({
      async pull(controller): Promise<void> {
        const { done, value } = await chunks.next();
        if (closed.signal.aborted) return;
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: () => closed.abort(),
    });
    return createUIMessageStreamResponse({ stream, keepAliveMs: KEEP_ALIVE_MS, headers: NO_STORE });
  }

  async *#chunks(log: ChatLog, target: Target, drive: Drive | undefined, signal: AbortSignal): AsyncGenerator<Chunk> {
    try {
      yield* follow(log, target, { runner: this.#runner, drive, describe: this.#describe, signal });
    } catch (error) {
      this.#report(error);
      yield { type: 'error', errorText: this.#describe(failureOf(error)) };
    }
  }

  #report(error: unknown): void {
    (this.#options.onError ?? console.error)(error);
  }
}

function invalid(problem: string): BridleError {
  return new BridleError('invalid-option', `createChatHandler ${problem}.`);
}

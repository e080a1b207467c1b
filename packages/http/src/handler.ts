import { createUIMessageStreamResponse } from 'ai';
import { type Admission, admit } from './access.ts';
import { type GivenAnswer, openAnswers } from './answers.ts';
import { type ChatLog, ChatLogs } from './chat-log.ts';
import { KEEP_ALIVE_MS, streamOf } from './event-stream.ts';
import { type Describe, describer, failureOf } from './failure.ts';
import { type Follower, follow, type Target } from './follow.ts';
import { toMessages } from './history.ts';
import type { ChatThread, Chunk } from './message.ts';
import { type ChatHandlerOptions, type ChatQueue, checkOptions } from './options.ts';
import { Refusal, refusalOf } from './refusal.ts';
import { revisions } from './revisions.ts';
import { Runner } from './runner.ts';
import { send } from './send.ts';
import { parsePage, parseThreadId, readSubmission } from './submission.ts';

const DEFAULT_BASE_PATH = '/api/chat';
const DEFAULT_MAX_BODY_BYTES = 8 * 1024 * 1024;
const NO_STORE = { 'cache-control': 'no-store' };

/**
 * Serves an agent to the AI SDK's `useChat`. Under `basePath`, `POST /` sends a message or answers, `GET /:id/messages`
 * returns the thread, `GET /:id/stream` replays and follows its latest reply, `GET /:id/changes` says when the messages
 * have changed, and `POST /:id/stop` cancels its task. Create one handler and use it for them all. It never rejects.
 *
 * @example
 * ```ts
 * import type { Agent } from '@bridle/core';
 * import { createChatHandler } from '@bridle/http';
 *
 * declare const agent: Agent;
 * declare function userOf(request: Request): Promise<string | undefined>;
 *
 * const handler = createChatHandler({
 *   agent,
 *   async authorize(request) {
 *     const owner = await userOf(request);
 *     return owner ? { owner } : false;
 *   },
 * });
 * export { handler as GET, handler as POST };
 * ```
 */
export function createChatHandler(options: ChatHandlerOptions): (request: Request) => Promise<Response> {
  checkOptions(options);
  const routes = new Routes(options);
  return (request) => routes.handle(request);
}

class Routes {
  readonly #options: ChatHandlerOptions;
  readonly #basePath: string;
  readonly #logs: ChatLogs;
  readonly #queue: ChatQueue;
  readonly #runner: Runner | undefined;
  readonly #describe: Describe;

  constructor(options: ChatHandlerOptions) {
    this.#options = options;
    this.#describe = describer(options.describeError);
    this.#basePath = (options.basePath ?? DEFAULT_BASE_PATH).replace(/\/$/, '');
    this.#logs = new ChatLogs(options.agent);
    this.#queue = options.queue ?? new Runner({ ...options, onError: (error) => this.#report(error) });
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
    const { pathname, searchParams } = new URL(request.url);
    const path = pathname.startsWith(this.#basePath) ? pathname.slice(this.#basePath.length) : undefined;
    const match = path === undefined ? null : /^(?:\/([^/]+)\/(messages|stream|changes|stop))?\/?$/.exec(path);
    if (!match) throw new Refusal('not-found', `No such route. The handler's basePath is ${this.#basePath || '/'}.`);
    const [, id, route] = match;
    const method = route === undefined || route === 'stop' ? 'POST' : 'GET';
    if (request.method !== method) throw new Refusal('method-not-allowed', `Use ${method}.`, { allow: method });
    if (id === undefined) return this.#send(request);

    const threadId = parseThreadId(id);
    const page = route === 'messages' ? parsePage(searchParams) : {};
    const info = await this.#options.agent.options.store.get(threadId);
    const admission = await admit(this.#options, request, {
      threadId,
      info,
      action: route === 'stop' ? 'stop' : 'read',
    });
    if (admission instanceof Response) return admission;
    if (route === 'stop') return this.#stop(threadId, admission);
    const log = await this.#logs.open(threadId, info);
    if (route === 'stream') return this.#resume(log, admission);
    if (route === 'changes') return this.#changes(log);
    const thread: ChatThread = { status: info?.status ?? 'idle', ...(await toMessages(log, page, this.#describe)) };
    return Response.json(thread, { headers: NO_STORE });
  }

  async #send(request: Request): Promise<Response> {
    const { agent, edits, answerInput = false, maxBodyBytes = DEFAULT_MAX_BODY_BYTES } = this.#options;
    const submission = await readSubmission(request, maxBodyBytes);
    const { threadId, message, toolParts } = submission;
    const info = await agent.options.store.get(threadId);
    // `authorize` is told what is being answered, and nothing is answered that it was not told of.
    let answers: GivenAnswer[] = [];
    if (info && toolParts.length > 0 && ['waiting', 'running', 'failed'].includes(info.status)) {
      answers = openAnswers(submission, await this.#logs.open(threadId, info), answerInput);
    }
    const access = { threadId, action: 'send', ...(answers.length > 0 && { answers }) } as const;
    const admission = await admit(this.#options, request, { ...access, info, create: message !== undefined });
    if (admission instanceof Response) return admission;

    const { context } = admission;
    const log = await this.#logs.open(threadId, admission.info);
    const target = await send(submission, log, { queue: this.#queue, answers, edits }).catch((error: unknown) => {
      // An approval that was stored before the failure runs now, not unseen with the user's next message.
      if (answers.length > 0) this.#runner?.wake(threadId, context);
      throw error;
    });
    if (!this.#runner && !this.#queue.resume) target.resumeAfter = undefined;
    if (target.resumeAfter !== undefined) await this.#queue.resume?.(threadId);
    return this.#stream(log, target, { context, drive: this.#runner?.wake(threadId, context, target.resumeAfter) });
  }

  /** A finished reply is replayed too: it may have ended just after the client loaded the messages. */
  #resume(log: ChatLog, { context }: Admission): Response {
    const latest = log.tasks.at(-1);
    if (!latest && log.queued.size === 0) return new Response(null, { status: 204, headers: NO_STORE });
    // Takes up a run whose process died. A reader does not change the context of one that is alive.
    const drive = this.#runner?.attend(log.threadId, context) ?? this.#runner?.wake(log.threadId, context);
    return this.#stream(log, { find: () => latest ?? log.tasks[0], onward: true }, { context, drive });
  }

  async #stop(threadId: string, { info, context }: Admission): Promise<Response> {
    if (info) {
      await this.#queue.cancel(threadId);
      this.#runner?.wake(threadId, context);
    }
    return new Response(null, { status: 204 });
  }

  #changes(log: ChatLog): Response {
    const events = streamOf((signal) => this.#contain(revisions(log, this.#runner, signal), () => ':\n\n'));
    const headers = { ...NO_STORE, 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' };
    return new Response(events.pipeThrough(new TextEncoderStream()), { headers });
  }

  #stream(log: ChatLog, target: Target, request: Pick<Follower, 'context' | 'drive'>): Response {
    const describe = this.#describe;
    const failed = (error: unknown): Chunk => ({ type: 'error', errorText: describe(failureOf(error)) });
    const stream = streamOf((signal) =>
      this.#contain(follow(log, target, { ...request, runner: this.#runner, describe, signal }), failed),
    );
    return createUIMessageStreamResponse({ stream, keepAliveMs: KEEP_ALIVE_MS, headers: NO_STORE });
  }

  /** Ends a stream that fails with a last item, since its status has been sent. */
  async *#contain<Item>(items: AsyncGenerator<Item>, last: (error: unknown) => Item): AsyncGenerator<Item> {
    try {
      yield* items;
    } catch (error) {
      if (refusalOf(error)?.code !== 'not-found') this.#report(error);
      yield last(error);
    }
  }

  #report(error: unknown): void {
    (this.#options.onError ?? console.error)(error);
  }
}

import type { Agent, Answer, Input, Json, Metadata } from '@bridle/core';

/** What a request asks to do, for `authorize`. */
export interface ChatAccess {
  threadId: string;
  /** `send` covers messages and answers, and `read` the messages and stream routes. Later releases may add actions. */
  action: 'send' | 'read' | 'stop';
  /** The thread's metadata, or undefined if the thread does not exist yet. */
  metadata: Metadata | undefined;
}

/** Lets a request through to the threads of one owner. */
export interface ChatGrant {
  /** Stored as `metadata.owner` on a new thread. A thread with any other owner, or none, is refused. */
  owner: string;
  /** More metadata for a new thread. */
  metadata?: Metadata;
  /** The `context` of a run that this request starts in process. A queue builds its own on the worker. */
  context?: unknown;
}

/** What the handler needs of a queue. `createQueue` from `@bridle/postgres` gives one. */
export interface ChatQueue {
  submit(threadId: string, input: Input, options: { key: string; data: Json }): Promise<unknown>;
  answer(threadId: string, pendingId: string, answer: Answer): Promise<unknown>;
  cancel(threadId: string): Promise<unknown>;
}

type Authorization = ChatGrant | boolean | Response | null | undefined;

/** What `createChatHandler` takes. */
export interface ChatHandlerOptions {
  agent: Agent;
  /**
   * Decides every request. Return `{ owner }` to confine the caller to their own threads, `true` to allow the request
   * whoever owns the thread, a `Response` to send it instead, and `false` or nothing for a 403.
   */
  authorize(request: Request, access: ChatAccess): Authorization | PromiseLike<Authorization>;
  /** Hands the work to a queue's workers. Without it, the agent runs in this process. */
  queue?: ChatQueue;
  /** The path that the routes are under, as `request.url` has it. Default `/api/chat`. */
  basePath?: string;
  /** Default 8 MiB. */
  maxBodyBytes?: number;
  /** Hears each failure whose detail is kept from the client. Default `console.error`. */
  onError?(error: unknown): void;
  /**
   * Words a failed run or call for the user. `code` is a `BridleError` code, or for a call `call-` and its status.
   * By default, and where this returns nothing, the user gets a fixed sentence, as `message` can hold secrets.
   */
  describeError?(error: { code: string; message: string }): string | undefined;
}

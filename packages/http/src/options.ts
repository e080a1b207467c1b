import {
  type Agent,
  type Answer,
  BridleError,
  checkOptionNames,
  type Input,
  type Json,
  type Metadata,
  type Pending,
} from '@bridle/core';

/** What a request asks to do, for `authorize`. */
export interface ChatAccess {
  /** The chat's id, which is its thread's. */
  threadId: string;
  /** `send` covers messages, edits and answers, and `read` the `GET` routes. Later releases may add actions. */
  action: 'send' | 'read' | 'stop';
  /** The thread's metadata, or undefined if the thread does not exist yet. */
  metadata: Metadata | undefined;
  /** The open pendings that the request answers, if any. `answer.input` is set if the client changed the arguments. */
  answers?: { pending: Pending; answer: Answer }[];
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

/** What the handler needs of a queue. `createQueue` from `@bridle/postgres` returns one. */
export interface ChatQueue {
  /** Stores a message as the thread's next task, unless the thread has had `key`, and has it run. */
  submit(threadId: string, input: Input, options: { key: string; data: Json }): Promise<unknown>;
  /** Stores an answer, and has the thread go on. */
  answer(threadId: string, pendingId: string, answer: Answer): Promise<unknown>;
  /** Aborts the thread's task. */
  cancel(threadId: string): Promise<unknown>;
  /** Has a task that failed tried again. Without it, a repeated request only replays the failure. */
  resume?(threadId: string): Promise<unknown>;
}

/** What `authorize` returns. */
export type ChatAuthorization = ChatGrant | boolean | Response | null | undefined;

/** What `createChatHandler` takes. */
export interface ChatHandlerOptions {
  /** Runs the threads, which are kept in its store. */
  agent: Agent;
  /**
   * Decides every request. Return `{ owner }` to confine the caller to their own threads, `true` to allow the request
   * whoever owns the thread, a `Response` to send it instead, and `false` or nothing for a 403.
   */
  authorize(request: Request, access: ChatAccess): ChatAuthorization | PromiseLike<ChatAuthorization>;
  /**
   * Returns the agent for a thread, before each of its runs in this process. It must be on the store of `agent`, as
   * `agent.with()` leaves it. With a `queue`, give this to `createQueue` instead.
   */
  agentFor?(thread: { threadId: string; metadata: Metadata }): Agent | PromiseLike<Agent>;
  /**
   * Whether a client may edit a message or regenerate a reply, which rewinds the thread. `safe` refuses with a 409 if a
   * task that would go did more than read. Default `none`.
   */
  edits?: 'none' | 'safe' | 'all';
  /** Lets a client approve a call with other arguments, by changing its tool part's `input`. Default false. */
  answerInput?: boolean;
  /** Hands the work to a queue's workers. Without it, the agent runs in this process. */
  queue?: ChatQueue;
  /** Called with each run of this process, to keep a serverless function alive until it ends. It never rejects. */
  waitUntil?(work: Promise<unknown>): void;
  /** The path that the routes are under, as `request.url` has it. Default `/api/chat`. */
  basePath?: string;
  /** The longest request body that is read. Default 8 MiB. */
  maxBodyBytes?: number;
  /** Called with the error when a request, or a run of this process, fails. Default `console.error`. */
  onError?(error: unknown): void;
  /**
   * Returns the message that the user sees for an error. `code` is a `BridleError` code, `call-` and a call's status, or
   * `input-refused`. If this returns nothing, the user gets a fixed sentence, as an error's `message` can hold secrets.
   */
  describeError?(error: { code: string; message: string }): string | undefined;
}

export function checkOptions(options: ChatHandlerOptions): void {
  const functions = ['agentFor', 'waitUntil', 'onError', 'describeError'] as const;
  const others = ['agent', 'authorize', 'edits', 'answerInput', 'queue', 'basePath', 'maxBodyBytes'] as const;
  checkOptionNames('createChatHandler', options, [...others, ...functions]);
  const { agent, authorize, edits = 'none', answerInput = false, basePath = '/', maxBodyBytes = 1 } = options;
  if (!agent?.options) throw invalid('an agent from createAgent');
  if (typeof authorize !== 'function') throw invalid('authorize, a function that returns { owner } for a user');
  if (!['none', 'safe', 'all'].includes(edits)) throw invalid("edits to be 'none', 'safe' or 'all'");
  if (typeof answerInput !== 'boolean') throw invalid('answerInput to be true or false');
  if (!basePath.startsWith('/')) throw invalid('a basePath that begins with a slash');
  if (!(maxBodyBytes > 0)) throw invalid('a maxBodyBytes above 0');
  const wrong = functions.find((name) => options[name] && typeof options[name] !== 'function');
  if (wrong) throw invalid(`${wrong} to be a function`);
}

function invalid(need: string): BridleError {
  return new BridleError('invalid-option', `createChatHandler needs ${need}.`);
}

import {
  type Client,
  InsufficientScopeError,
  type Progress,
  type RequestOptions,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { Account } from './account.ts';
import { CallClock, type CallLimits } from './call-clock.ts';
import type { CredentialStore } from './credentials.ts';
import { isAnswer } from './http-transport.ts';
import { type Listing, listTools } from './list-tools.ts';
import { ProcessTransport } from './process-transport.ts';
import {
  causeOf,
  expandServer,
  type McpHttpServer,
  type McpServer,
  type McpStdioServer,
  type Variables,
} from './server.ts';
import { createSession, type McpElicitHandler, type Session } from './session.ts';
import { settled } from './settled.ts';

export interface ConnectionSettings extends CallLimits {
  env: Variables;
  connectTimeoutMs: number;
  credentials: CredentialStore;
  onElicit?: McpElicitHandler;
}

/** What a server offers. It outlives a crash, so that the agent's tools stay the same. */
export interface Offer extends Listing {
  instructions?: string;
  resources: boolean;
  prompts: boolean;
}

/** A server is started at most this often in this time, unless the host asks. */
const MAX_STARTS = 4;
const STARTS_WINDOW_MS = 60_000;
/** The longest that a timer can wait. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** The life of one server: started, lost, started again, closed. */
export class Connection {
  readonly name: string;
  readonly trusted: boolean;
  offer?: Offer;
  /** Why it is down. */
  error?: string;
  /** It has refused a request, and `signIn` can help. */
  needsSignIn = false;
  /** Goes up whenever its tools may have changed. */
  toolsVersion = 0;
  readonly #server: McpServer;
  readonly #settings: ConnectionSettings;
  readonly #closed = new AbortController();
  readonly #endings = new Set<Promise<void>>();
  readonly #clocks = new Set<CallClock>();
  #account?: Account;
  #session?: Session;
  #listing?: Promise<void>;
  #opening?: Promise<void>;
  #starts: number[] = [];
  #stale = false;

  constructor(name: string, server: McpServer, settings: ConnectionSettings) {
    this.name = name;
    this.trusted = server?.trustHints === true;
    this.#server = server;
    this.#settings = settings;
  }

  get state(): 'connected' | 'failed' | 'closed' {
    if (this.#closed.signal.aborted) return 'closed';
    return this.#session ? 'connected' : 'failed';
  }

  /** Connects afresh. A failure is kept in `error`. */
  open(): Promise<void> {
    this.#opening ??= this.#connect().finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  /** Takes up a changed list of tools, and tries a server that never came up without waiting for it. */
  async refresh(): Promise<void> {
    if (!this.offer && this.#recentStarts() === 0) void this.open();
    // Every thread waits for a listing that another has begun.
    this.#listing = Promise.resolve(this.#listing).then(() => this.#listIfStale());
    await this.#listing;
  }

  /** Signs the user in with OAuth, and connects afresh. */
  async signIn(open: (url: string) => unknown, signal: AbortSignal): Promise<void> {
    this.#reach();
    if (!this.#account) throw new Error('only a server with a "url", and no authorization of its own, has a sign-in.');
    await this.#account.signIn(open, AbortSignal.any([signal, this.#closed.signal]));
    // A start that is under way has no token.
    await this.#opening;
    await this.open();
  }

  /** Makes one request, after reconnecting if the server was lost. The request itself is never repeated. */
  async request<Result>(
    { signal = new AbortController().signal, onProgress }: { signal?: AbortSignal; onProgress?(data: Progress): void },
    send: (client: Client, options: RequestOptions) => Promise<Result>,
  ): Promise<Result> {
    if (!this.#session && (this.#opening || this.#recentStarts() < MAX_STARTS)) await settled(this.open(), signal);
    const session = this.#session;
    if (!session) throw new Error(`The MCP server "${this.name}" is not available: ${this.error}`);
    const clock = new CallClock(this.#settings);
    this.#clocks.add(clock);
    const onprogress = (data: Progress): void => {
      clock.restart();
      onProgress?.(data);
    };
    try {
      const options = { signal: AbortSignal.any([signal, clock.signal]), timeout: MAX_TIMEOUT_MS, onprogress };
      return await settled(send(session.client, options), options.signal);
    } catch (error) {
      if (signal.aborted) throw error;
      // The server has forgotten the session. The specification says 404, and many servers say 400.
      const forgotten = error instanceof SdkHttpError && [400, 404].includes(error.status);
      const cause = this.#explain(error, session);
      if (forgotten && session.transport.sessionId) this.#drop(session, cause);
      const failure = `The MCP server "${this.name}" failed: ${cause}`;
      if (forgotten || isAnswer(error) || neverArrived(error)) throw new Error(failure);
      throw new Error(`${failure}\nThe call may have had its effect. Check first.`);
    } finally {
      clock.stop();
      this.#clocks.delete(clock);
    }
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await this.#opening;
    if (this.#session) this.#drop(this.#session);
    this.error = 'it was closed.';
    await Promise.all(this.#endings);
  }

  async #connect(): Promise<void> {
    if (this.#closed.signal.aborted) return;
    if (this.#session) this.#drop(this.#session, 'it is being started again.');
    this.#starts.push(Date.now());
    const { connectTimeoutMs: timeout, onElicit } = this.#settings;
    const deadline = AbortSignal.timeout(timeout);
    const signal = AbortSignal.any([deadline, this.#closed.signal]);
    let session: Session | undefined;
    const start = async (discover: boolean): Promise<Session> => {
      if (session) this.#drop(session);
      const started = createSession(this.name, this.#reach(), {
        discover,
        onElicit: onElicit && ((form) => this.#withClocksStopped(() => onElicit(form))),
        onToolsChanged: () => {
          this.#stale = true;
          this.toolsVersion += 1;
        },
      });
      session = started;
      await settled(started.client.connect(started.transport, { signal, timeout }), signal);
      return started;
    };
    try {
      // Some stdio servers exit when they are asked for their protocol versions, so the old handshake goes first.
      const opened = await start(false).catch(async (error: unknown) => {
        if (!(session?.transport instanceof ProcessTransport && isAnswer(error))) throw error;
        return start(true).catch(() => Promise.reject(error));
      });
      const { client } = opened;
      const listing = await listTools(client, { signal, timeout });
      const { resources, prompts } = client.getServerCapabilities() ?? {};
      this.offer = { ...listing, instructions: client.getInstructions(), resources: !!resources, prompts: !!prompts };
      this.toolsVersion += 1;
      client.onclose = (): void => {
        if (this.#session === opened) this.#drop(opened, this.#explain('the connection closed.', opened));
      };
      this.#session = opened;
      this.error = undefined;
      this.needsSignIn = false;
    } catch (error) {
      const late = deadline.aborted || (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout);
      this.error = late ? `it did not start within ${timeout} ms.` : this.#explain(error, session);
      if (session) this.#drop(session);
    }
  }

  /** How to reach the server now, with the user's sign-in unless the host has its own way to authorize. */
  #reach(): McpStdioServer | McpHttpServer {
    const server = expandServer(this.#server, this.#settings.env);
    if ('command' in server || server.authProvider || new Headers(server.headers).has('authorization')) return server;
    if (this.#account?.url !== server.url) this.#account = new Account(server, this.#settings.credentials);
    return { ...server, authProvider: this.#account };
  }

  async #listIfStale(): Promise<void> {
    if (!this.#stale || !this.#session || !this.offer) return;
    this.#stale = false;
    try {
      const listing = await listTools(this.#session.client, { timeout: this.#settings.connectTimeoutMs });
      this.offer = { ...this.offer, ...listing };
    } catch {
      // The old list serves until the next run tries again.
      this.#stale = true;
    }
  }

  /** A form does not say which call it belongs to, so every call that was open when it came waits with it. */
  async #withClocksStopped<Result>(wait: () => Result | PromiseLike<Result>): Promise<Result> {
    const clocks = [...this.#clocks];
    for (const clock of clocks) clock.stop();
    try {
      return await wait();
    } finally {
      for (const clock of clocks) clock.resume();
    }
  }

  /** Says why a request failed, and notes whether a sign-in would help. */
  #explain(error: unknown, session: Session | undefined): string {
    if (session?.transport instanceof ProcessTransport && session.transport.ending) return session.transport.ending;
    if (!wantsAuthorization(error)) return causeOf(error);
    if (!this.#account) return 'it wants authorization. Check its "headers", or sign in through its authProvider.';
    if (error instanceof InsufficientScopeError) {
      this.#account.noteChallenge({ scope: error.requiredScope, resourceMetadataUrl: error.resourceMetadataUrl });
    }
    this.needsSignIn = true;
    return 'it wants authorization. Sign in to it, or check its "headers".';
  }

  #drop(session: Session, cause?: string): void {
    if (this.#session === session) {
      this.#session = undefined;
      this.error = cause;
    }
    const ending = session.end().finally(() => this.#endings.delete(ending));
    this.#endings.add(ending);
  }

  #recentStarts(): number {
    this.#starts = this.#starts.filter((at) => at > Date.now() - STARTS_WINDOW_MS);
    return this.#starts.length;
  }
}

function wantsAuthorization(error: unknown): boolean {
  if (error instanceof SdkHttpError) return error.status === 401;
  return error instanceof UnauthorizedError || error instanceof InsufficientScopeError;
}

function neverArrived(error: unknown): boolean {
  const { code } = ((error as Error | undefined)?.cause ?? {}) as NodeJS.ErrnoException;
  return wantsAuthorization(error) || code === 'ECONNREFUSED' || code === 'ENOTFOUND';
}

import {
  type Client,
  type RequestOptions,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { isAnswer } from './http-transport.ts';
import { type Listing, listTools } from './list-tools.ts';
import { ProcessTransport } from './process-transport.ts';
import { causeOf, expandServer, type McpServer, type Variables } from './server.ts';
import { createSession, type OnElicit, type Session } from './session.ts';

export interface ConnectionSettings {
  env: Variables;
  connectTimeoutMs: number;
  callTimeoutMs: number;
  onElicit?: OnElicit;
}

/** What a server offers. It outlives a crash, so that the agent's tools stay the same. */
export interface Offer extends Listing {
  instructions?: string;
  resources: boolean;
}

/** A server is started at most this often in this time, unless the host asks. */
const MAX_STARTS = 4;
const STARTS_WINDOW_MS = 60_000;

/** The life of one server: started, lost, started again, closed. */
export class Connection {
  readonly name: string;
  readonly trusted: boolean;
  offer?: Offer;
  /** Why it is down. */
  error?: string;
  readonly #server: McpServer;
  readonly #settings: ConnectionSettings;
  readonly #closed = new AbortController();
  readonly #endings = new Set<Promise<void>>();
  #session?: Session;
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

  /** Before a run: takes up a changed list of tools, and tries a server that never came up without waiting for it. */
  async refresh(): Promise<void> {
    if (!this.offer && this.#recentStarts() === 0) void this.open();
    if (!this.#stale || !this.#session || !this.offer) return;
    this.#stale = false;
    const { client } = this.#session;
    try {
      this.offer = { ...this.offer, ...(await listTools(client, { timeout: this.#settings.connectTimeoutMs })) };
    } catch {
      // The old list serves until the next run tries again.
      this.#stale = true;
    }
  }

  /** Makes one request, after reconnecting if the server was lost. The request itself is never repeated. */
  async request<Result>(
    signal: AbortSignal,
    send: (client: Client, options: RequestOptions) => Promise<Result>,
  ): Promise<Result> {
    if (!this.#session && (this.#opening || this.#recentStarts() < MAX_STARTS)) await settled(this.open(), signal);
    const session = this.#session;
    if (!session) throw new Error(`The MCP server "${this.name}" is not available: ${this.error}`);
    const timeout = this.#settings.callTimeoutMs;
    try {
      return await send(session.client, { signal, timeout, resetTimeoutOnProgress: true });
    } catch (error) {
      if (signal.aborted) throw error;
      // The server has forgotten the session. The specification says 404, and many servers say 400.
      const forgotten = error instanceof SdkHttpError && [400, 404].includes(error.status);
      const cause = explain(error, session, timeout);
      if (forgotten && session.transport.sessionId) this.#drop(session, cause);
      const failure = `The MCP server "${this.name}" failed: ${cause}`;
      if (forgotten || isAnswer(error) || neverArrived(error)) throw new Error(failure);
      throw new Error(`${failure}\nThe call may have had its effect. Check first.`);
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
    const { env, connectTimeoutMs: timeout, onElicit } = this.#settings;
    const deadline = AbortSignal.timeout(timeout);
    const signal = AbortSignal.any([deadline, this.#closed.signal]);
    const onToolsChanged = (): void => {
      this.#stale = true;
    };
    let session: Session | undefined;
    try {
      const opened = createSession(this.name, expandServer(this.#server, env), { onElicit, onToolsChanged });
      session = opened;
      const { client, transport } = opened;
      await settled(client.connect(transport, { signal, timeout }), signal);
      const listing = await listTools(client, { signal, timeout });
      const resources = client.getServerCapabilities()?.resources !== undefined;
      this.offer = { ...listing, instructions: client.getInstructions(), resources };
      client.onclose = (): void => {
        if (this.#session === opened) this.#drop(opened, explain('the connection closed.', opened, timeout));
      };
      this.#session = opened;
      this.error = undefined;
    } catch (error) {
      const cause = deadline.aborted ? `it did not start within ${timeout} ms.` : explain(error, session, timeout);
      this.error = cause;
      if (session) this.#drop(session);
    }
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

function neverArrived(error: unknown): boolean {
  const { code } = ((error as Error | undefined)?.cause ?? {}) as NodeJS.ErrnoException;
  return error instanceof UnauthorizedError || code === 'ECONNREFUSED' || code === 'ENOTFOUND';
}

function explain(error: unknown, session: Session | undefined, timeoutMs: number): string {
  if (session?.transport instanceof ProcessTransport && session.transport.ending) return session.transport.ending;
  if (error instanceof UnauthorizedError || (error instanceof SdkHttpError && error.status === 401)) {
    return 'it wants authorization. Check its "headers", or sign in through its authProvider.';
  }
  if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout) {
    return `it did not answer within ${timeoutMs} ms.`;
  }
  return causeOf(error);
}

/** Waits for work that the signal cannot stop, but no longer than until it aborts. */
function settled(work: Promise<void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

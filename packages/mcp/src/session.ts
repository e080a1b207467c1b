import { setTimeout as sleep } from 'node:timers/promises';
import type { Json } from '@bridle/core';
import { Client, type ElicitResult, SSEClientTransport, SseError, type Transport } from '@modelcontextprotocol/client';
import { HttpTransport } from './http-transport.ts';
import { ProcessTransport } from './process-transport.ts';
import type { McpHttpServer, McpStdioServer } from './server.ts';

/** Answers a form that a server wants filled in. Defaults fill what is left out, and `undefined` declines. */
export type McpElicitHandler = (request: {
  /** The server's name. */
  server: string;
  /** What the server asks. */
  message: string;
  /** A JSON Schema of an object with flat fields. */
  schema: Json;
}) => ElicitResult['content'] | PromiseLike<ElicitResult['content']>;

/** A client and its transport, not yet connected. */
export interface Session {
  client: Client;
  transport: Transport;
  /** Ends it, also after a failed start. Never rejects. */
  end(): Promise<void>;
}

export interface SessionOptions {
  /** Ask a stdio server for its protocol versions, in place of the handshake that came before 2026-07-28. */
  discover: boolean;
  onElicit?: McpElicitHandler;
  onToolsChanged(): void;
}

const CLIENT = { name: 'bridle', version: '0.1.0' };
const FAREWELL_MS = 1000;

export function createSession(
  name: string,
  server: McpStdioServer | McpHttpServer,
  { discover, onElicit, onToolsChanged }: SessionOptions,
): Session {
  const transport = createTransport(server);
  const http = transport instanceof HttpTransport ? transport : undefined;
  const client = new Client(CLIENT, {
    capabilities: onElicit ? { elicitation: { form: { applyDefaults: true } } } : {},
    versionNegotiation: { mode: http || discover ? 'auto' : 'legacy' },
    listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: onToolsChanged } },
    // The default is the console, which belongs to the host.
    logger: {},
  });
  // On the older transport all answers come over one stream, and the session ends with it.
  client.onerror = (error): void => {
    if (error instanceof SseError) void end();
  };
  if (onElicit) {
    client.setRequestHandler('elicitation/create', async ({ params }): Promise<ElicitResult> => {
      if (!('requestedSchema' in params)) return { action: 'decline' };
      const content = await onElicit({ server: name, message: params.message, schema: params.requestedSchema as Json });
      return content ? { action: 'accept', content } : { action: 'decline' };
    });
  }
  async function end(): Promise<void> {
    await Promise.race([http?.terminateSession().catch(() => {}), sleep(FAREWELL_MS, undefined, { ref: false })]);
    await Promise.allSettled([client.close(), transport.close()]);
  }
  return { client, transport, end };
}

function createTransport(server: McpStdioServer | McpHttpServer): Transport {
  if ('command' in server) return new ProcessTransport(server);
  const Kind = server.type === 'sse' ? SSEClientTransport : HttpTransport;
  return new Kind(new URL(server.url), { requestInit: { headers: server.headers }, authProvider: server.authProvider });
}

import type { StreamableHTTPClientTransportOptions } from '@modelcontextprotocol/client';
import { z } from 'zod';

/** A server that Bridle starts, and talks to over its standard input and output. */
export interface McpStdioServer {
  /** May be left out. */
  type?: 'stdio';
  /** The program to start. No shell reads it. */
  command: string;
  /** The program's arguments. */
  args?: readonly string[];
  /** Added to HOME, PATH and a few more. The host's other variables are not passed on. */
  env?: Record<string, string>;
  /** The folder that it starts in. Default: the host's. */
  cwd?: string;
}

/** A server at a URL. */
export interface McpHttpServer {
  /** Default `http`, which is Streamable HTTP. `sse` is the transport that came before it. */
  type?: 'http' | 'sse';
  /** The server's endpoint. */
  url: string;
  /** Sent with every request. */
  headers?: Record<string, string>;
  /** For `signIn` at a server that does not register clients by itself: the client that you registered there. */
  oauth?: {
    /** The id that the server's owner gave you. */
    clientId?: string;
    /** Its secret, if it has one. */
    clientSecret?: string;
    /** Makes the redirect address `http://localhost:PORT/callback`. Default: any free port. */
    callbackPort?: number;
  };
  /** An OAuth or token provider of the official client, in place of `signIn`. */
  authProvider?: StreamableHTTPClientTransportOptions['authProvider'];
}

/** One entry of `.mcp.json`. Its strings may hold `${NAME}` and `${NAME:-default}`. */
export type McpServer = (McpStdioServer | McpHttpServer) & {
  /** Believe the server when it says that a tool only reads, or is safe to repeat. A file cannot set this. */
  trustHints?: boolean;
};

/** Variables by name, as in `process.env`. */
export type Variables = Record<string, string | undefined>;

const TEXT = z.union([z.string(), z.number(), z.boolean()], 'must be a string').transform(String);
const TEXTS = z.record(z.string(), TEXT, 'must be an object of strings');
const STDIO = z.object({
  command: z.string('must be a string').trim().min(1, 'is empty'),
  args: z.array(TEXT, 'must be a list of strings').optional(),
  env: TEXTS.optional(),
  cwd: z.string('must be a string').optional(),
});
const OAUTH = z.object({
  clientId: TEXT.optional(),
  clientSecret: TEXT.optional(),
  callbackPort: z.coerce.number().int().min(1).max(65_535).optional().catch(undefined),
});
const HTTP = z.object({
  url: z.string('must be a string').trim().min(1, 'is empty'),
  headers: TEXTS.optional(),
  // Other products also put `false` here.
  oauth: OAUTH.optional().catch(undefined),
});
const REFERENCE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^{}]*))?\}|\{env:(\w+)\}|\$\{input:([\w-]+)\}/g;

/** Checks an entry as any product writes it, and keeps only the fields that say how to reach the server. */
export function parseServer(entry: unknown): McpStdioServer | McpHttpServer {
  if (typeof entry !== 'object' || entry === null) throw new Error('it must be an object with "command" or "url".');
  const { type, command, ...rest } = entry as Record<string, unknown>;
  const url = rest.url ?? rest.serverUrl ?? rest.httpUrl;
  const kind = String(type ?? (command === undefined && url !== undefined ? 'http' : 'stdio'))
    .trim()
    .toLowerCase();
  if (/^(http|streamable[-_]?http|remote|sse)$/.test(kind)) {
    return { type: kind === 'sse' ? 'sse' : 'http', ...check(HTTP, { ...rest, url }) };
  }
  if (kind !== 'stdio' && kind !== 'local') throw new Error(`"type" is "${type}", and must be stdio, http or sse.`);
  if (command === undefined) throw new Error('it needs "command" or "url".');
  // OpenCode puts the arguments in `command`.
  const launch = Array.isArray(command) ? { command: command[0], args: command.slice(1) } : { command };
  return check(STDIO, { ...rest, env: rest.env ?? rest.environment, ...launch });
}

function check<Value>(schema: z.ZodType<Value>, fields: Record<string, unknown>): Value {
  const result = schema.safeParse(Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null)));
  if (result.success) return result.data;
  throw new Error(result.error.issues.map(({ path, message }) => `"${path.join('.')}" ${message}.`).join(' '));
}

/** The server with its variables filled in. Errors name the field and never its value, which may be a secret. */
export function expandServer(given: McpServer, variables: Variables): McpStdioServer | McpHttpServer {
  const fill = (text: string, field: string): string =>
    text.replace(REFERENCE, (reference, name?: string, fallback?: string, openCodeName?: string, input?: string) => {
      if (input) throw new Error(`"${field}" uses ${reference}, which only an editor can ask for. Use a variable.`);
      const value = variables[name ?? openCodeName ?? ''];
      if (fallback !== undefined) return value || fallback;
      if (value === undefined) throw new Error(`"${field}" uses ${reference}, which is not set.`);
      return value;
    });
  const fillEach = (texts: Record<string, string> | undefined, field: string): Record<string, string> =>
    Object.fromEntries(Object.entries(texts ?? {}).map(([key, text]) => [key, fill(text, `${field}.${key}`)]));

  const server = parseServer(given);
  if ('command' in server) {
    return {
      command: fill(server.command, 'command'),
      args: server.args?.map((arg, index) => fill(arg, `args.${index}`)),
      env: fillEach(server.env, 'env'),
      cwd: server.cwd && fill(server.cwd, 'cwd'),
    };
  }
  const url = URL.parse(fill(server.url, 'url'));
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error('"url" must start with http:// or https://.');
  if (url.username || url.password) throw new Error('"url" must not hold credentials. Put them in "headers".');
  const headers = fillEach(server.headers, 'headers');
  const broken = Object.entries(headers).find(([, value]) => /[\0\r\n]/.test(value.trim()));
  if (broken) throw new Error(`"headers.${broken[0]}" holds a line break.`);
  const { clientId, clientSecret, callbackPort } = server.oauth ?? {};
  const oauth = {
    clientId: clientId && fill(clientId, 'oauth.clientId'),
    clientSecret: clientSecret && fill(clientSecret, 'oauth.clientSecret'),
    callbackPort,
  };
  return { type: server.type, url: url.href, headers, oauth, authProvider: (given as McpHttpServer).authProvider };
}

export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const inner = error.cause instanceof Error ? causeOf(error.cause) : '';
  return error.message.includes(inner) ? error.message : `${error.message} (${inner})`;
}

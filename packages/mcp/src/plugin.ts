import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { BridleError, checkOptionNames, type Entry, type Plugin } from '@bridle/core';
import { Connection, MAX_TIMEOUT_MS } from './connection.ts';
import { credentialStore } from './credentials.ts';
import { type McpPrompt, promptsOf } from './prompts.ts';
import { causeOf, type McpServer } from './server.ts';
import type { McpElicitHandler } from './session.ts';
import { toolsOf } from './tools.ts';

/** What `mcp` takes. */
export interface McpOptions {
  /** By name, as in `.mcp.json`. A server's tools are named `<server>__<tool>`. */
  servers: Record<string, McpServer>;
  /** What fills in `${NAME}`. Default `process.env`. */
  env?: Record<string, string | undefined>;
  /** With more tools than this, the largest servers' tools are loaded on demand. Default 30. */
  deferAbove?: number;
  /** Milliseconds for a server to start and list its tools. Default 30,000. */
  connectTimeoutMs?: number;
  /** Milliseconds for a call to answer or report progress. Time spent in `onElicit` is not counted. Default 300,000. */
  callTimeoutMs?: number;
  /** Milliseconds for a whole call, however much progress it reports. Default: an hour, or `callTimeoutMs` if longer. */
  maxCallMs?: number;
  /** A folder in which `signIn` keeps tokens, so that they outlive the process. Default: they stay in memory. */
  credentials?: string;
  /** Answers a server's form. Without it, servers are told that there is nobody to ask. */
  onElicit?: McpElicitHandler;
}

/** One server, as it is now. */
export interface McpServerStatus {
  /** Its key in `servers`. */
  name: string;
  /** Whether it can be called now. */
  state: 'connected' | 'failed' | 'closed';
  /** As the agent names them. A server that has died keeps its tools, and the next call starts it again. */
  tools: string[];
  /** Why it has failed. */
  error?: string;
  /** Present if the server has asked for authorization, and `signIn` can give it. */
  needsSignIn?: true;
}

/** What `signIn` takes. */
export interface McpSignInOptions {
  /** Called with the address of the sign-in page. Open it in the user's browser, or show it. */
  open(url: string): unknown;
  /** Gives up the sign-in. It also ends by itself after five minutes. */
  signal?: AbortSignal;
}

/** The plugin that `mcp` gives. Its connections are shared by every thread of every agent that has it. */
export interface McpPlugin extends Plugin {
  /** Returns each server's state and tools. */
  status(): McpServerStatus[];
  /**
   * Lists the prompts of the servers that are connected, to offer as commands.
   *
   * @example
   * ```ts
   * import type { Agent } from '@bridle/core';
   * import type { McpPlugin } from '@bridle/mcp';
   *
   * declare const agent: Agent;
   * declare const servers: McpPlugin;
   *
   * const review = (await servers.prompts()).find(({ name }) => name === 'github:review');
   * if (review) await agent.run(await review.expand('1234'));
   * ```
   */
  prompts(): Promise<McpPrompt[]>;
  /**
   * Signs the user in to a server with OAuth, through a browser on this machine, and then connects afresh.
   *
   * @example
   * ```ts
   * import { mcp } from '@bridle/mcp';
   *
   * const servers = await mcp({ servers: { tickets: { url: 'https://tickets.example.com/mcp' } } });
   * await servers.signIn('tickets', { open: (url) => console.log(`Sign in at ${url}`) });
   * ```
   */
  signIn(name: string, options: McpSignInOptions): Promise<void>;
  /** Connects to a server afresh. `status()` tells how that went. */
  reconnect(name: string): Promise<void>;
  /** Ends every connection, and every process that the servers started. */
  close(): Promise<void>;
}

const DEFER_ABOVE = 30;
const CONNECT_TIMEOUT_MS = 30_000;
const CALL_TIMEOUT_MS = 300_000;
const MAX_CALL_MS = 3_600_000;
const SIGN_IN_TIMEOUT_MS = 300_000;
const MAX_INSTRUCTIONS_LENGTH = 4000;

/**
 * Connects to MCP servers and returns their tools as a plugin. If one server fails, runs get a warning and the rest work.
 *
 * @example
 * ```ts
 * import { createAgent } from '@bridle/core';
 * import { mcp } from '@bridle/mcp';
 *
 * const servers = await mcp({ servers: { tickets: { url: 'https://tickets.example.com/mcp' } } });
 * const agent = createAgent({ model: 'anthropic/claude-sonnet-5.5', plugins: [servers] });
 * await agent.run('List the open tickets.');
 * await servers.close();
 * ```
 */
export async function mcp(options: McpOptions): Promise<McpPlugin> {
  checkOptionNames('mcp', options, [
    'servers',
    'env',
    'deferAbove',
    'connectTimeoutMs',
    'callTimeoutMs',
    'maxCallMs',
    'credentials',
    'onElicit',
  ]);
  const { servers, env = process.env, deferAbove = DEFER_ABOVE, onElicit } = options;
  const { connectTimeoutMs = CONNECT_TIMEOUT_MS, callTimeoutMs = CALL_TIMEOUT_MS } = options;
  const { maxCallMs = Math.max(MAX_CALL_MS, callTimeoutMs), credentials: folder } = options;
  if (typeof servers !== 'object' || servers === null || Array.isArray(servers) || servers instanceof Promise) {
    throw new BridleError('invalid-option', 'mcp needs servers: an object by name, such as await loadMcpConfig(path).');
  }
  for (const [option, ms] of Object.entries({ connectTimeoutMs, callTimeoutMs, maxCallMs })) {
    if (!(Number.isInteger(ms) && ms > 0 && ms <= MAX_TIMEOUT_MS)) {
      throw new BridleError('invalid-option', `mcp: ${option} must be a whole number from 1 to ${MAX_TIMEOUT_MS}.`);
    }
  }
  if (!(deferAbove >= 0)) throw new BridleError('invalid-option', 'mcp: deferAbove must be a number, 0 or more.');
  if (folder !== undefined && (typeof folder !== 'string' || !folder)) {
    throw new BridleError('invalid-option', 'mcp: credentials must be the path of a folder.');
  }
  const credentials = credentialStore(folder && resolve(folder));
  const settings = { env, connectTimeoutMs, callTimeoutMs, maxCallMs, credentials, onElicit };
  const connections = Object.entries(servers).map(([name, server]) => new Connection(name, server, settings));
  await Promise.all(connections.map((connection) => connection.open()));

  function find(name: string): Connection {
    const connection = connections.find((connection) => connection.name === name);
    if (!connection) throw new BridleError('invalid-input', `There is no MCP server named "${name}".`);
    return connection;
  }

  // The state is digests of the warnings that the thread has had.
  const plugin: Plugin<string[]> = {
    name: 'mcp',
    state: {
      initial: [],
      reduce: (warned: string[], entry: Entry): string[] =>
        entry.type === 'plugin' ? [...warned, ...(entry.data as { warned: string[] }).warned] : warned,
    },
    instructions: () => Object.fromEntries(connections.flatMap(sectionOf)),
    async tools() {
      await Promise.all(connections.map((connection) => connection.refresh()));
      return Object.assign({}, ...toolsOf(connections, deferAbove));
    },
    toolsVersion: () => connections.reduce((sum, connection) => sum + connection.toolsVersion, 0),
    beforeStep(ctx) {
      const fresh = connections.flatMap(warningsOf).filter((message) => !ctx.state.includes(digest(message)));
      for (const message of fresh) ctx.emit({ type: 'warning', message });
      return fresh.length > 0
        ? { entries: [{ type: 'plugin', data: { v: 1, warned: fresh.map(digest) } }] }
        : undefined;
    },
  };
  return {
    ...(plugin as Plugin),
    status(): McpServerStatus[] {
      const sets = toolsOf(connections, deferAbove);
      return connections.map(({ name, state, error, needsSignIn }, index) => ({
        name,
        state,
        tools: Object.keys(sets[index] ?? {}),
        ...(state === 'failed' && { error }),
        ...(needsSignIn && { needsSignIn }),
      }));
    },
    async prompts(): Promise<McpPrompt[]> {
      return (await Promise.all(connections.map((connection) => promptsOf(connection, connectTimeoutMs)))).flat();
    },
    signIn: async (name, signInOptions) => signIn(find(name), signInOptions),
    async reconnect(name: string): Promise<void> {
      await find(name).open();
    },
    async close(): Promise<void> {
      await Promise.all(connections.map((connection) => connection.close()));
    },
  };
}

async function signIn(connection: Connection, options: McpSignInOptions): Promise<void> {
  checkOptionNames('signIn', options, ['open', 'signal']);
  const { open, signal } = options;
  if (typeof open !== 'function') throw new BridleError('invalid-option', 'signIn needs open: a function of a URL.');
  const deadline = AbortSignal.timeout(SIGN_IN_TIMEOUT_MS);
  try {
    await connection.signIn(open, AbortSignal.any(signal ? [signal, deadline] : [deadline]));
    if (connection.error) throw new Error(connection.error);
  } catch (error) {
    signal?.throwIfAborted();
    const cause = deadline.aborted ? 'nobody finished it within five minutes.' : causeOf(error);
    throw new Error(`The sign-in to the MCP server "${connection.name}" failed: ${cause}`, { cause: error });
  }
}

function sectionOf({ name, offer }: Connection): [string, string][] {
  const text = offer?.instructions?.trim();
  if (!text) return [];
  const cut = text.length > MAX_INSTRUCTIONS_LENGTH ? '\n[The rest is left out.]' : '';
  const shown = text.slice(0, MAX_INSTRUCTIONS_LENGTH).toWellFormed();
  return [[`server ${name}`, `The MCP server "${name}" says of its tools (${name}__*):\n\n${shown}${cut}`]];
}

function warningsOf({ name, state, error, offer }: Connection): string[] {
  const problems = [...(state === 'failed' && error ? [error] : []), ...(offer?.problems ?? [])];
  return problems.map((problem) => `MCP server "${name}": ${problem}`);
}

function digest(message: string): string {
  return createHash('sha256').update(message).digest('hex').slice(0, 16);
}

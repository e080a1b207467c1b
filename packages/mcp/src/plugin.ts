import { createHash } from 'node:crypto';
import { BridleError, checkOptionNames, type Entry, type Plugin } from '@bridle/core';
import { Connection } from './connection.ts';
import type { McpServer, Variables } from './server.ts';
import type { OnElicit } from './session.ts';
import { toolsOf } from './tools.ts';

/** What `mcp` takes. */
export interface McpOptions {
  /** By name, as in `.mcp.json`. A server's tools are named `<server>__<tool>`. */
  servers: Record<string, McpServer>;
  /** What fills in `${NAME}`. Default `process.env`. */
  env?: Variables;
  /** With more tools than this, the largest servers' tools are loaded on demand. Default 30. */
  deferAbove?: number;
  /** For a server to start and list its tools. Default 30,000. */
  connectTimeoutMs?: number;
  /** For a call to answer or report progress. Default 300,000. */
  callTimeoutMs?: number;
  /** Answers a server's form. Without it, servers are told that there is nobody to ask. */
  onElicit?: OnElicit;
}

/** One server, as it is now. */
export interface McpServerStatus {
  name: string;
  state: 'connected' | 'failed' | 'closed';
  /** As the agent names them. A server that has died keeps its tools, and the next call starts it again. */
  tools: string[];
  /** Why it has failed. */
  error?: string;
}

/** The plugin that `mcp` gives. Its connections are shared by every thread of every agent that has it. */
export interface McpPlugin extends Plugin {
  status(): McpServerStatus[];
  /** Connects to a server afresh, such as after a sign-in. `status()` tells how that went. */
  reconnect(name: string): Promise<void>;
  /** Ends every connection, and every process that the servers started. */
  close(): Promise<void>;
}

const DEFER_ABOVE = 30;
const CONNECT_TIMEOUT_MS = 30_000;
const CALL_TIMEOUT_MS = 300_000;
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const MAX_INSTRUCTIONS_LENGTH = 4000;

/** Connects to MCP servers and gives their tools as a plugin. A server that fails costs only itself, and a warning. */
export async function mcp(options: McpOptions): Promise<McpPlugin> {
  checkOptionNames('mcp', options, ['servers', 'env', 'deferAbove', 'connectTimeoutMs', 'callTimeoutMs', 'onElicit']);
  const { servers, env = process.env, deferAbove = DEFER_ABOVE, onElicit } = options;
  const { connectTimeoutMs = CONNECT_TIMEOUT_MS, callTimeoutMs = CALL_TIMEOUT_MS } = options;
  if (typeof servers !== 'object' || servers === null || Array.isArray(servers) || servers instanceof Promise) {
    throw new BridleError('invalid-option', 'mcp needs servers: an object by name, such as await loadMcpConfig(path).');
  }
  for (const [option, ms] of Object.entries({ connectTimeoutMs, callTimeoutMs })) {
    if (!(Number.isInteger(ms) && ms > 0 && ms <= MAX_TIMEOUT_MS)) {
      throw new BridleError('invalid-option', `mcp: ${option} must be a whole number from 1 to ${MAX_TIMEOUT_MS}.`);
    }
  }
  if (!(deferAbove >= 0)) throw new BridleError('invalid-option', 'mcp: deferAbove must be a number, 0 or more.');
  const settings = { env, connectTimeoutMs, callTimeoutMs, onElicit };
  const connections = Object.entries(servers).map(([name, server]) => new Connection(name, server, settings));
  await Promise.all(connections.map((connection) => connection.open()));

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
      return connections.map(({ name, state, error }, index) => ({
        name,
        state,
        tools: Object.keys(sets[index] ?? {}),
        ...(state === 'failed' && { error }),
      }));
    },
    async reconnect(name: string): Promise<void> {
      const connection = connections.find((connection) => connection.name === name);
      if (!connection) throw new BridleError('invalid-input', `There is no MCP server named "${name}".`);
      await connection.open();
    },
    async close(): Promise<void> {
      await Promise.all(connections.map((connection) => connection.close()));
    },
  };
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

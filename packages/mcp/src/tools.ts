import { createHash } from 'node:crypto';
import { type Schema, type Tool, tool } from '@bridle/core';
import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/client';
import { z } from 'zod';
import type { Connection } from './connection.ts';
import { toModelOutput } from './result.ts';

/** One server's tools under the names that the agent knows them by. */
export type ServerTools = Record<string, Tool>;

/** The tools of each connection, in order. Past `deferAbove` in all, the largest servers' tools are deferred. */
export function toolsOf(connections: readonly Connection[], deferAbove: number): ServerTools[] {
  const taken = new Set<string>();
  const sets = connections.map((connection) => {
    const tools: ServerTools = {};
    for (const [own, definition] of definitionsOf(connection)) {
      let name = `${connection.name}__${own}`;
      while (taken.has(name)) {
        name += `_${createHash('sha256').update(`${connection.name}\0${own}`).digest('hex').slice(0, 6)}`;
      }
      taken.add(name);
      tools[name] = definition;
    }
    return tools;
  });
  let visible = taken.size;
  for (const tools of sets.map((set) => Object.values(set)).sort((a, b) => b.length - a.length)) {
    if (visible <= deferAbove) break;
    for (const definition of tools) definition.deferLoading = true;
    visible -= tools.length;
  }
  return sets;
}

function definitionsOf(connection: Connection): [string, Tool][] {
  const { tools = [], resources = false } = connection.offer ?? {};
  const own = tools.map((listed): [string, Tool] => [listed.name, callTool(connection, listed) as Tool]);
  if (!resources) return own;
  return [
    ...own,
    ['list_resources', listResources(connection) as Tool],
    ['read_resource', readResource(connection) as Tool],
  ];
}

function callTool(connection: Connection, listed: McpTool): Tool<Record<string, unknown>, CallToolResult> {
  const hints = connection.trusted ? listed.annotations : undefined;
  return tool<Record<string, unknown>, CallToolResult>({
    description: listed.description ?? listed.title,
    inputSchema: listed.inputSchema as Schema<Record<string, unknown>>,
    // No resource is named: a server may touch anything, the workspace included.
    effects: hints?.readOnlyHint ? 'read' : 'write',
    idempotent: hints?.idempotentHint,
    execute: (input, ctx) =>
      connection.request({ signal: ctx.abortSignal, onProgress: (data) => ctx.progress(data) }, (client, options) =>
        client.callTool({ name: listed.name, arguments: input }, { ...options, toolDefinition: listed }),
      ),
    toModelOutput: ({ output }) => toModelOutput(output),
  });
}

function listResources(connection: Connection): Tool<object, string> {
  return tool<object, string>({
    description: `List the resources of ${connection.name}, and the URI templates of those that take parameters.`,
    inputSchema: z.object({}),
    effects: 'read',
    execute: (_, ctx) =>
      connection.request({ signal: ctx.abortSignal }, async (client, options) => {
        const { resources } = await client.listResources(undefined, options);
        // Many servers that have resources do not know this method.
        const templates = await client.listResourceTemplates(undefined, options).catch(() => undefined);
        const all = [...resources, ...(templates?.resourceTemplates.map((t) => ({ ...t, uri: t.uriTemplate })) ?? [])];
        return (
          all.map(({ uri, name, description }) => `${uri}: ${description ?? name}`).join('\n') || 'There are none.'
        );
      }),
  });
}

function readResource(connection: Connection): Tool<{ uri: string }, CallToolResult> {
  return tool<{ uri: string }, CallToolResult>({
    description: `Read a resource of ${connection.name}.`,
    inputSchema: z.object({ uri: z.string() }),
    // The model chooses the URI, and the server may fetch it.
    effects: connection.trusted ? 'read' : 'network',
    async execute({ uri }, ctx) {
      const read = await connection.request({ signal: ctx.abortSignal }, (client, options) =>
        client.readResource({ uri }, options),
      );
      return { content: read.contents.map((resource) => ({ type: 'resource', resource })) };
    },
    toModelOutput: ({ output }) => toModelOutput(output),
  });
}

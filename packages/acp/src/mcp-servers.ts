import type { McpServer as EditorServer } from '@agentclientprotocol/sdk';
import type { Agent } from '@bridle/core';
import { type McpPlugin, type McpServer, mcp } from '@bridle/mcp';

/** Connects to the editor's MCP servers. One that the agent has under the same name is left to the agent. */
export async function connectServers(given: EditorServer[], agent: Agent, cwd: string): Promise<McpPlugin | undefined> {
  const own = (agent.options.plugins?.find(({ name }) => name === 'mcp') as Partial<McpPlugin> | undefined)?.status?.();
  const wanted = given.filter(({ name }) => !own?.some((server) => server.name === name));
  if (wanted.length === 0) return undefined;
  const plugin = await mcp({
    servers: Object.fromEntries(wanted.map((server) => [server.name, toServer(server, cwd)])),
  });
  return { ...plugin, name: 'editor-mcp' };
}

function toServer(server: EditorServer, cwd: string): McpServer {
  const byName = (pairs: { name: string; value: string }[]): Record<string, string> =>
    Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
  if ('command' in server) return { command: server.command, args: server.args, env: byName(server.env), cwd };
  return { type: server.type, url: server.url, headers: byName(server.headers) };
}

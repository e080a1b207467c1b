import { join } from 'node:path';
import { type McpPlugin, type McpServer, mcp } from '@bridle/mcp';
import { DATA_FOLDER } from './folders.ts';

/** The tokens of the MCP servers that the user has signed in to. */
export const SIGN_INS_FOLDER = join(DATA_FOLDER, 'sign-ins');

export function connectServers(servers: Record<string, McpServer>): Promise<McpPlugin> {
  return mcp({ servers, credentials: SIGN_INS_FOLDER });
}

/** Opens the sign-in page in the user's browser. `show` gets its address, for when there is none. */
export function signIn(
  servers: McpPlugin,
  name: string,
  show: (url: string) => void,
  signal?: AbortSignal,
): Promise<void> {
  return servers.signIn(name, {
    signal,
    async open(url) {
      show(url);
      if (!/^https?:\/\//.test(url)) return;
      const { default: open } = await import('open');
      const browser = await open(url).catch(() => undefined);
      browser?.on('error', () => {});
    },
  });
}

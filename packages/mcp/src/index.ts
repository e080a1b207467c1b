export { loadMcpConfig, type McpConfigOptions } from './config.ts';
export { type McpOptions, type McpPlugin, type McpServerStatus, mcp } from './plugin.ts';
export type { McpServer } from './server.ts';

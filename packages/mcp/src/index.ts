export { loadMcpConfig, type McpConfigOptions } from './config.ts';
export { type McpOptions, type McpPlugin, type McpServerStatus, type McpSignInOptions, mcp } from './plugin.ts';
export type { McpPrompt } from './prompts.ts';
export type { McpHttpServer, McpServer, McpStdioServer } from './server.ts';
export type { McpElicitHandler } from './session.ts';

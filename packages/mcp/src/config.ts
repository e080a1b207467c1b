import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { checkOptionNames } from '@bridle/core';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { causeOf, type McpServer, parseServer } from './server.ts';

/** What `loadMcpConfig` takes. */
export interface McpConfigOptions {
  /** Called with each problem, as `path: cause`. Default: `process.emitWarning`. */
  onWarning?(message: string): void;
}

const MAX_BYTES = 1024 * 1024;
/** Where Claude Code, VS Code and OpenCode keep their servers. */
const KEYS = ['mcpServers', 'servers', 'mcp'];

/**
 * Reads the servers of a `.mcp.json`. It starts nothing and fills in no variables, so the result is safe to show to a
 * user who has yet to trust it. A missing file has no servers, and a bad entry is skipped with a warning.
 *
 * @example
 * ```ts
 * import { loadMcpConfig, mcp } from '@bridle/mcp';
 *
 * const servers = await mcp({ servers: await loadMcpConfig('.mcp.json') });
 * ```
 */
export async function loadMcpConfig(path: string, options: McpConfigOptions = {}): Promise<Record<string, McpServer>> {
  checkOptionNames('loadMcpConfig', options, ['onWarning']);
  const { onWarning = (message: string): void => process.emitWarning(message) } = options;
  const file = resolve(path);
  // .vscode/mcp.json and .cursor/mcp.json speak of the folder above them.
  const tucked = basename(dirname(file)).startsWith('.') && basename(file) !== '.mcp.json';
  const project = tucked ? dirname(dirname(file)) : dirname(file);
  const entries = await readEntries(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') onWarning(`${file}: Skipped: ${causeOf(error)}`);
    return [];
  });
  const servers: [string, McpServer][] = [];
  for (const [name, entry] of entries) {
    try {
      if (isObject(entry) && (String(entry.disabled) === 'true' || String(entry.enabled) === 'false')) continue;
      servers.push([name, anchor(parseServer(entry), project)]);
    } catch (error) {
      onWarning(`${file}: Skipped the server "${name}": ${causeOf(error)}`);
    }
  }
  return Object.fromEntries(servers);
}

async function readEntries(file: string): Promise<[string, unknown][]> {
  const info = await stat(file);
  if (!info.isFile()) throw new Error('it is not a file.');
  if (info.size > MAX_BYTES) throw new Error(`it has ${info.size} bytes, and the limit is ${MAX_BYTES}.`);
  const text = legacyHookDecode(await readFile(file));
  if (/[\0\uFFFD]/.test(text)) throw new Error('some characters could not be read. Save it as UTF-8.');
  const errors: ParseError[] = [];
  const config: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw new Error(describe(errors[0], text));
  if (config === undefined) return [];
  if (!isObject(config)) throw new Error('it must be an object with "mcpServers".');
  const key = KEYS.find((key) => key in config);
  const servers = key ? (config[key] ?? {}) : config;
  if (!isObject(servers)) throw new Error(`"${key}" must be an object with an entry for each server.`);
  // A Claude Code plugin's file is the bare object of servers.
  const bare = Object.values(servers).some((entry) => isObject(entry) && ('command' in entry || 'url' in entry));
  if (!key && !bare && Object.keys(servers).length > 0) throw new Error('it has no "mcpServers".');
  return Object.entries(servers);
}

function describe({ error, offset }: ParseError, text: string): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  const problem = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const hint = problem === 'invalid escape character' ? ' Write each backslash twice.' : '';
  return `it is not valid JSON: ${problem} at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}.${hint}`;
}

/** Relative paths in the file mean the same wherever the host was started. */
function anchor(server: McpServer, project: string): McpServer {
  if (!('command' in server)) return server;
  const fill = (text: string): string => text.replace(/\$\{(workspaceFolder|CLAUDE_PROJECT_DIR)\}/g, () => project);
  const cwd = fill(server.cwd ?? '.');
  return {
    command: fill(server.command),
    ...(server.args && { args: server.args.map(fill) }),
    ...(server.env && { env: Object.fromEntries(Object.entries(server.env).map(([key, text]) => [key, fill(text)])) }),
    cwd: cwd.startsWith('${') ? cwd : resolve(project, cwd),
  };
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

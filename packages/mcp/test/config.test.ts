// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how .mcp.json refers to variables
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadMcpConfig } from '@bridle/mcp';
import { expect, it } from 'vitest';
import { scratch } from './support.ts';

/** The servers and warnings of a file, with its project's folder shown as /project. */
async function load(content, route = '.mcp.json') {
  const project = scratch();
  const path = join(project, route);
  mkdirSync(dirname(path), { recursive: true });
  if (content !== undefined) writeFileSync(path, content);
  const warnings = [];
  const servers = await loadMcpConfig(path, { onWarning: (message) => warnings.push(message) });
  return JSON.parse(JSON.stringify({ servers, warnings }).replaceAll(project, '/project'));
}

const SERVERS = {
  db: { command: 'café', args: ['--port', '5432'], env: { KEY: '${KEY}' } },
  docs: { type: 'http', url: 'https://example.com/mcp', headers: { Authorization: 'Bearer ${TOKEN}' } },
};
const CLEAN = JSON.stringify({ mcpServers: SERVERS }, null, 2);
const LOADED = { servers: { ...SERVERS, db: { ...SERVERS.db, cwd: '/project' } }, warnings: [] };

it.each([
  ['nothing odd', CLEAN],
  ['a BOM and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  [
    'comments and trailing commas',
    `// Ours\n${CLEAN.replace('"5432"', '"5432", /* local */').replace(/\n}$/, ',\n}')}`,
  ],
  ['a number as an argument', CLEAN.replace('"5432"', '5432')],
  ['a URL with no type', CLEAN.replace('"type": "http",', '')],
  ['streamable-http as the type', CLEAN.replace('"http"', '"streamable-http"')],
  ['spaces round the type', CLEAN.replace('"http"', '" HTTP "')],
  ['no wrapper', JSON.stringify(SERVERS)],
  [
    'a server that is switched off',
    JSON.stringify({ mcpServers: { ...SERVERS, old: { command: 'a', disabled: true } } }),
  ],
  [
    "OpenCode's layout",
    JSON.stringify({
      theme: 'dark',
      mcp: {
        db: { type: 'local', command: ['café', '--port', '5432'], environment: { KEY: '${KEY}' } },
        docs: { ...SERVERS.docs, type: 'remote' },
      },
    }),
  ],
])('a file with %s gives the servers, with their variables not filled in', async (_, content) => {
  expect(await load(content)).toEqual(LOADED);
});

it('a project whose name starts with a dot is still the project', async () => {
  expect((await load(CLEAN, '.dotfiles/.mcp.json')).servers.db.cwd).toBe('/project/.dotfiles');
});

it("VS Code's file speaks of the folder above it", async () => {
  const content = JSON.stringify({ servers: { a: { command: 'a', args: ['${workspaceFolder}/src'] } } });
  expect((await load(content, '.vscode/mcp.json')).servers).toEqual({
    a: { command: 'a', args: ['/project/src'], cwd: '/project' },
  });
});

it.each([[undefined], [''], ['\n'], ['{}'], ['{"mcpServers":{}}']])(
  '%j has no servers and no warning',
  async (content) => {
    expect(await load(content)).toEqual({ servers: {}, warnings: [] });
  },
);

it.each([
  [{ command: 'a', args: '--port 1' }, '"args" must be a list of strings.'],
  [{ command: 'a', env: { KEY: {} } }, '"env.KEY" must be a string.'],
  [{ type: 'websocket', url: 'ws://example.com' }, '"type" is "websocket", and must be stdio, http or sse.'],
  [{ comand: 'a' }, 'it needs "command" or "url".'],
  ['a', 'it must be an object with "command" or "url".'],
])('the entry %j costs only itself, and the warning names the field', async (bad, cause) => {
  expect(await load(JSON.stringify({ mcpServers: { bad, ...SERVERS } }))).toEqual({
    servers: LOADED.servers,
    warnings: [`/project/.mcp.json: Skipped the server "bad": ${cause}`],
  });
});

it.each([
  ['a missing comma', CLEAN.replace('"café",', '"café"'), 'comma expected at line 5'],
  ['single backslashes', CLEAN.replace('café', 'C:\\Users'), 'Write each backslash twice'],
  ['a misspelt wrapper', CLEAN.replace('mcpServers', 'mcpServer'), 'has no "mcpServers"'],
  ['a Windows code page', Buffer.from(CLEAN, 'latin1'), 'Save it as UTF-8'],
  ['more than 1 MiB', CLEAN.padEnd(2 ** 20 + 1), 'the limit is 1048576'],
])('a file with %s gives a warning that names the cause', async (_, content, cause) => {
  expect(await load(content)).toEqual({ servers: {}, warnings: [expect.stringContaining(cause)] });
});

it('a file cannot make the host trust a server', async () => {
  const { servers } = await load(JSON.stringify({ mcpServers: { a: { command: 'a', trustHints: true } } }));
  expect(servers.a).toEqual({ command: 'a', cwd: '/project' });
});

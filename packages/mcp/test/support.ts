import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { mcp } from '@bridle/mcp';
import { onTestFinished } from 'vitest';

export function scratch() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-mcp-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Tool definitions that take any object. */
export const named = (...names) => names.map((name) => ({ name, inputSchema: { type: 'object' } }));

/** The entry for an unruly server with these tools. */
export const unruly = (tools, behaviour = {}) => ({
  command: process.execPath,
  args: [join(import.meta.dirname, 'unruly-server.mjs'), JSON.stringify({ pages: [tools], ...behaviour })],
});

/** What unruly servers wrote to their `log`. */
export const logged = (log) =>
  readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** The plugin, closed when the test ends. */
export async function connect(servers, options = {}) {
  const plugin = await mcp({ servers, ...options });
  onTestFinished(() => plugin.close());
  return plugin;
}

/** Runs an agent whose scripted model makes one call a step, each given as `[toolName, input]`. */
export async function use(plugin, calls = [], options = {}) {
  const model = scriptedModel([...calls.map(([toolName, input]) => ({ calls: [{ toolName, input }] })), 'Done.']);
  const run = createAgent({ model, plugins: [plugin], autonomy: 'act', ...options }).run('Go');
  const seen = { results: [], warnings: [], progress: [] };
  run.on('tool-result', ({ status, output }) => seen.results.push({ status, text: output.value }));
  run.on('warning', ({ message }) => seen.warnings.push(message));
  run.on('tool-progress', ({ data }) => seen.progress.push(data));
  const result = await run;
  const tools = (model.requests[0]?.tools ?? []).map(({ name }) => name).filter((name) => name !== 'read_output');
  return { ...result, ...seen, tools, requests: model.requests };
}

/** The entry for a server on the official SDK. A `modern` one refuses every protocol before 2026-07-28. */
export const official = (era = 'legacy') => ({
  command: process.execPath,
  args: [join(import.meta.dirname, 'official-server.mjs'), era],
});

import { serveAcp } from '@bridle/acp';
import { applyMode, instructionFiles, loadCommands, loadModes, memory, skills } from '@bridle/conventions';
import { createAgent, summarize, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { assertThreshold, command, evaluate, judge } from '@bridle/evals';
import { createChatHandler } from '@bridle/http';
import { loadMcpConfig, mcp } from '@bridle/mcp';
import { otel } from '@bridle/otel';
import { createQueue, postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';
import { brave, searxng, web } from '@bridle/web';
import { expect, test } from 'vitest';

const model = scriptedModel([]);
const agent = createAgent({ model });
const thread = agent.thread();
const inputSchema = { type: 'object' };
const url = 'http://127.0.0.1:1';

test.each([
  ['metaData', (bad) => agent.thread('a', bad)],
  ['meta', (bad) => agent.threads(bad)],
  ['idempotencyKey', (bad) => thread.enqueue('hi', bad)],
  ['data', (bad) => thread.steer('hi', bad)],
  ['step', (bad) => thread.fork(bad)],
  ['from', (bad) => Array.fromAsync(thread.entries(bad))],
  ['maxTokens', (bad) => createAgent({ model, settings: bad })],
  ['toolChoice', (bad) => createAgent({ model, settings: bad })],
  ['modelId', (bad) => summarize(bad)],
  ['confined', (bad) => instructionFiles(bad)],
  ['scopes', (bad) => memory({ dir: 'memory', ...bad })],
  ['dir', (bad) => skills(bad)],
  ['model', (bad) => applyMode(agent, { name: 'reviewer' }, bad)],
  ['onWarn', (bad) => loadModes([], bad)],
  ['onWarn', (bad) => loadCommands([], bad)],
  ['onWarn', (bad) => loadMcpConfig('mcp.json', bad)],
  ['timeoutMs', (bad) => mcp({ servers: {}, ...bad })],
  ['repeats', (bad) => evaluate(bad)],
  ['minRate', (bad) => assertThreshold({}, bad)],
  ['cwd', (bad) => command('true', bad)],
  ['rubric', (bad) => judge(bad)],
  ['stdin', (bad) => serveAcp({ agent, ...bad })],
  ['provider', (bad) => otel(bad)],
  ['schemaName', (bad) => postgresStore('postgres://127.0.0.1:1/none', bad)],
  ['concurrency', (bad) => createQueue({ agent, ...bad })],
  ['durable', (bad) => sqliteStore(':memory:', bad)],
  ['maxbytes', (bad) => web(bad)],
  ['header', (bad) => searxng({ url, ...bad })],
  ['baseUrl', (bad) => brave({ apiKey: 'key', ...bad })],
  ['maxBytes', (bad) => createChatHandler({ agent, authorize: () => false, ...bad })],
])('%$: the unknown option %s is refused by name', async (name, call) => {
  await expect(async () => call({ [name]: true })).rejects.toMatchObject({
    code: 'invalid-option',
    message: expect.stringMatching(new RegExp(`no option "(settings\\.)?${name}"`)),
  });
});

test('an unknown option that is undefined sets nothing, and options that are no object are refused', () => {
  expect(agent.thread('a', { other: undefined }).id).toBe('a');
  expect(() => agent.thread('a', null)).toThrow('thread: the options must be an object.');
});

test.each([
  ['needApproval', 'Did you mean "needsApproval"?'],
  ['effect', 'Did you mean "effects"?'],
  ['requireApproval', 'needsApproval'],
])('a tool with %s is refused, wherever it is given', (name, advice) => {
  const pay = { inputSchema, execute() {}, [name]: true };
  expect(() => tool(pay)).toThrow(advice);
  expect(() => createAgent({ model, tools: { pay } })).toThrow(`The tool "pay" has "${name}"`);
  expect(() => createAgent({ model, plugins: [{ name: 'bank', tools: { pay } }] })).toThrow(advice);
});

test.each(['beforeToolCall', 'before_tool', 'beforetool', 'instruction'])('a plugin with %s is refused', (name) => {
  const plugins = [{ name: 'policy', [name]: () => 'deny' }];
  expect(() => createAgent({ model, plugins })).toThrow(`The plugin "policy" has "${name}"`);
});

test('tools and plugins keep members of their own', () => {
  const pay = tool({ inputSchema, title: 'Pay', needsApproval: true, approvalText: 'Pay now?' });
  const plugin = { name: 'bank', tools: { pay }, tool: pay, afterHours: true, close() {} };
  expect(createAgent({ model, plugins: [plugin] }).options.plugins).toEqual([plugin]);
});

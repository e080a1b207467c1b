// The 200-step coding trace: the tools for the library's side, and the server that bills it.
import assert from 'node:assert/strict';
import { anthropicCache } from '../support/anthropic-cache.ts';
import { codingTrace, TRACE_TOOLS } from '../support/coding-trace.ts';

/** deepagents refuses a tool that has the name of one of its own. */
const PREFIX = 'repo_';
const SUMMARY = 'Work so far. '.repeat(300);
/** Anthropic's prices for five-minute cache entries, as multiples of the price of an input token. */
const PRICE = { written: 1.25, read: 0.1 };

export function traceJob(count) {
  const { instructions, task, replies, result } = codingTrace();
  const tools = Object.entries(TRACE_TOOLS).map(([name, { description, fields }]) => ({
    name: PREFIX + name,
    description,
    fields: Object.fromEntries(fields.map((field) => [field, 'string'])),
    execute(input) {
      count.calls += 1;
      return result(name, input);
    },
  }));
  return { instructions, task, tools, calls: replies.flatMap(({ calls = [] }) => calls).length };
}

export async function traceServer() {
  const { simulatedApi } = await import('../support/providers/index.ts');
  const replies = codingTrace().replies.map(({ text, calls = [] }) => ({
    text,
    calls: calls.map(({ toolName, input }) => ({ toolName: PREFIX + toolName, input })),
  }));
  const cache = anthropicCache();
  let largest = 0;
  const api = simulatedApi(
    ({ conversation, tokens }) => {
      largest = Math.max(largest, tokens);
      return conversation.tools.length > 0 ? replies.shift() : SUMMARY;
    },
    { cache, keep: 1 },
  );
  return {
    ...(await api.listen()),
    figures() {
      assert.deepEqual({ replies, refusals: api.refusals }, { replies: [], refusals: [] });
      const { input, read, written } = cache.total;
      const billed = input - read - written + written * PRICE.written + read * PRICE.read;
      return { input, read, billed, largest };
    },
  };
}

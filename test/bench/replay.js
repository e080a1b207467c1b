// Plays a run of sizes and times through createAgent, with a scripted model, a fake clock and an ideal prefix cache.
import assert from 'node:assert/strict';
import { clearToolResults, createAgent, summarize, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';

const CACHE = { ttlMs: 300_000, read: 0.1, write: 1.25 };
/** A summary is output, which costs five times as much as input. */
const SUMMARY = { characters: 8000, price: 5 };
const BASELINE = { reserve: 16_384, kept: 20_000 };

const filled = (start, length) => start.padEnd(length, ' lorem ipsum');
const tokensIn = (texts) => Math.ceil(texts.reduce((sum, text) => sum + text.length, 0) / 4);
const withoutMarkers = (key, value) => (key === 'providerOptions' ? undefined : value);

/** Options that keep everything until the window is all but full, and then summarise all but the newest steps. */
export function baseline(contextWindow) {
  const strategy = {
    name: 'baseline',
    due: ({ tokens }) => tokens > contextWindow - BASELINE.reserve,
    async compact({ history, generate }) {
      let kept = 0;
      const end = history.findLastIndex(({ kind, tokens }) => {
        kept += tokens;
        return kind === 'step' && kept > BASELINE.kept;
      });
      const covered = history.slice(0, end + 1).reduce((sum, { tokens }) => sum + tokens, 0);
      const { text } = await generate({ prompt: filled('', covered * 4) });
      return { summary: text, through: history[end].step };
    },
  };
  // So large a window keeps Bridle's own threshold out of it.
  return { contextWindow: contextWindow * 2, compaction: [strategy] };
}

/** Returns the tokens billed, in all and up to each step, and the ids of the edits whose request showed the text that they replace. */
export async function replay(lines, options) {
  const steps = lines.filter((line) => line.calls);
  const sizes = new Map(steps.flatMap(({ calls }) => calls.map(({ id, result }) => [id, result])));
  const figures = { billed: 0, bills: [], sighted: new Set() };
  const rendered = new WeakMap();
  const start = Date.now();
  let [taken, cached] = [0, { texts: [], at: -Infinity }];

  function respond({ prompt, tools }) {
    const texts = [tools ?? [], ...prompt].map((piece) => {
      if (!rendered.has(piece)) rendered.set(piece, JSON.stringify(piece, withoutMarkers));
      return rendered.get(piece);
    });
    const inputTokens = tokensIn(texts);
    if (!tools) {
      figures.billed += inputTokens + (SUMMARY.characters / 4) * SUMMARY.price;
      return filled('Work so far.', SUMMARY.characters);
    }
    const same = Date.now() - cached.at > CACHE.ttlMs ? 0 : texts.findIndex((text, at) => text !== cached.texts[at]);
    const cacheReadTokens = tokensIn(texts.slice(0, same));
    const cacheWriteTokens = inputTokens - cacheReadTokens;
    figures.billed += cacheReadTokens * CACHE.read + cacheWriteTokens * CACHE.write;
    figures.bills[taken] = figures.billed;
    cached = { texts, at: Date.now() };

    const { text, calls } = steps[taken];
    for (const { id, inResults = [], inArgs = [] } of calls) {
      const marks = [...inResults.map((each) => `<result ${each}>`), ...inArgs.map((each) => `<args ${each}>`)];
      if (marks.some((mark) => texts.some((each) => each.includes(mark)))) figures.sighted.add(id);
    }
    const reply = {
      text: filled('', calls.length > 0 ? text : Math.max(2, text)),
      calls: calls.map(({ id, tool: toolName, file, args }) => ({
        toolName,
        input: { path: file, text: filled(`<args ${id}>`, args - 25) },
      })),
    };
    if (calls.length > 0) taken += 1;
    const outputTokens = tokensIn([JSON.stringify(reply)]);
    return { ...reply, usage: { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } };
  }

  const step = (request) => {
    model.requests.fill(undefined);
    return respond(request);
  };
  const model = scriptedModel(Array(steps.length * 2).fill(step), {
    provider: 'anthropic.messages',
    modelId: 'claude',
  });
  const execute = ({ text }) => {
    const id = Number(/\d+/.exec(text)[0]);
    return filled(`<result ${id}>`, sizes.get(id));
  };
  const names = new Set(steps.flatMap(({ calls }) => calls.map((call) => call.tool)));
  const thread = createAgent({
    model,
    instructions: filled('Help with the code.', 8000),
    tools: Object.fromEntries([...names].map((name) => [name, tool({ inputSchema: { type: 'object' }, execute })])),
    autonomy: 'act',
    limits: { steps: Infinity },
    ...options,
  }).thread();

  const { now } = Date;
  Date.now = () => start + (steps[taken] ?? steps.at(-1)).at * 1000;
  try {
    for (; taken < steps.length; taken += 1) {
      const messages = lines.slice(lines.indexOf(steps[taken - 1]) + 1, lines.indexOf(steps[taken]));
      const { status } = await thread.run(messages.map(({ input }) => filled('Do', input)).join('\n') || 'Go on.');
      assert.equal(status, 'completed');
    }
  } finally {
    Date.now = now;
  }
  return figures;
}

/**
 * The bill of `options` as a share of the baseline's, at the end and at the worst step for the run to end on, and the
 * share of the baseline's sighted edits that still are.
 */
export async function compare(lines, base, options) {
  const { billed, bills, sighted } = await replay(lines, options);
  const kept = [...base.sighted].filter((id) => sighted.has(id)).length;
  const worst = Math.max(...bills.map((bill, step) => bill / base.bills[step]));
  return { billed, share: billed / base.billed, worst, sighted: kept / base.sighted.size };
}

/** A row for each window and policy. */
export async function policyRows(lines) {
  const rows = [];
  for (const contextWindow of [200_000, 1_000_000]) {
    const base = await replay(lines, baseline(contextWindow));
    rows.push({ contextWindow, policy: 'Baseline', billed: base.billed, share: 1, worst: 1, sighted: 1 });
    const policies = { '`[clearToolResults(), summarize()]`': [clearToolResults(), summarize()], Default: undefined };
    for (const [policy, compaction] of Object.entries(policies))
      rows.push({ contextWindow, policy, ...(await compare(lines, base, { contextWindow, compaction })) });
  }
  return rows;
}
